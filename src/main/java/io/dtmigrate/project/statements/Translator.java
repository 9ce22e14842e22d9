package io.dtmigrate.project.statements;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Outcome;
import io.dtmigrate.project.model.Read;
import io.dtmigrate.project.neighbours.Neighbours;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.syntax.Head;
import io.dtmigrate.syntax.Src;
import io.dtmigrate.syntax.Statement;
import io.dtmigrate.target.Target;
import java.util.List;
import java.util.Objects;

/** Translates one statement, once those that it needs are done. */
public final class Translator {
    private final Project project;

    public Translator(Project project) {
        this.project = project;
    }

    public void translate(Entry entry) {

        if (entry.previous != null && entry.relation != null && entry.creation != entry) {
            entry.columns = entry.previous.columns;
            entry.spec = entry.previous.spec;
            entry.deployment = entry.previous.deployment;
        }
        Entry.Parsed parsed = entry.outcome.isFailure() ? null : entry.parse();
        entry.parsed = null;
        if (parsed == null) {
            return;
        }
        Job job = new Job(entry, parsed, project);
        dispatch(job);
        if (!job.emitted.isEmpty()) {
            checkSources(job);
        }
        String output = job.script(job.emitted, true);
        String deployment =
                job.deployed == null ? null : job.deployed == job.emitted ? output : job.script(job.deployed, false);
        if (!job.reporter.hasErrors()) {
            validate(output, job);
            validate(deployment == null || deployment.equals(output) ? "" : deployment, job);
        }
        entry.findings.addAll(job.reporter.findings());
        if (job.reporter.hasErrors()) {
            entry.outcome = Outcome.MANUAL;
            // The warnings are about a translation that there is none of.
            entry.findings.removeIf(finding -> finding.level() != Level.ERROR);
            return;
        }
        entry.output = output;
        entry.deployment = deployment == null ? entry.deployment : deployment;
        entry.outcome = output.isEmpty() ? Outcome.OMITTED : Outcome.EXACT;
        Src zone = job.cx.dependencies().zoneUse();
        entry.zoneUse = zone == null ? null : job.tokens.locate(zone);
        UnsetPlaceholders.check(job);
    }

    private static void dispatch(Job job) {
        Head head = job.head();
        Statement statement = job.statement;
        if (job.entry.isTwin()) {
            Moves.translateTwin(job);
            return;
        }
        if (Neighbours.translate(job)) {
            return;
        }
        if (statement instanceof Statement.Read || statement instanceof Statement.Write) {
            job.emit(List.of(job.cx.lower(job.cx.prepare(statement))));
        } else if (!(statement instanceof Statement.Command command) || job.entry.name == null) {
            Leftovers.translate(job);
        } else if (head.type().equals("SCHEMA") || head.type().equals("DATABASE")) {
            Containers.translate(job, command);
        } else if (Relations.kind(head) == null) {
            Leftovers.translate(job);
        } else {
            switch (head.verb()) {
                case "CREATE" -> Definitions.translate(job, command);
                case "ALTER", "COMMENT" -> Alterations.translate(job, command);
                default -> Relations.translate(job, command);
            }
        }
    }

    private void checkSources(Job job) {
        for (Read read : job.entry.reads) {
            if (read.name.isMetadata()) {
                job.reporter.report(
                        NameCode.SNOWFLAKE_METADATA,
                        read.written.src(),
                        read.name.text() + " describes a Snowflake account, and " + job.targetTitle()
                                + " has no such view",
                        "Write the query again on the target's own information schema.");
            } else if (project.naming().usesTargetSample(read.name)) {
                Target.Sample sample = Objects.requireNonNull(project.target().tpch());
                boolean hundredfold =
                        sample.scale() == 100 && read.name.schema().equals("TPCH_SF1");
                job.reporter.report(
                        NameCode.SAMPLE_DATA,
                        read.written.src(),
                        read.name.schemaName().text() + " becomes "
                                + sample.schema()
                                + (hundredfold ? ", which is a hundred times the data" : ", whose rows can differ"),
                        "Use --map to read a copy of your own.");
            }
        }
    }

    private void validate(String sql, Job job) {
        for (Finding fault : sql.isEmpty() ? List.<Finding>of() : project.faults(SourceFile.of("", sql))) {
            String line = fault.at().file().line(fault.at().line());
            int column = Math.min(line.length(), fault.at().column() - 1);
            job.report(
                    StatementCode.NOT_VALID,
                    "the translation is not valid " + job.targetTitle() + " SQL: " + fault.message() + ", at `"
                            + line.substring(column, Math.min(line.length(), column + 60)) + "`",
                    Lowering.BY_HAND);
        }
    }
}
