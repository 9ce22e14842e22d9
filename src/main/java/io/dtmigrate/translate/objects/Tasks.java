package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.Level;
import io.dtmigrate.link.Naming;
import io.dtmigrate.print.Comments;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tasks, which no target defines in SQL. A person gets the commands, and the translation of a plain body. */
public final class Tasks {
    private static final Pattern CRON = Pattern.compile("(?i)USING\\s+CRON((?:\\s+[\\w*/,#?-]+){5})\\s+([\\w/+-]+)");
    private static final Pattern PERIOD = Pattern.compile("(?i)(\\d{1,6})\\s*(M|MINUTES?|H|HOURS?)");
    private static final int HOUR = 60;
    private static final int DAY = 24 * HOUR;

    private Tasks() {}

    public static void define(StatementContext context, Statement.CreateTask task) {
        String name = Naming.plain(context.name().object());
        String schedule = context.named.text("SCHEDULE").strip();
        Matcher written = CRON.matcher(schedule);
        String cron = written.matches() ? written.group(1).strip().replaceAll("\\s+", " ") : cron(schedule);
        StringBuilder hint = new StringBuilder(context.ddl().objects().taskHint(name, cron));
        if (written.matches()) {
            hint.append(" Those times are in ").append(written.group(2)).append('.');
        }
        if (!task.after().isEmpty()) {
            hint.append(" Make it depend on the tasks that it runs after.");
        }
        if (task.when() != null) {
            hint.append(" Its WHEN has no form, so it runs each time.");
        }
        String template = body(context, task);
        hint.append(
                template.isEmpty()
                        ? " Its body needs translating by hand."
                        : " Its statement is the template in the output.");
        context.manual(context.targetTitle() + " has no tasks in SQL", hint.toString());
        context.offerTemplate(template);
    }

    /** The translated body, with its warnings as comments above it; empty unless it is one statement that translates. */
    private static String body(StatementContext context, Statement.CreateTask task) {
        if (task.body() instanceof Statement.Opaque
                || context.linked.reads().stream().anyMatch(read -> read.name().isMetadata())) {
            return "";
        }
        StatementContext inner = context.over(context.tokens, List.of());
        String text = inner.print(inner.cx.lower(inner.cx.prepare(task.body()))).text() + ";";
        if (inner.reporter.hasErrors() || !context.project.isValid(text)) {
            return "";
        }
        return inner.reporter.findings().stream()
                        .filter(finding -> finding.level() == Level.WARNING)
                        .map(finding -> Comments.wrapped("warning: " + finding.message()) + "\n")
                        .collect(Collectors.joining())
                + text;
    }

    /** The cron expression for a schedule such as {@code '15 MINUTES'}; null if it does not divide an hour or a day. */
    private static @Nullable String cron(String schedule) {
        Matcher period = PERIOD.matcher(schedule);
        if (!period.matches()) {
            return null;
        }
        int minutes = Integer.parseInt(period.group(1))
                * (period.group(2).toUpperCase(Locale.ROOT).startsWith("H") ? HOUR : 1);
        if (minutes > 0 && minutes < HOUR && HOUR % minutes == 0) {
            return "*/" + minutes + " * * * *";
        }
        if (minutes == 0 || minutes % HOUR != 0 || DAY % minutes != 0) {
            return null;
        }
        return minutes == DAY ? "0 0 * * *" : "0 */" + minutes / HOUR + " * * *";
    }

    /** ALTER TASK and EXECUTE TASK. */
    public static void control(StatementContext context, ObjectName name) {
        String task = Naming.plain(context.session().object(name).object());
        String verb = context.named.action() instanceof AlterAction.SetSuspended set
                ? (set.suspended() ? "SUSPEND" : "RESUME")
                : context.head().verb().name();
        context.manual(
                context.targetTitle() + " has no tasks in SQL",
                context.ddl().objects().taskControlHint(task, verb));
    }
}
