package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Secrets;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.Target;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Plays a translated project on the sandbox: its sources, then its tables and writes in order, then its queries. */
final class RehearsalRunner {
    private static final Pattern RECURSIVE = Pattern.compile("(?i)\\bWITH\\s+RECURSIVE\\b");

    /** Made-up rows can hold a cycle that real ones lack, and DuckDB would follow it for ever. */
    private static final Duration LONGEST_RECURSION = Duration.ofSeconds(20);

    private final TranslatedProject project;
    private final Sandbox sandbox;
    private final Tables tables;
    private final Map<ObjectId, Columns> guessed;
    private final Map<ObjectId, RehearsalResult.Table> sources = new LinkedHashMap<>();

    /** Why an object is not there, by its CREATE. */
    private final Map<Named, String> missing = new HashMap<>();

    /** Why a write to a table failed, likewise. */
    private final Map<Named, String> failedWrites = new HashMap<>();

    /** The guessed sources behind an object, likewise. */
    private final Map<Named, Set<String>> guesses = new HashMap<>();

    /** The statements that did not run, and would have changed an object's rows or those of its sources, likewise. */
    private final Map<Named, Set<String>> skipped;

    private final List<String> unplaced;

    /** Whether the history is still going on, so that a name means what it does at that moment. */
    private boolean replaying = true;

    RehearsalRunner(TranslatedProject project, Sandbox sandbox, Tables tables, Map<ObjectId, Columns> guessed) {
        this.project = project;
        this.sandbox = sandbox;
        this.guessed = guessed;
        SkippedWrites writes = new SkippedWrites(project);
        skipped = new HashMap<>(writes.byTable());
        unplaced = writes.unplaced();
        this.tables = tables;
    }

    /** Builds all that can be built. The query's sources are provided too. */
    List<RehearsalResult.Table> play(@Nullable Translated query, List<String> selection) {
        LinkedProject linked = project.context().linked();
        List<Linked> steps = ReplayOrder.of(linked);
        Selection chosen = Selection.of(selection, project.context(), query);
        List<ObjectVersion> objects = chosen.built();
        steps.forEach(step -> provideSources(project.statement(step.named())));
        objects.forEach(object -> provideSources(project.creation(object)));
        if (query != null) {
            provideSources(query);
        }

        replay(steps);
        replaying = false;
        List<RehearsalResult.Table> found = new ArrayList<>(sources.values());
        for (ObjectVersion object : objects) {
            String sql = project.object(object).deploySql();
            if (object.kind() != RelationKind.TABLE && (object.kind() != null || !sql.isEmpty())) {
                build(project.creation(object), object.id().object().isEmpty() ? "" : sql);
            }
            if (object.kind() != null) {
                found.add(describe(object));
            }
        }
        return found.stream().filter(table -> chosen.shows(table.name())).toList();
    }

    /** Fills some tables as {@link #play} would, and runs no statement that they do not need. */
    void fillOnly(Set<ObjectId> wanted) {
        LinkedProject linked = project.context().linked();
        Set<Named> needed = new HashSet<>();
        linked.objects().stream()
                .filter(object -> wanted.contains(object.id()))
                .forEach(object -> needed.add(object.creation()));
        List<Linked> steps = new ArrayList<>(ReplayOrder.of(linked));
        for (int at = steps.size() - 1; at >= 0; at--) {
            if (Collections.disjoint(needed, ReplayOrder.subjects(steps.get(at)))) {
                steps.remove(at);
            } else {
                steps.get(at).needs().forEach(need -> needed.add(need.creation()));
            }
        }
        steps.forEach(step -> provideSources(project.statement(step.named())));
        wanted.stream()
                .filter(name -> linked.objects().stream()
                        .noneMatch(object -> object.id().equals(name)))
                .forEach(name -> sources.computeIfAbsent(name, source -> tables.provide(source, null)));
        replay(steps);
    }

    private void replay(List<Linked> steps) {
        LinkedProject linked = project.context().linked();
        Map<Named, Linked> lastTouches = new HashMap<>();
        steps.forEach(step -> ReplayOrder.subjects(step).forEach(subject -> lastTouches.put(subject, step)));
        Discards discards = new Discards(steps);
        for (Linked step : steps) {
            discards.dueAt(step).forEach(this::discard);
            replay(project.statement(step.named()));
            for (Named subject : ReplayOrder.subjects(step)) {
                ObjectVersion table = linked.lastByCreation().get(subject);
                if (table != null && table.kind() == RelationKind.TABLE && lastTouches.get(subject) == step) {
                    load(table);
                }
            }
        }
    }

    /** The skipped statements that may have changed any table. */
    List<String> unplacedWrites() {
        return unplaced;
    }

    /** Why a query has no answer: what it reads is not there, or has made-up contents. */
    @Nullable
    String refusal(Translated query) {
        String failure = obstacle(query);
        Set<String> behind = guessesBehind(query);
        return failure != null || behind.isEmpty() || tables.makesUpRows()
                ? failure
                : "it rests on " + Texts.firstFew(List.copyOf(behind)) + ", whose columns are guessed";
    }

    private void provideSources(Translated reader) {
        for (Reference read : reader.linked().reads()) {
            if (read.source() == null
                    && !read.name().isMetadata()
                    && !reader.outcome().isFailure()) {
                sources.computeIfAbsent(read.name(), name -> tables.provide(name, guessed.get(name)));
            }
        }
    }

    private void replay(Translated step) {
        if (!step.linked().discarded().isEmpty()) {
            return;
        }
        if (step.named().creates()
                && Objects.requireNonNull(step.linked().version()).previous() == null) {
            build(step, step.sql());
            return;
        }
        if (writesToStandIn(step)) {
            return;
        }
        String failure = run(step, step.sql());
        if (failure != null
                && !missing.containsKey(ReplayOrder.subjects(step.linked()).get(0))) {
            Named table = ReplayOrder.subjects(step.linked()).get(0);
            failedWrites.putIfAbsent(table, failure);
            skipped.computeIfAbsent(table, key -> new TreeSet<>()).add(SkippedWrites.describe(step.named()));
        }
    }

    private void discard(ObjectVersion object) {
        Target target = project.context().target();
        try {
            if (object.kind() != null) {
                sandbox.execute(target.script(target.ddl()
                        .drop(object.kind(), project.context().naming().of(object.id()), true)));
            }
        } catch (SQLException e) {
            failedWrites.putIfAbsent(object.creation(), Sandbox.reason(e));
        }
    }

    private boolean writesToStandIn(Translated step) {
        Reference table =
                ReplayOrder.writes(step.linked()) && !step.linked().reads().isEmpty()
                        ? step.linked().reads().get(0)
                        : null;
        return table != null && table.source() == null && guessed.containsKey(table.name());
    }

    private void build(Translated creation, String sql) {
        missing.remove(creation.named());
        String failure = run(creation, sql);
        if (failure != null) {
            (standsEmpty(creation) ? failedWrites : missing).put(creation.named(), failure);
        }
    }

    /** Creates a table whose query failed with no rows, if its columns are known, so that a file can fill it. */
    private boolean standsEmpty(Translated table) {
        TranslatedObject object = table.objects().get(0);
        Columns columns = object.shape().columns();
        if (object.version().kind() != RelationKind.TABLE
                || !columns.isSettled()
                || columns.fields().isEmpty()) {
            return false;
        }
        try {
            tables.createEmpty(object.version().id(), columns);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    /** Returns why it failed, with its place, if it did. */
    private @Nullable String run(Translated statement, String sql) {
        Set<String> behind = guessesBehind(statement);
        if (!behind.isEmpty()) {
            guesses.computeIfAbsent(ReplayOrder.subjects(statement.linked()).get(0), key -> new TreeSet<>())
                    .addAll(behind);
        }
        for (Reference read : statement.linked().reads()) {
            Set<String> inherited =
                    read.source() == null ? null : skipped.get(read.source().creation());
            if (inherited != null) {
                skipped.computeIfAbsent(ReplayOrder.subjects(statement.linked()).get(0), key -> new TreeSet<>())
                        .addAll(List.copyOf(inherited));
            }
        }
        String failure = obstacle(statement);
        try {
            if (failure == null && !sql.isEmpty()) {
                if (statement.named().name() != null
                        && !statement.named().name().object().isEmpty()) {
                    tables.ensureSchema(Objects.requireNonNullElse(
                            statement.linked().otherName(), statement.named().name()));
                }
                sandbox.execute(
                        sql, tables.makesUpRows() && RECURSIVE.matcher(sql).find() ? LONGEST_RECURSION : Duration.ZERO);
            }
        } catch (SQLException e) {
            failure = statement.findings().stream()
                    .filter(finding -> finding.code() == NameCode.PLACEHOLDER)
                    .map(finding -> finding.message() + ". " + finding.hint())
                    .findFirst()
                    .orElse(Secrets.hide(Sandbox.reason(e)));
        }
        return failure == null ? null : place(statement.named().location()) + failure;
    }

    /** Why a statement cannot run: it has no translation, or what it needs is not there. */
    private @Nullable String obstacle(Translated statement) {
        if (statement.outcome().isFailure()) {
            return firstError(statement);
        }
        for (Reference read : statement.linked().reads()) {
            RehearsalResult.Table source = read.source() == null ? sources.get(read.name()) : null;
            if (source != null && source.rows() == null) {
                return "it reads " + read.name().text() + ", which is missing";
            }
            ObjectVersion version = replaying && read.sourceThen() != null ? read.sourceThen() : read.source();
            if (version != null && version.creation() != statement.named() && missing.containsKey(version.creation())) {
                return "it reads " + read.name().text() + ", which was not built";
            }
        }
        for (Reference call : statement.linked().calls()) {
            if (call.source() != null
                    && project.creation(call.source()).outcome().isFailure()) {
                return "it calls " + call.name().text() + ": " + firstError(project.creation(call.source()));
            }
        }
        return null;
    }

    private Set<String> guessesBehind(Translated statement) {
        Set<String> behind = new TreeSet<>();
        for (List<Reference> reads :
                List.of(statement.linked().reads(), statement.linked().calls())) {
            for (Reference read : reads) {
                if (read.source() != null) {
                    behind.addAll(guesses.getOrDefault(read.source().creation(), Set.of()));
                } else if (guessed.containsKey(read.name())) {
                    behind.add(read.name().text());
                }
            }
        }
        return behind;
    }

    private void load(ObjectVersion table) {
        String failure = missing.containsKey(table.creation())
                ? null
                : tables.load(table.id(), project.object(table).shape().columns());
        if (failure != null) {
            failedWrites.putIfAbsent(table.creation(), failure);
        }
    }

    private RehearsalResult.Table describe(ObjectVersion object) {
        String failure = missing.get(object.creation());
        Long rows = null;
        try {
            rows = failure == null ? tables.count(object.id()) : null;
        } catch (SQLException e) {
            failure = place(object.creation().location()) + Sandbox.reason(e);
        }
        return new RehearsalResult.Table(
                object.title(),
                object.isDynamicTable(),
                rows,
                failure == null ? failedWrites.get(object.creation()) : failure,
                List.copyOf(guesses.getOrDefault(object.creation(), Set.of())),
                List.copyOf(skipped.getOrDefault(object.creation(), Set.of())));
    }

    private static String firstError(Translated statement) {
        return Finding.firstError(statement.findings()).map(Secrets::hide).orElse("it has no translation");
    }

    static String place(Location at) {
        return at.fileAndLine() + ": ";
    }
}
