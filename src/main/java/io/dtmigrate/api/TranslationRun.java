package io.dtmigrate.api;

import io.dtmigrate.compiler.Compilation;
import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Compiler;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.SharedFindings;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Reference;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.link.Timetable;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.schedule.Lag;
import io.dtmigrate.schedule.Schedule;
import io.dtmigrate.schedule.Timing;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.Location;
import io.dtmigrate.support.Workers;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RefreshVerdict;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the compiler, which gives its result as the public records. */
final class TranslationRun {
    private final List<Script> scripts;
    private final Settings settings;
    private final Compilation result;
    private final TranslatedProject project;
    private final Timetable timetable;
    private final Naming naming;
    private final SharedFindings shared = new SharedFindings();

    private TranslationRun(List<Script> scripts, List<Finding> inputFindings, Settings settings) {
        this.scripts = scripts;
        this.settings = settings;
        this.result = Compiler.compile(scripts, inputFindings, settings);
        project = result.project();
        timetable = project.context().timetable();
        naming = project.context().naming();
        project.statements().forEach(this::findSharedCauses);
    }

    private void findSharedCauses(Translated statement) {
        Scanned scanned = statement.named().scanned();
        Script.Shared causes = scanned.script().shared();
        if (causes != null) {
            statement
                    .findings()
                    .forEach(own ->
                            causes.causeOf(own, scanned.fragment().start()).ifPresent(place -> shared.add(own, place)));
        }
    }

    static TranslationRun ofFiles(List<Path> inputs, Settings settings) {
        List<Finding> findings = new ArrayList<>();
        return new TranslationRun(
                Inputs.load(inputs, settings, new CompiledColumns(settings), findings::add), findings, settings);
    }

    static TranslationRun ofText(String file, String sql, Settings settings) {
        List<Finding> findings = new ArrayList<>();
        return new TranslationRun(
                Inputs.ofText(file, sql, settings, new CompiledColumns(settings), findings::add), findings, settings);
    }

    Translation translation() {
        List<Finding> findings = findings();
        List<Diagnostic> diagnostics = Diagnostics.of(findings);
        Map<Finding, Diagnostic> converted = new IdentityHashMap<>();
        for (int i = 0; i < findings.size(); i++) {
            converted.put(findings.get(i), diagnostics.get(i));
        }
        return new Translation(
                settings.target(),
                Workers.map(project.statements(), statement -> statement(statement, converted)),
                dynamicTables(timetable.schedule()),
                sources(),
                diagnostics,
                result.files().entrySet().stream()
                        .map(file -> new OutputFile(file.getKey(), file.getValue()))
                        .toList(),
                PlanObjects.of(result.plan()),
                Assumptions.used(project),
                Assumptions.wouldShorten(project));
    }

    private Statement statement(Translated translated, Map<Finding, Diagnostic> converted) {
        Named named = translated.named();
        Fragment fragment = named.scanned().fragment();
        Location start = fragment.location();
        int last = Math.max(fragment.start(), fragment.after() - 1);
        String prelude = result.preludes().get(named.index());
        return new Statement(
                start.file().path(),
                start.line(),
                Math.max(start.line(), fragment.file().locate(last, last).line()),
                named.head().kind(),
                named.name() == null ? null : named.name().text(),
                Status.valueOf(translated.outcome().name()),
                fragment.text(),
                prelude.isEmpty() ? translated.sql() : prelude + translated.sql(),
                translated.blockedBy(),
                translated.findings().stream()
                        .map(shared::of)
                        .map(converted::get)
                        .toList(),
                finalName(translated.linked()),
                project.context().linked().superseded().contains(named),
                fragment.file().templateLines(fragment.start(), fragment.after()));
    }

    private @Nullable String finalName(Linked statement) {
        ObjectVersion object = statement.versions().isEmpty() ? statement.previous() : statement.version();
        ObjectVersion last = object == null ? null : project.context().linked().last(object);
        return last == null ? null : last.title();
    }

    private List<DynamicTable> dynamicTables(Schedule schedule) {
        List<ObjectVersion> tables = timetable.tables();
        return IntStream.range(0, tables.size())
                .parallel()
                .mapToObj(index -> dynamicTable(tables.get(index), schedule.timing(index)))
                .toList();
    }

    private DynamicTable dynamicTable(ObjectVersion table, Timing timing) {
        TranslatedObject object = project.object(table);
        Outcome created = object.created();
        boolean laterWarned = project.statement(table.statement()).outcome() == Outcome.REVIEW
                || !object.blockedBy().isEmpty();
        return new DynamicTable(
                table.title(),
                naming.text(table.id()),
                created == Outcome.EXACT && laterWarned ? Status.REVIEW : Status.valueOf(created.name()),
                table.lag() instanceof Lag.Timed timed ? timed.duration().toSeconds() : null,
                table.lag() instanceof Lag.Downstream,
                seconds(timing.interval()),
                seconds(timing.worstStaleness()),
                reads(table),
                object.blockedBy(),
                timing.stalestPath().stream()
                        .map(step -> timetable.tables().get(step).title())
                        .toList(),
                object.shape().clockColumns(),
                refresh(object));
    }

    private static Refresh refresh(TranslatedObject table) {
        Definition definition = table.definition();
        RefreshVerdict verdict = (definition == null ? Definition.Origin.NONE : definition.origin()).refresh();
        if (table.overridden() && !verdict.isForced()) {
            return new Refresh(Refresh.Mode.UNKNOWN, "it is written by hand");
        }
        return new Refresh(
                verdict.isFull()
                        ? Refresh.Mode.FULL
                        : Refresh.Mode.valueOf(verdict.outlook().name()),
                verdict.reason());
    }

    /** What the dynamic tables read, also through views, and then the outside tables that other objects read. */
    private List<Source> sources() {
        Map<ObjectId, Source> sources = new LinkedHashMap<>();
        List<ObjectVersion> readers = new ArrayList<>(timetable.tables());
        for (int i = 0; i < readers.size(); i++) {
            for (Reference read : project.creation(readers.get(i)).linked().reads()) {
                ObjectVersion source = read.source();
                if ((source != null && source.isDynamicTable()) || sources.containsKey(read.name())) {
                    continue;
                }
                boolean view = source != null && source.kind() == RelationKind.VIEW;
                String kind = source == null || source.outside() ? "external" : view ? "view" : "table";
                List<String> reads = source != null && view ? reads(source) : List.of();
                sources.put(read.name(), new Source(read.name().text(), naming.text(read.name()), kind, reads));
                if (source != null && view) {
                    readers.add(source);
                }
            }
        }
        Map<String, Source> all = new LinkedHashMap<>();
        sources.values().forEach(source -> all.put(source.name(), source));
        PlanObjects.outsideSources(result.plan()).forEach(source -> all.put(source.name(), source));
        return List.copyOf(all.values());
    }

    private List<Finding> findings() {
        Map<String, Integer> order = new HashMap<>();
        scripts.forEach(script -> order.putIfAbsent(script.file().path(), order.size()));
        List<Finding> findings = new ArrayList<>(result.findings());
        Set<Finding> counted = new HashSet<>();
        for (Translated statement : project.statements()) {
            for (Finding own : statement.findings()) {
                Finding shown = shared.of(own);
                if (shown == own || counted.add(shown)) {
                    findings.add(shown);
                }
            }
        }
        findings.sort(Comparator.<Finding>comparingInt(
                        finding -> order.getOrDefault(finding.at().file().path(), -1))
                .thenComparingInt(finding -> finding.at().line())
                .thenComparingInt(finding -> finding.at().column()));
        return findings;
    }

    private List<String> reads(ObjectVersion object) {
        return project.creation(object).linked().reads().stream()
                .map(read -> read.name().text())
                .distinct()
                .toList();
    }

    private static @Nullable Long seconds(@Nullable Duration duration) {
        return duration == null ? null : duration.toSeconds();
    }
}
