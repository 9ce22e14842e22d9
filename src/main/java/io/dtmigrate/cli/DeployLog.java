package io.dtmigrate.cli;

import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.deploy.Action;
import io.dtmigrate.jdbc.deploy.Action.Verb;
import io.dtmigrate.jdbc.deploy.Deployment;
import io.dtmigrate.jdbc.deploy.ScriptStatement;
import io.dtmigrate.jdbc.deploy.Step;
import io.dtmigrate.report.TextTable;
import io.dtmigrate.report.Words;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Tells the user how a deployment goes. A dry run's plan is a result, and is printed as a table at the end. */
final class DeployLog implements Deployment.Listener {
    private static final int LONGEST_EXCERPT = 100;

    private final Terminal terminal;
    private final int objects;
    private final boolean dryRun;
    private final Map<Step, Action> plan = new LinkedHashMap<>();
    private final Set<Step> failed = new HashSet<>();

    DeployLog(Terminal terminal, List<Step> steps, boolean dryRun) {
        this.terminal = terminal;
        this.objects = (int)
                steps.stream().filter(step -> step.role != Step.Role.SCHEMA).count();
        this.dryRun = dryRun;
    }

    @Override
    public void sourceMissing(Table source, String reason) {
        terminal.say("error: the source " + source.name() + " must first be on the target, as " + source.targetName()
                + "\n" + reason.indent(2));
    }

    @Override
    public void planned(Step step, Action action) {
        plan.put(step, action);
        if (!dryRun) {
            boolean routine = action.verb == Verb.REFRESH
                    ? step.role != Step.Role.TABLE
                    : action.reason.isEmpty() || action.reason.equals(Action.NEW);
            terminal.say("[" + plan.size() + "/" + objects + "] " + step.name + ": " + Words.of(action.verb)
                    + (routine ? "" : ": " + action.reason) + "\n");
        }
    }

    @Override
    public void refreshesInFull(Step step, String answer) {
        terminal.say(step.place + ": note: " + step.name
                + " will refresh in full. Asked whether it can be incremental, the target says:\n" + answer.indent(2));
    }

    @Override
    public void failed(Step step, @Nullable ScriptStatement statement, String reason, List<String> advice) {
        failed.add(step);
        String line = statement == null || statement.line() == 0 ? "" : ", at deploy.sql:" + statement.line();
        // The start of a transaction says nothing about what failed in it.
        String excerpt = statement == null || statement.isTransaction()
                ? ""
                : "  | " + Texts.shortened(Secrets.hide(statement.text()).replaceAll("\\s+", " "), LONGEST_EXCERPT)
                        + "\n";
        terminal.say(step.place + ": error: " + step.name + " failed" + line + "\n" + excerpt + reason.indent(2)
                + block(advice));
    }

    /** Prints a dry run's plan, and then each difference with the statements that would settle it. */
    void finish() {
        if (dryRun) {
            List<List<String>> rows = new ArrayList<>();
            plan.forEach((step, action) ->
                    rows.add(List.of(Words.of(action.verb), step.role.toString(), step.name, action.reason)));
            terminal.print(Secrets.hide(TextTable.of(rows, column -> false)));
            plan.forEach((step, action) -> {
                if (action.verb == Verb.ALTER) {
                    List<String> statements = action.statements().stream()
                            .map(sql -> sql.text() + ";")
                            .toList();
                    terminal.print(
                            Secrets.hide("\nTo alter " + step.name + ", deploy would run:\n" + block(statements)));
                }
            });
        }
        plan.forEach((step, action) -> {
            if (action.verb == Verb.DIFFERS) {
                terminal.say("\n" + step.place + ": error: " + step.name + " is left as it is: " + action.reason + ".\n"
                        + block(action.advice()));
            }
        });
    }

    /** {@code 5 objects: 2 created, 3 unchanged.} */
    String summary() {
        StringJoiner counts = new StringJoiner(", ", ": ", ".").setEmptyValue(".");
        for (Verb verb : Verb.values()) {
            long count = plan.entrySet().stream()
                    .filter(entry -> entry.getValue().verb == verb && !failed.contains(entry.getKey()))
                    .count();
            if (count > 0) {
                counts.add(count + " " + outcome(verb));
            }
        }
        if (!failed.isEmpty()) {
            counts.add(failed.size() + " failed");
        }
        return Texts.count(objects, "object") + counts;
    }

    private String outcome(Verb verb) {
        return switch (verb) {
            case CREATE, REPLACE -> dryRun ? "to " + Words.of(verb) : Words.of(verb) + "d";
            case ALTER, REFRESH -> dryRun ? "to " + Words.of(verb) : Words.of(verb) + "ed";
            case DIFFERS -> "left to you";
            case UNCHANGED, SKIPPED -> Words.of(verb);
        };
    }

    private static String block(List<String> lines) {
        return String.join("\n", lines).indent(2);
    }
}
