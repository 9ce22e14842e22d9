package io.dtmigrate.profile;

import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Compiler;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.Reference;
import io.dtmigrate.settings.AssumeSettings;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Flags;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.translate.PlainFormUse;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Asks a project's data what a translation may assume.
 *
 * @param sample the most rows that each query looks at; 0 for all
 */
public record Profiler(List<Path> inputs, Flags flags, long sample) {
    /** The profile, with what a person should hear of it. */
    public record Outcome(Profile profile, List<AssumptionFinding> findings, List<String> problems) {}

    /** The zone and the columns come first, since they decide which forms a query has. */
    public Outcome run(ProjectData data) {
        List<String> problems = new ArrayList<>();
        Settings bare = flags.settingsFor(inputs, AssumeSettings.exact(Profile.NONE));
        List<ObjectId> undeclared = undeclared(translate(bare).context().linked());
        ZoneId zone = data.zone(problems::add).orElse(null);
        Map<String, Profile.Source> sources = new LinkedHashMap<>();
        data.columns(undeclared, bare, problems::add).forEach((table, source) -> sources.put(table.text(), source));
        Profile known = new Profile(zone, sample, sources, Map.of());

        List<Survey> surveys = surveys(known);
        List<String> queries = surveys.stream()
                .flatMap(survey -> survey.queries(sample).stream())
                .distinct()
                .toList();
        List<ProjectData.Answer> given =
                data.answers(queries, flags.settingsFor(inputs, AssumeSettings.exact(known)), problems::add);
        if (sources.isEmpty() && !given.isEmpty() && given.stream().allMatch(answer -> answer.failure() != null)) {
            throw new UnusableException("every query failed, so no profile was written. The first: "
                    + given.get(0).failure());
        }
        Map<String, ProjectData.Answer> answers = new HashMap<>();
        for (int at = 0; at < queries.size(); at++) {
            answers.put(queries.get(at), given.get(at));
        }

        List<AssumptionFinding> findings = new ArrayList<>();
        Map<String, Profile.Table> tables = new LinkedHashMap<>();
        for (Survey survey : surveys) {
            Map<Assumption, Profile.Result> results = new EnumMap<>(Assumption.class);
            survey.findings(answers).forEach((assumption, finding) -> {
                findings.add(finding);
                results.put(assumption, finding.result());
            });
            tables.put(survey.name, new Profile.Table(survey.digest, results));
        }
        return new Outcome(new Profile(zone, sample, sources, tables), findings, problems);
    }

    /** An exact form and a plain one can each be built from further forms, so both translations are looked through. */
    private List<Survey> surveys(Profile known) {
        Map<String, Survey> surveys = new LinkedHashMap<>();
        for (Set<Assumption> assumed : List.of(EnumSet.allOf(Assumption.class), EnumSet.noneOf(Assumption.class))) {
            TranslatedProject project = translate(flags.settingsFor(inputs, AssumeSettings.surveying(known, assumed)));
            for (Translated statement : project.statements()) {
                PlainFormUse.Survey found = statement.plainForms().survey();
                if (found != null) {
                    surveys.computeIfAbsent(found.object(), name -> new Survey(name, found.sql(), statement.linked()))
                            .add(found.candidates());
                }
            }
        }
        return List.copyOf(surveys.values());
    }

    private TranslatedProject translate(Settings settings) {
        return Compiler.compile(
                        Inputs.load(inputs, settings, new CompiledColumns(settings), finding -> {}),
                        List.of(),
                        settings)
                .project();
    }

    /** What the lasting objects and the writes read, and no statement creates. */
    private static List<ObjectId> undeclared(LinkedProject project) {
        Stream<Linked> writes = project.statements().stream().filter(statement -> statement.written() != null);
        return Stream.concat(project.objects().stream().map(project::creation), writes)
                .flatMap(statement -> statement.reads().stream())
                .filter(read -> read.source() == null)
                .map(Reference::name)
                .filter(name -> !name.isMetadata() && !name.isTpchSample())
                .distinct()
                .toList();
    }
}
