package io.dtmigrate.translate;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.source.Location;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement, translated.
 *
 * @param sql empty if the target needs nothing for it, or if it has no translation
 * @param followUp the end of {@code sql}, from its line break on, if statements such as a first refresh follow the author's
 * @param template target SQL for a person to finish, which stands in the output as comments
 * @param zoneUse the first place where a value follows the engine's time zone
 * @param blockedBy what must be settled before it can run
 * @param objects one for each version that it makes
 * @param job the statements for {@code schedule/}, if it is a task, or a load that needs a script
 */
public record Translated(
        Linked linked,
        Verdict verdict,
        String sql,
        String followUp,
        String template,
        @Nullable Location zoneUse,
        List<String> blockedBy,
        List<TranslatedObject> objects,
        @Nullable TaskJob job,
        PlainFormUse plainForms) {

    public Named named() {
        return linked.named();
    }

    public Outcome outcome() {
        return verdict.outcome();
    }

    public List<Finding> findings() {
        return verdict.findings();
    }

    public TranslatedObject object(ObjectVersion version) {
        return objects.get(linked.versions().indexOf(version));
    }

    Translated withVerdict(Verdict other) {
        return new Translated(linked, other, sql, followUp, template, zoneUse, blockedBy, objects, job, plainForms);
    }

    Translated withSql(String other) {
        return new Translated(linked, verdict, other, "", template, zoneUse, blockedBy, objects, job, plainForms);
    }

    Translated withBlockedBy(List<String> causes) {
        return new Translated(linked, verdict, sql, followUp, template, zoneUse, causes, objects, job, plainForms);
    }

    /** With another result for one of its versions. */
    Translated withObject(TranslatedObject changed) {
        List<TranslatedObject> all = Loops.map(objects, old -> old.version() == changed.version() ? changed : old);
        return new Translated(linked, verdict, sql, followUp, template, zoneUse, blockedBy, all, job, plainForms);
    }

    /**
     * The statement with no translation. Its warnings go too, since they were about that translation. A lost policy
     * stays, since whoever writes the statement by hand must make up for it.
     */
    public Translated failing(Verdict failure) {
        List<Finding> lost = Protections.leftToHand(this);
        List<Finding> kept = Stream.concat(verdict.and(failure).findings().stream(), lost.stream())
                .filter(finding -> finding.level() == Level.ERROR || lost.contains(finding))
                .distinct()
                .toList();
        return new Translated(
                linked,
                new Verdict(failure.outcome(), kept),
                "",
                "",
                template,
                null,
                List.of(),
                objects,
                null,
                PlainFormUse.NONE);
    }
}
