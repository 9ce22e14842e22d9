package io.dtmigrate.rehearse;

import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.parse.Head;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks and orders the statements that a rehearsal replays. */
final class ReplayOrder {
    private static final Set<Verb> CHANGES = Set.of(Verb.CREATE, Verb.ALTER, Verb.TRUNCATE);

    private ReplayOrder() {}

    /**
     * In the order of the input, but each after what it needs. Where that moves a {@code CREATE OR REPLACE TABLE t}
     * forward, the statements that use the earlier {@code t} move ahead of it.
     */
    static List<Linked> of(LinkedProject project) {
        List<Linked> replayed = new ArrayList<>(Graph.order(wanted(project), step -> needs(step, project)));
        replayed.sort(Comparator.comparingInt(step -> step.named().index()));
        Map<ObjectId, List<Linked>> users = new HashMap<>();
        Map<Linked, List<Linked>> before = new HashMap<>();
        for (Linked step : replayed) {
            List<Linked> earlier = needs(step, project);
            for (Reference read : step.reads()) {
                if (read.sourceThen() != null) {
                    users.computeIfAbsent(read.name(), name -> new ArrayList<>())
                            .add(step);
                }
            }
            for (ObjectId name : redefined(step)) {
                earlier.addAll(users.getOrDefault(name, List.of()));
                users.put(name, new ArrayList<>(List.of(step)));
            }
            before.put(step, earlier);
        }
        return Graph.order(byFile(replayed, project), step -> before.getOrDefault(step, List.of()));
    }

    /** A manual REFRESH counts only for a dynamic table that is read while the history goes on. */
    private static List<Linked> wanted(LinkedProject project) {
        List<Linked> always = project.statements().stream()
                .filter(statement -> isReplayed(statement, project))
                .toList();
        Set<Linked> built = new HashSet<>(Graph.order(always, step -> needs(step, project)));
        Stream<Linked> refreshes = project.statements().stream()
                .filter(step -> step.refreshed().stream().allMatch(table -> table.source() != null))
                .filter(step -> step.refreshed().stream()
                        .anyMatch(table -> built.contains(project.creation(Objects.requireNonNull(table.source())))));
        return Stream.concat(always.stream(), refreshes).toList();
    }

    /**
     * If {@code marts.sql} copies a table that {@code raw.sql} creates, it waits for that file and for the table's INSERTs.
     * Where files need each other, the order of the input stays.
     */
    private static List<Linked> byFile(List<Linked> steps, LinkedProject project) {
        Map<String, List<Linked>> files = steps.stream()
                .collect(Collectors.groupingBy(ReplayOrder::file, LinkedHashMap::new, Collectors.toList()));
        Map<Named, List<Linked>> writes = steps.stream()
                .filter(step -> step.written() != null)
                .collect(Collectors.groupingBy(step -> subjects(step).get(0)));
        Function<String, List<String>> awaited = file -> files.getOrDefault(file, List.of()).stream()
                .flatMap(step -> Stream.concat(needs(step, project).stream(), filling(step, writes)))
                .map(ReplayOrder::file)
                .filter(other -> !other.equals(file))
                .distinct()
                .toList();
        List<List<String>> cycles = new ArrayList<>();
        List<String> ordered = Graph.order(List.copyOf(files.keySet()), awaited, cycles::add);
        if (!cycles.isEmpty()) {
            return steps;
        }
        Map<String, Integer> turns = new HashMap<>();
        for (String file : ordered) {
            turns.put(
                    file, Objects.requireNonNull(files.get(file)).get(0).named().index());
            awaited.apply(file).forEach(other -> turns.merge(file, turns.getOrDefault(other, 0), Math::max));
        }
        return ordered.stream()
                .sorted(Comparator.comparingInt(file -> turns.getOrDefault(file, 0)))
                .flatMap(file -> files.getOrDefault(file, List.of()).stream())
                .toList();
    }

    /** The writes to the tables that a statement reads before their CREATE. */
    private static Stream<Linked> filling(Linked step, Map<Named, List<Linked>> writes) {
        return step.reads().stream()
                .filter(read -> read.sourceThen() == null && read.source() != null && read.source() != step.written())
                .flatMap(read ->
                        writes
                                .getOrDefault(
                                        Objects.requireNonNull(read.source()).creation(), List.of())
                                .stream());
    }

    private static String file(Linked step) {
        return step.named().scanned().script().file().path();
    }

    /** A view needs what has its names when it is created, though it is translated against what has them in the end. */
    private static List<Linked> needs(Linked step, LinkedProject project) {
        List<ObjectVersion> needs = new ArrayList<>(step.needs());
        for (Reference read : step.reads()) {
            if (read.sourceThen() != null && read.sourceThen() != read.source()) {
                needs.remove(read.source());
                needs.add(read.sourceThen());
            }
        }
        return needs.stream().map(need -> project.statement(need.statement())).collect(Collectors.toList());
    }

    /** The names that a statement frees or takes. */
    static List<ObjectId> redefined(Linked step) {
        Head head = step.named().head();
        boolean creates = step.named().creates() && !head.has(HeadModifier.IF_NOT_EXISTS);
        boolean redefines = creates || head.verb() == Verb.DROP || step.otherName() != null;
        return redefines
                ? Stream.of(step.named().name(), step.otherName())
                        .filter(Objects::nonNull)
                        .toList()
                : List.of();
    }

    static boolean writes(Linked statement) {
        return statement.named().head().verb().writesRows();
    }

    /** Tables and their rows, and whatever frees or reuses a name. Views and dynamic tables are built last, or when one of these needs them. */
    private static boolean isReplayed(Linked statement, LinkedProject project) {
        if (statement.verdict().has(StatementCode.CLEAN_UP) || statement.clearsEarlierTable()) {
            return false;
        }
        Verb verb = statement.named().head().verb();
        ObjectVersion subject = subject(statement);
        RelationKind kind = subject == null ? null : subject.kind();
        if (verb == Verb.DROP || statement.otherName() != null) {
            // Before the first CREATE, these are about something that only the account has.
            return !statement.discarded().isEmpty()
                    || (subject != null
                            && kind != null
                            && subject.creation().index() < statement.named().index());
        }
        Named named = statement.named();
        boolean isRedefined = kind != null
                && named.creates()
                && project.index()
                                .all(named.head().type(), Objects.requireNonNull(named.name()))
                                .size()
                        > 1;
        return writes(statement)
                || isRedefined
                || !statement.discarded().isEmpty()
                || (kind == RelationKind.TABLE && CHANGES.contains(verb));
    }

    /** The CREATEs of what a statement makes, changes or writes to. A statement with no such object stands for itself. */
    static List<Named> subjects(Linked step) {
        ObjectVersion subject = subject(step);
        return Stream.concat(
                        Stream.of(subject == null ? step.named() : subject.creation()),
                        step.versions().stream().map(ObjectVersion::creation))
                .distinct()
                .toList();
    }

    private static @Nullable ObjectVersion subject(Linked statement) {
        if (writes(statement)) {
            return statement.reads().isEmpty() ? null : statement.reads().get(0).source();
        }
        return statement.previous() == null || statement.named().creates() ? statement.version() : statement.previous();
    }
}
