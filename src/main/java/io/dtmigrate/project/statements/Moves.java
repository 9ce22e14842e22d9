package io.dtmigrate.project.statements;

import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.syntax.Ident;
import io.dtmigrate.syntax.ObjectName;
import io.dtmigrate.syntax.Option;
import io.dtmigrate.target.RelationSpec;

/** RENAME TO and SWAP WITH. */
final class Moves {
    private Moves() {}

    static void translate(Job job, Option change, RelationSpec spec) {
        Entry entry = job.entry;
        ObjectName to = job.project.naming().of(entry.finalName());
        Alterations.foldIn(job, named(spec, to));
        if (change.key().equals("SWAP WITH")) {
            swap(job, spec, to);
        } else {
            job.emit(job.ddl().rename(spec, to, job.reporter));
        }
        checkSchema(job, (ObjectName) change.values().get(0));
        spec.name = to;
    }

    /** The other table of a swap gets its new name in deploy.sql, and has nothing to run. */
    static void translateTwin(Job job) {
        RelationSpec spec = job.entry.spec;
        if (spec != null) {
            Alterations.foldIn(job, named(spec, job.project.naming().of(job.entry.finalName())));
        }
    }

    private static void swap(Job job, RelationSpec spec, ObjectName other) {
        ObjectName aside = other.beside(Ident.of(other.last().text() + "_while_swapped"));
        job.emit(job.ddl().rename(spec, aside, job.reporter));
        job.emit(job.ddl().rename(named(spec, other), spec.name.detached(), job.reporter));
        job.emit(job.ddl().rename(named(spec, aside), other, job.reporter));
        job.report(
                StatementCode.EFFECT_DIFFERS,
                "the swap becomes three renames, so each name is missing for a moment",
                "Run it while nothing reads the two tables.");
    }

    private static RelationSpec named(RelationSpec spec, ObjectName name) {
        RelationSpec copy = spec.detached();
        copy.name = name;
        return copy;
    }

    private static void checkSchema(Job job, ObjectName written) {
        Name inSession = job.entry.session.object(written);
        Name taken = job.entry.finalName();
        if (inSession.isWhole() && taken.isWhole() && !inSession.equals(taken)) {
            job.report(
                    StatementCode.EFFECT_DIFFERS,
                    "the other name is read as " + taken.text()
                            + ", but Snowflake may look for it in the current schema, "
                            + inSession.schemaName().text(),
                    "Write the name in full.");
        }
    }
}
