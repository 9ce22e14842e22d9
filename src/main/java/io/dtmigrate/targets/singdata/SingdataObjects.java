package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.schedule.TaskSchedule;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.FunctionSpec;
import io.dtmigrate.targets.ObjectDdl;
import io.dtmigrate.targets.ObjectKind;
import io.dtmigrate.targets.StreamSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Singdata's functions, table streams, clusters and listings. */
final class SingdataObjects implements ObjectDdl {
    private static final int LEAST_IDLE_SECONDS = 15;

    static String words(ObjectKind kind) {
        return switch (kind) {
            case STREAM -> "TABLE STREAM";
            case STAGE -> "VOLUME";
            case WAREHOUSE -> "VCLUSTER";
            default -> kind.name().replace('_', ' ');
        };
    }

    @Override
    public List<Node> function(FunctionSpec spec, Reporter reporter) {
        if (spec.name().parts().size() == 1) {
            reporter.report(
                    StatementCode.EFFECT_DIFFERS,
                    Src.NONE,
                    "Singdata finds a function only by its schema's name, and this one's schema is not known",
                    "Pass it with --schema.");
        }
        return List.of(Forms.function(spec));
    }

    @Override
    public List<Node> stream(StreamSpec spec, Reporter reporter) {
        reporter.report(
                StatementCode.EFFECT_DIFFERS,
                Src.NONE,
                "the stream's last columns are __change_type, __commit_version and __commit_timestamp, so SELECT * differs",
                "Name the columns that you read. METADATA$ACTION and METADATA$ISUPDATE are translated.");
        return List.of(Form.of(
                "$1 ON TABLE $2 $3\n  $4\n  WITH PROPERTIES ('TABLE_STREAM_MODE' = $5$6)",
                Forms.create(spec.mode(), "TABLE STREAM", spec.name()),
                spec.table(),
                Forms.prefixed("TIMESTAMP AS OF", spec.since()),
                Forms.comment(spec.comment()),
                Literal.of(spec.appendOnly() ? "APPEND_ONLY" : "STANDARD"),
                spec.showsInitialRows() ? Form.of(", 'SHOW_INITIAL_ROWS' = 'TRUE'") : null));
    }

    @Override
    public List<Node> cluster(
            Ident name,
            boolean creates,
            @Nullable Integer idleSeconds,
            @Nullable Boolean resumes,
            @Nullable String comment,
            Reporter reporter) {
        if (!creates && idleSeconds == null && resumes == null && comment == null) {
            return List.of();
        }
        Node idle = idleSeconds == null
                ? null
                : Literal.of(idleSeconds == 0 ? -1 : Math.max(idleSeconds, LEAST_IDLE_SECONDS));
        return List.of(Form.of(
                creates
                        ? "CREATE VCLUSTER IF NOT EXISTS $1 VCLUSTER_TYPE = GENERAL $2 $3 $4"
                        : "ALTER VCLUSTER $1 SET $2 $3 $4",
                name,
                Forms.prefixed("AUTO_SUSPEND_IN_SECOND =", idle),
                resumes == null ? null : resumes ? "AUTO_RESUME = TRUE" : "AUTO_RESUME = FALSE",
                Forms.comment(comment)));
    }

    @Override
    public List<Node> suspendCluster(Ident name, boolean suspends, Reporter reporter) {
        return List.of(Form.of("ALTER VCLUSTER $1 $2", name, suspends ? "SUSPEND" : "RESUME"));
    }

    @Override
    public List<Node> useCluster(Ident name, Reporter reporter) {
        return List.of(Form.of("USE VCLUSTER $1", name));
    }

    @Override
    public List<Node> drop(ObjectKind kind, ObjectName name, boolean ifExists, Reporter reporter) {
        return List.of(Forms.drop(words(kind), name, ifExists));
    }

    /** LIKE and WHERE exclude each other, and some listings take no schema. */
    @Override
    public List<Node> list(ObjectKind kind, @Nullable ObjectName within, @Nullable String pattern, Reporter reporter) {
        Literal like = pattern == null ? null : Literal.of(pattern);
        String filter = switch (kind) {
            case TABLE -> "is_view = false";
            case VIEW -> "is_view = true";
            case DYNAMIC_TABLE -> "is_dynamic = true";
            default -> null;
        };
        Form scope = Forms.prefixed("IN", kind == ObjectKind.FUNCTION ? null : within);
        return List.of(
                filter == null
                        ? Form.of("SHOW $1 $2 $3", words(kind) + "S", scope, Forms.prefixed("LIKE", like))
                        : Form.of(
                                "SHOW TABLES $1 WHERE $2 $3",
                                scope,
                                filter,
                                Forms.prefixed("AND table_name LIKE", like)));
    }

    @Override
    public List<Node> describe(ObjectKind kind, ObjectName name, Reporter reporter) {
        if (kind == ObjectKind.ROLE || kind == ObjectKind.USER) {
            return Forms.needless(reporter, "Singdata does not describe a " + kind.words());
        }
        return List.of(Form.of("DESC $1 $2", kind == ObjectKind.DYNAMIC_TABLE ? "TABLE" : words(kind), name));
    }

    @Override
    public List<Node> definition(ObjectName relation, Reporter reporter) {
        return List.of(Form.of("SHOW CREATE TABLE $1", relation));
    }

    @Override
    public List<Node> refreshHistory(List<String> tables, Reporter reporter) {
        List<Literal> names = tables.stream().map(Literal::of).toList();
        Form filter =
                names.isEmpty() ? null : Form.of(names.size() == 1 ? "WHERE name = $1" : "WHERE name IN ($1)", names);
        return List.of(Form.of("SHOW DYNAMIC TABLE REFRESH HISTORY $1", filter));
    }

    @Override
    public void reviewJob(@Nullable TaskSchedule schedule, boolean finalizer, boolean listsFiles, Reporter reporter) {
        StudioTasks.review(schedule, finalizer, listsFiles, reporter);
    }

    @Override
    public String taskHint(String name, @Nullable TaskSchedule schedule) {
        String cron = schedule == null ? null : schedule.quartz();
        if (schedule == null || cron == null) {
            return ObjectDdl.super.taskHint(name, schedule);
        }
        return ("Write it by hand as a Studio task: `cz-cli task create %1$s --type SQL --folder FOLDER`, `cz-cli task"
                        + " save-content %1$s --content SQL`, `cz-cli task save-cron %1$s --cron '%2$s'`, `cz-cli task deploy"
                        + " %1$s`. On Snowflake it runs %3$s.")
                .formatted(name, cron, schedule.words());
    }

    @Override
    public String taskControlHint(String name, String verb) {
        String command = switch (verb) {
            case "RESUME" -> "deploy";
            case "SUSPEND" -> "undeploy";
            case "EXECUTE" -> "execute";
            default -> "save-config";
        };
        return "Once it is a Studio task, run `cz-cli task " + command + " " + name + "`.";
    }
}
