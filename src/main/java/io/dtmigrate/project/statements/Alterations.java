package io.dtmigrate.project.statements;

import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Read;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.syntax.Ident;
import io.dtmigrate.syntax.ObjectName;
import io.dtmigrate.syntax.Option;
import io.dtmigrate.syntax.Statement.Command;
import io.dtmigrate.target.RelationKind;
import io.dtmigrate.target.RelationSpec;
import java.util.List;
import java.util.Objects;

/** ALTER and COMMENT ON a relation. Each change is also folded into the object's definition for deploy.sql. */
final class Alterations {
    private Alterations() {}

    static void translate(Job job, Command command) {
        Entry entry = job.entry;
        if (command.options().isEmpty()) {
            job.manual("this statement changes nothing that dtmigrate can read", Lowering.BY_HAND);
            return;
        }
        Option change = command.options().get(0);
        if (change.key().startsWith("REFRESH") && !entry.refreshed.isEmpty()) {
            refresh(job);
            return;
        }
        RelationSpec before = entry.previous == null ? null : entry.previous.spec;
        RelationSpec spec = before == null ? new RelationSpec(Relations.actualKind(job), subject(job)) : before.copy();
        spec.name = subject(job);
        apply(job, change, spec);
        if (before != null && entry.relation != null && !entry.creation.isOverridden && !job.reporter.hasErrors()) {
            entry.spec = spec.detached();
            entry.columns = spec.output;
            Definitions.deploy(job, entry.spec);
        }
    }

    private static ObjectName subject(Job job) {
        return job.head().type().equals("COLUMN")
                ? job.project.naming().of(Objects.requireNonNull(job.entry.name))
                : job.targetName();
    }

    private static void apply(Job job, Option change, RelationSpec spec) {
        switch (change.key()) {
            case "SUSPEND", "RESUME" -> {
                job.emit(job.ddl().setSuspended(spec, change.key().equals("SUSPEND"), job.reporter));
                job.report(
                        StatementCode.REMARK, "this acts on one table, and not on those downstream of it as well", "");
            }
            case "SET" -> set(job, change.values(Option.class), spec);
            case "COMMENT" -> {
                if (job.head().type().equals("COLUMN")) {
                    ColumnChanges.comment(
                            job, Objects.requireNonNull(job.head().name()).last(), change.text(), spec);
                } else {
                    set(job, List.of(change), spec);
                }
            }
            case "UNSET" -> unset(job, change, spec);
            case "ADD" -> OtherOptions.report(job, change.values(Option.class), List.of());
            case "RENAME TO", "SWAP WITH" -> Moves.translate(job, change, spec);
            default -> {
                if (!ColumnChanges.apply(job, change, spec)) {
                    other(job, change);
                }
            }
        }
    }

    /** Gives deploy.sql a changed definition even if the change has no translation, since readers count on it. */
    static void foldIn(Job job, RelationSpec changed) {
        Entry entry = job.entry;
        if (entry.spec != null && !entry.creation.isOverridden) {
            entry.spec = changed;
            entry.columns = changed.output;
            Definitions.deploy(job, changed);
            entry.deployment = job.script(Objects.requireNonNull(job.deployed), false);
        }
    }

    private static void other(Job job, Option change) {
        String key = change.key();
        boolean storageOnly = key.startsWith("CLUSTER BY")
                || key.endsWith("RECLUSTER")
                || key.equals("DROP CLUSTERING KEY")
                || key.contains("SEARCH OPTIMIZATION")
                || key.contains("DATA METRIC")
                || key.startsWith("UNSET TAG");
        if (storageOnly) {
            job.omit("this concerns only Snowflake's storage or bookkeeping");
        } else {
            job.refuse("this form of " + job.head().words());
        }
    }

    private static void set(Job job, List<Option> options, RelationSpec spec) {
        String cluster = spec.cluster;
        Definitions.applySettings(job, options, spec);
        boolean retimed = Option.find(options, "TARGET_LAG", "LAG", "SCHEDULER") != null;
        if (spec.kind == RelationKind.DYNAMIC_TABLE && (retimed || !cluster.equals(spec.cluster))) {
            job.emit(job.ddl().reschedule(spec, job.reporter));
        } else if (Option.find(options, "WAREHOUSE") != null) {
            job.omit("both warehouses stand for one cluster");
        }
        if (Option.find(options, "COMMENT") != null) {
            job.emit(job.ddl().comment(spec, null, Objects.requireNonNull(spec.comment), job.reporter));
        }
        if (Option.find(options, "DATA_RETENTION_TIME_IN_DAYS") != null && spec.retentionDays != null) {
            job.emit(job.ddl().setRetention(spec, job.reporter));
        }
        if (Option.find(options, "CHANGE_TRACKING") != null) {
            job.emit(job.ddl().setChangeTracking(spec));
        }
    }

    private static void unset(Job job, Option change, RelationSpec spec) {
        for (Ident key : change.values(Ident.class)) {
            if (key.key().equals("COMMENT")) {
                spec.comment = null;
                job.emit(job.ddl().comment(spec, null, "", job.reporter));
            } else if (key.key().equals("DATA_RETENTION_TIME_IN_DAYS")) {
                spec.retentionDays = 1;
                job.emit(job.ddl().setRetention(spec, job.reporter));
            } else {
                job.omit(key.key() + " is never set on " + job.targetTitle());
            }
        }
    }

    private static void refresh(Job job) {
        for (Read table : job.entry.refreshed) {
            RelationSpec known = table.source == null ? null : table.source.spec;
            ObjectName name = job.project.naming().of(table.name);
            RelationSpec spec = known == null ? new RelationSpec(RelationKind.DYNAMIC_TABLE, name) : known.copy();
            spec.name = name;
            job.emit(job.ddl().refresh(spec, job.reporter));
            if (table.source == null) {
                job.report(
                        StatementCode.EFFECT_DIFFERS,
                        "the project does not define " + table.name.text()
                                + ", so the tables that it reads are not refreshed first",
                        "Add its definition to the input.");
            }
        }
    }
}
