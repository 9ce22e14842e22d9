package io.dtmigrate.translate;

import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Verdict;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes sure that an object is ready to deploy only if all that it needs at the end is. Its own statements cannot always
 * tell: a view is translated before a table that is later rebuilt from that view, and that table may then fail.
 */
public final class EndState {
    private EndState() {}

    public static TranslatedProject hold(TranslatedProject translated) {
        List<Translated> statements = new ArrayList<>(translated.statements());
        TranslatedProject project = new TranslatedProject(translated.context(), statements);
        LinkedProject linked = project.context().linked();
        for (ObjectVersion version : project.context().timetable().deployOrder()) {
            TranslatedObject object = project.object(version);
            List<String> waitedFor = !object.isDeployable()
                            || object.overridden()
                            || object.deploySql().isEmpty()
                    ? List.of()
                    : linked.lastNeeds(version).stream()
                            .filter(need -> !project.object(need).isDeployable() && !isPolicy(need))
                            .map(ObjectVersion::title)
                            .distinct()
                            .toList();
            if (!waitedFor.isEmpty()) {
                statements.set(
                        version.statement().index(), block(project.statement(version.statement()), object, waitedFor));
            }
        }
        return new TranslatedProject(project.context(), List.copyOf(statements));
    }

    private static Translated block(Translated statement, TranslatedObject object, List<String> waitedFor) {
        Verdict verdict = statement
                .verdict()
                .and(new Verdict(Outcome.REVIEW, List.of(StatusResolver.waiting(statement.named(), waitedFor))));
        return statement
                .withVerdict(verdict)
                .withObject(object.withStatus(object.created(), waitedFor))
                .withBlockedBy(waitedFor);
    }

    /** A policy with no translation is not waited for. It is reported as lost, which the user can accept. */
    static boolean isPolicy(ObjectVersion need) {
        return need.creation().head().type().isPolicy();
    }
}
