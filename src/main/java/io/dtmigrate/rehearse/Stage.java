package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.project.Compilation;
import io.dtmigrate.project.link.Graph;
import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.project.model.Read;
import io.dtmigrate.project.statements.Verdicts;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.Secrets;
import io.dtmigrate.target.RelationKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Plays a translated project on the sandbox: its sources, then its tables and writes in order, then its queries. */
final class Stage {
    private static final Set<String> WRITES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");
    private static final Set<String> CHANGES = Set.of("CREATE", "ALTER", "DROP", "TRUNCATE");

    private final Compilation project;
    private final Sandbox sandbox;
    private final Tables tables;
    private final Map<Name, Columns> guessed;
    private final Map<Name, Findings.Table> sources = new LinkedHashMap<>();

    /** Why an object is not there, by its CREATE. */
    private final Map<Entry, String> missing = new HashMap<>();

    /** Why a write to a table failed, likewise. */
    private final Map<Entry, String> failedWrites = new HashMap<>();

    /** The guessed sources behind an object, likewise. */
    private final Map<Entry, Set<String>> guesses = new HashMap<>();

    Stage(Compilation project, Sandbox sandbox, DataFiles data, Map<Name, Columns> guessed) {
        this.project = project;
        this.sandbox = sandbox;
        this.guessed = guessed;
        tables = new Tables(project.naming(), sandbox, data);
    }

    /** Builds all that can be built. The query's sources are provided too. */
    List<Findings.Table> play(@Nullable Entry query) {
        List<Entry> steps = Graph.order(
                project.entries().stream().filter(Stage::isReplayed).toList(), entry -> entry.needs, cycle -> {});
        List<Entry> objects = project.timetable().deployOrder();
        steps.forEach(this::provideSources);
        objects.forEach(object -> provideSources(object.creation));
        if (query != null) {
            provideSources(query);
        }
        Map<Entry, Entry> lastTouches = new HashMap<>();
        steps.forEach(step -> lastTouches.put(subject(step), step));
        Map<Entry, Entry> lastVersions = new HashMap<>();
        objects.forEach(object -> lastVersions.put(object.creation, object));
        for (Entry step : steps) {
            replay(step);
            Entry table = lastVersions.get(subject(step));
            if (table != null && table.relation == RelationKind.TABLE && lastTouches.get(table.creation) == step) {
                load(table);
            }
        }
        List<Findings.Table> found = new ArrayList<>(sources.values());
        for (Entry object : objects) {
            if (object.relation != RelationKind.TABLE && (object.relation != null || !object.deployment.isEmpty())) {
                build(object.creation, object.head().type().equals("SCHEMA") ? "" : object.deployment);
            }
            if (object.relation != null) {
                found.add(describe(object));
            }
        }
        return found;
    }

    /** Why a query has no answer: what it reads is not there, or has made-up contents. */
    @Nullable
    String refusal(Entry query) {
        String failure = obstacle(query);
        Set<String> behind = guessesBehind(query);
        return failure != null || behind.isEmpty()
                ? failure
                : "it rests on " + Verdicts.list(List.copyOf(behind)) + ", whose columns are guessed";
    }

    static boolean writes(Entry entry) {
        return WRITES.contains(entry.head().verb());
    }

    /** Tables and their rows. Views and dynamic tables are built last, or when a write reads them. */
    private static boolean isReplayed(Entry entry) {
        boolean cleanUp = entry.findings.stream().anyMatch(finding -> finding.code() == StatementCode.CLEAN_UP);
        boolean changes = CHANGES.contains(entry.head().verb()) && subject(entry).relation == RelationKind.TABLE;
        return writes(entry) || (changes && !cleanUp);
    }

    /** The CREATE of what a statement makes, changes or writes to. */
    private static Entry subject(Entry entry) {
        Entry other = writes(entry) && !entry.reads.isEmpty() ? entry.reads.get(0).source : entry.previous;
        return other == null ? entry.creation : other.creation;
    }

    private void provideSources(Entry reader) {
        for (Read read : reader.reads) {
            if (read.source == null && !read.name.isMetadata() && !reader.outcome.isFailure()) {
                sources.computeIfAbsent(read.name, name -> tables.provide(name, guessed.get(name)));
            }
        }
    }

    private void replay(Entry step) {
        if (step.head().verb().equals("CREATE")) {
            build(step, step.output);
            return;
        }
        if (writes(step) && !step.reads.isEmpty() && guessed.containsKey(step.reads.get(0).name)) {
            return;
        }
        String failure = run(step, step.output);
        if (failure != null && !missing.containsKey(subject(step))) {
            failedWrites.putIfAbsent(subject(step), failure);
        }
    }

    private void build(Entry creation, String sql) {
        missing.remove(creation);
        String failure = run(creation, sql);
        if (failure != null) {
            (standsEmpty(creation) ? failedWrites : missing).put(creation, failure);
        }
    }

    /** Creates a table whose query failed with no rows, if its columns are known, so that a file can fill it. */
    private boolean standsEmpty(Entry table) {
        if (table.relation != RelationKind.TABLE
                || !table.columns.isSettled()
                || table.columns.fields().isEmpty()) {
            return false;
        }
        try {
            tables.createEmpty(table.finalName(), table.columns);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    /** Returns why it failed, with its place, if it did. */
    private @Nullable String run(Entry entry, String sql) {
        Set<String> behind = guessesBehind(entry);
        if (!behind.isEmpty()) {
            guesses.computeIfAbsent(subject(entry), key -> new TreeSet<>()).addAll(behind);
        }
        String failure = obstacle(entry);
        try {
            if (failure == null && !sql.isEmpty()) {
                if (entry.name != null && !entry.name.object().isEmpty()) {
                    tables.ensureSchema(entry.name);
                }
                sandbox.execute(sql);
            }
        } catch (SQLException e) {
            failure = entry.findings.stream()
                    .filter(finding -> finding.code() == NameCode.PLACEHOLDER)
                    .map(finding -> finding.message() + ". " + finding.hint())
                    .findFirst()
                    .orElse(Secrets.hide(Sandbox.reason(e)));
        }
        return failure == null ? null : place(entry.fragment.location()) + failure;
    }

    /** Why a statement cannot run: it has no translation, or what it needs is not there. */
    private @Nullable String obstacle(Entry entry) {
        if (entry.outcome.isFailure()) {
            return firstError(entry);
        }
        for (Read read : entry.reads) {
            Findings.Table source = read.source == null ? sources.get(read.name) : null;
            if (source != null && source.rows() == null) {
                return "it reads " + read.name.text() + ", which is missing";
            }
            if (read.source != null && read.source.creation != entry && missing.containsKey(read.source.creation)) {
                return "it reads " + read.name.text() + ", which was not built";
            }
        }
        for (Read call : entry.calls) {
            if (call.source != null && call.source.outcome.isFailure()) {
                return "it calls " + call.name.text() + ": " + firstError(call.source);
            }
        }
        return null;
    }

    private Set<String> guessesBehind(Entry entry) {
        Set<String> behind = new TreeSet<>();
        for (List<Read> reads : List.of(entry.reads, entry.calls)) {
            for (Read read : reads) {
                if (read.source != null) {
                    behind.addAll(guesses.getOrDefault(read.source.creation, Set.of()));
                } else if (guessed.containsKey(read.name)) {
                    behind.add(read.name.text());
                }
            }
        }
        return behind;
    }

    private void load(Entry table) {
        String failure = missing.containsKey(table.creation) ? null : tables.load(table.finalName(), table.columns);
        if (failure != null) {
            failedWrites.putIfAbsent(table.creation, failure);
        }
    }

    private Findings.Table describe(Entry object) {
        String failure = missing.get(object.creation);
        Long rows = null;
        try {
            rows = failure == null ? tables.count(object.finalName()) : null;
        } catch (SQLException e) {
            failure = place(object.creation.fragment.location()) + Sandbox.reason(e);
        }
        return new Findings.Table(
                object.title(),
                object.isDynamicTable(),
                rows,
                failure == null ? failedWrites.get(object.creation) : failure,
                List.copyOf(guesses.getOrDefault(object.creation, Set.of())));
    }

    private static String firstError(Entry entry) {
        return entry.findings.stream()
                .filter(finding -> finding.level() == Level.ERROR)
                .map(Finding::message)
                .map(Secrets::hide)
                .findFirst()
                .orElse("it has no translation");
    }

    static String place(Location at) {
        return at.file().path() + ":" + at.line() + ": ";
    }
}
