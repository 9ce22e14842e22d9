package io.dtmigrate.translate;

import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.source.Location;
import io.dtmigrate.targets.Definition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object, translated.
 *
 * @param definition null unless it is a relation whose CREATE has a translation
 * @param deploySql the statements that create this version in one step; empty if {@code deploy.sql} needs none
 * @param created the status of its CREATE
 * @param overridden whether hand-written SQL stands in for it, or with no such SQL, whether it is made by hand
 * @param blockedBy what must be settled before it can be deployed
 * @param hasJob whether it is a task or a pipe that became a job
 */
public record TranslatedObject(
        ObjectVersion version,
        ObjectShape shape,
        @Nullable Definition definition,
        String deploySql,
        Outcome created,
        boolean overridden,
        List<String> blockedBy,
        boolean hasJob) {

    static TranslatedObject of(
            ObjectVersion version, ObjectShape shape, @Nullable Definition definition, String deploySql) {
        return new TranslatedObject(version, shape, definition, deploySql, Outcome.EXACT, false, List.of(), false);
    }

    public boolean isDeployable() {
        return !created.isFailure() && blockedBy.isEmpty();
    }

    public boolean lostPolicy() {
        return blockedBy.contains(StatusResolver.LOST_POLICY);
    }

    TranslatedObject at(ObjectVersion next) {
        return new TranslatedObject(next, shape, definition, deploySql, created, overridden, blockedBy, hasJob);
    }

    TranslatedObject withDefinition(Definition changed, String sql) {
        return new TranslatedObject(
                version, shape.withColumns(changed.output()), changed, sql, created, overridden, blockedBy, hasJob);
    }

    /** For an override, whose readers keep seeing the columns of the original. */
    TranslatedObject withDeployment(Definition changed, String sql) {
        return new TranslatedObject(version, shape, changed, sql, created, overridden, blockedBy, hasJob);
    }

    TranslatedObject withStatus(Outcome ofCreation, List<String> causes) {
        return new TranslatedObject(version, shape, definition, deploySql, ofCreation, overridden, causes, hasJob);
    }

    TranslatedObject withJob(boolean isJob) {
        return new TranslatedObject(version, shape, definition, deploySql, created, overridden, blockedBy, isJob);
    }

    /** This version, blocked because its definition lacks what its ALTER does. */
    TranslatedObject missingItsChange() {
        return withStatus(
                created,
                Stream.concat(blockedBy.stream(), Stream.of(changeCause())).toList());
    }

    public String changeCause() {
        Location at = version.statement().location();
        return "the change at " + at.file().path() + ":" + at.line();
    }

    /** An object that the user has made on the target, so that nothing deploys it and its readers need not wait. */
    TranslatedObject doneByHand() {
        return new TranslatedObject(version, shape.notInlined(), null, "", Outcome.OMITTED, true, List.of(), false);
    }
}
