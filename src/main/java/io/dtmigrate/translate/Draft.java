package io.dtmigrate.translate;

import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A statement's translation that the target's grammar has not checked yet.
 *
 * @param opening the statement's first words, where an error of the grammar is reported
 */
public record Draft(Translated result, Location opening) {
    private static final int SHOWN_CHARACTERS = 60;

    /** For a statement that failed before it could be translated. */
    public static Draft failed(Linked statement, Verdict failure, Upstream upstream) {
        List<TranslatedObject> objects = statement.versions().stream()
                .map(upstream::unchanged)
                .map(object ->
                        object.version().previous() == null || object.overridden() ? object : object.missingItsChange())
                .toList();
        return new Draft(
                new Translated(statement, failure, "", "", "", null, List.of(), objects, null, PlainFormUse.NONE),
                statement.named().location());
    }

    public static Draft of(StatementContext context) {
        String sql = context.sql();
        boolean isOmitted = sql.isEmpty() && context.job() == null;
        if (isOmitted
                && context.reporter.findings().isEmpty()
                && !Set.of(Verb.USE, Verb.SET, Verb.UNSET)
                        .contains(context.head().verb())) {
            context.omit(context.targetTitle() + " needs nothing for this");
        }
        List<TranslatedObject> objects = new ArrayList<>(1);
        context.linked.versions().forEach(version -> objects.add(context.translatedObject(version, sql)));
        Verdict verdict = context.project.verdict(context.linked).plus(context.reporter.findings());
        UnsetPlaceholders placeholders = context.placeholders;
        // The statements of a task have reported their own.
        boolean isTask = context.job() != null && context.named.creates();
        Src zone = context.cx.dependencies().zoneUse();
        Translated result = new Translated(
                context.linked,
                isOmitted
                        ? new Verdict(Outcome.OMITTED, verdict.findings())
                        : verdict.plus(isTask ? List.of() : placeholders.findings()),
                sql,
                context.followUp(),
                context.template(),
                zone == null ? null : context.tokens.locate(zone),
                isOmitted
                        ? List.of()
                        : Stream.concat(context.awaited.stream(), placeholders.needed().stream())
                                .toList(),
                objects,
                context.job(),
                context.plainForms);
        return new Draft(
                context.reporter.hasErrors() ? result.failing(new Verdict(Outcome.MANUAL, List.of())) : result,
                context.tokens.locate(context.opening()));
    }

    public Translated validate(ProjectContext project) {
        if (result.verdict().isFailure()) {
            return result;
        }
        Set<String> texts = new LinkedHashSet<>(List.of(result.sql()));
        // What a person wrote by hand was checked at its own place.
        result.objects().stream()
                .filter(object -> !object.overridden())
                .forEach(object -> texts.add(object.deploySql()));
        TaskJob job = result.job();
        if (job != null && job.newFiles() != null) {
            texts.add(job.newFiles());
            texts.addAll(job.statements());
        }
        texts.remove("");
        Set<Finding> errors = new LinkedHashSet<>();
        for (String sql : texts) {
            project.provider()
                    .validate(SourceFile.of("", sql))
                    .forEach(fault -> errors.add(error(fault, project.target())));
        }
        return errors.isEmpty() ? result : result.failing(new Verdict(Outcome.MANUAL, List.copyOf(errors)));
    }

    private Finding error(Finding fault, Target target) {
        String line = fault.at().file().line(fault.at().line());
        int column = Math.min(line.length(), fault.at().column() - 1);
        String excerpt = line.substring(column, Math.min(line.length(), column + SHOWN_CHARACTERS));
        return StatementCode.NOT_VALID.at(
                opening,
                "the translation is not valid " + target.title() + " SQL: " + fault.message() + ", at `" + excerpt
                        + "`",
                Lowering.BY_HAND);
    }
}
