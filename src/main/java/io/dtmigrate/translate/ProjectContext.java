package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectIndex;
import io.dtmigrate.link.Resolver;
import io.dtmigrate.link.Timetable;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TargetProvider;
import java.util.HashMap;
import java.util.Map;

/**
 * What the phases before translation found, which every statement can consult.
 *
 * @param assumed columns for tables that the project does not create
 * @param verdicts what naming and scheduling add to the verdicts of linking
 */
public record ProjectContext(
        Settings settings,
        Target target,
        TargetProvider provider,
        LinkedProject linked,
        Naming naming,
        Timetable timetable,
        Map<ObjectId, Columns> assumed,
        Map<Named, Verdict> verdicts,
        DefaultCollations collations) {

    public static ProjectContext of(
            Settings settings,
            Target target,
            TargetProvider provider,
            LinkedProject linked,
            Naming naming,
            Timetable timetable,
            Map<ObjectId, Columns> assumed) {
        Map<Named, Verdict> verdicts = new HashMap<>(naming.verdicts(linked.objects()));
        timetable.findings().forEach((table, findings) -> {
            Verdict named = verdicts.getOrDefault(table, Verdict.CLEAN);
            if (!named.isFailure() && !linked.statement(table).verdict().isFailure()) {
                verdicts.put(table, named.plus(findings));
            }
        });
        return new ProjectContext(
                settings,
                target,
                provider,
                linked,
                naming,
                timetable,
                assumed,
                verdicts,
                new DefaultCollations(linked));
    }

    /** A statement's verdict before it is translated. */
    public Verdict verdict(Linked statement) {
        return statement.verdict().and(verdicts.getOrDefault(statement.named(), Verdict.CLEAN));
    }

    public ObjectIndex index() {
        return linked.index();
    }

    public Resolver resolver() {
        return linked.resolver();
    }

    public boolean isValid(String sql) {
        return provider.validate(SourceFile.of("", sql)).isEmpty();
    }
}
