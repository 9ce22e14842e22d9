package io.dtmigrate.jdbc;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.api.Assumed;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.OwnFiles;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Selector;
import io.dtmigrate.targets.TargetProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code translate} wrote, as the live commands need it. */
public final class TranslatedFolder {
    private final Path path;
    private final TargetProvider target;
    private final Map<String, Table> tables = new LinkedHashMap<>();

    /** All that {@code deploy.sql} has. Empty for a folder of a version that did not list them. */
    private final Map<String, Table> objects = new LinkedHashMap<>();

    private final List<Assumed> assumed = new ArrayList<>();
    private final Set<String> places = new HashSet<>();

    public TranslatedFolder(Path path) {
        this.path = path;
        JsonNode report = report();
        String id = report.path("target").asText();
        target = Targets.find(id)
                .orElseThrow(() -> new UnusableException(
                        path + " was translated for '" + id + "', which this version does not know."));
        report.path("sources").forEach(source -> add(source, kind(source), tables));
        report.path("dynamic_tables").forEach(table -> add(table, Table.Kind.DYNAMIC, tables));
        report.path("objects").forEach(object -> add(object, kind(object), objects));
        report.path("assumptions").forEach(entry -> assumed.add(assumed(entry)));
        for (JsonNode statement : report.path("statements")) {
            places.add(statement.path("file").asText() + ":"
                    + statement.path("line").asText());
        }
    }

    public Path path() {
        return path;
    }

    public TargetProvider target() {
        return target;
    }

    /** What its tables and views assume of their data. */
    public List<Assumed> assumed() {
        return assumed;
    }

    /** The tables, without the views, upstream first. */
    public List<Table> tables() {
        return tables.values().stream()
                .filter(table -> table.kind() != Table.Kind.VIEW)
                .toList();
    }

    /** The tables that {@code --select} chooses, also those that no dynamic table reads. */
    public List<Table> tables(List<String> selectors) {
        if (selectors.isEmpty()) {
            return tables();
        }
        Map<String, Table> all = new LinkedHashMap<>(tables);
        objects.forEach(all::putIfAbsent);
        List<Table> chosen = Selector.select(selectors, graph()).stream()
                .map(name -> Objects.requireNonNull(all.get(name)))
                .filter(table -> table.kind() != Table.Kind.VIEW && table.kind() != Table.Kind.OTHER)
                .toList();
        if (chosen.isEmpty()) {
            throw new UnusableException("--select chooses no table. Add + to take what a view reads.");
        }
        return chosen;
    }

    /** Every object, and every outside table that one reads. */
    public List<Table> all() {
        Map<String, Table> all = new LinkedHashMap<>(tables);
        all.putAll(objects);
        return List.copyOf(all.values());
    }

    /** What each of {@link #all} reads, by name. */
    public Map<String, List<String>> graph() {
        Map<String, List<String>> reads = new LinkedHashMap<>();
        all().forEach(object -> reads.put(object.name(), object.reads()));
        return reads;
    }

    /** Whether the report lists every object, and so says which are dbt table models. */
    public boolean listsObjects() {
        return !objects.isEmpty();
    }

    /** By its name in the report. */
    public Optional<Table> find(String name) {
        return Optional.ofNullable(objects.getOrDefault(name, tables.get(name)));
    }

    /** The names that an object reads, and all that the views among them read. */
    public Set<String> reads(String name) {
        Set<String> found = new LinkedHashSet<>();
        Deque<String> pending = new ArrayDeque<>(find(name).map(Table::reads).orElse(List.of()));
        while (!pending.isEmpty()) {
            String next = pending.pop();
            if (found.add(next)) {
                find(next)
                        .filter(read -> read.kind() == Table.Kind.VIEW)
                        .ifPresent(view -> pending.addAll(view.reads()));
            }
        }
        return found;
    }

    /** Whether a statement of the Snowflake project starts at this {@code FILE:LINE}. */
    public boolean isPlace(String place) {
        return places.contains(place);
    }

    /** One of its files. */
    public String text(String file) {
        try {
            return FileText.read(path.resolve(file)).text();
        } catch (IOException e) {
            throw new UnusableException(
                    path.resolve(file) + " cannot be read: " + IoErrors.reason(e)
                            + ". Name the folder that translate -o wrote.",
                    e);
        }
    }

    private JsonNode report() {
        try {
            JsonNode report = new ObjectMapper().readTree(text(OwnFiles.REPORT));
            if (report.path("format").asInt() != 1) {
                throw new UnusableException(path.resolve(OwnFiles.REPORT)
                        + " is not in a format that this version reads. Translate again.");
            }
            return report;
        } catch (JacksonException e) {
            throw new UnusableException(path.resolve(OwnFiles.REPORT) + " is not valid JSON. Translate again.", e);
        }
    }

    private static Assumed assumed(JsonNode entry) {
        return new Assumed(
                entry.path("object").asText(),
                entry.path("assumption").asText(),
                entry.path("expressions").asInt(),
                entry.path("profiled").asBoolean(),
                entry.path("has_check").asBoolean(),
                strings(entry.path("unchecked")));
    }

    private static Table.Kind kind(JsonNode entry) {
        return switch (entry.path("kind").asText()) {
            case "external" -> Table.Kind.EXTERNAL;
            case "table" -> entry.path("rebuilt").asBoolean() ? Table.Kind.REBUILT : Table.Kind.TABLE;
            case "view" -> Table.Kind.VIEW;
            case "dynamic_table" -> Table.Kind.DYNAMIC;
            default -> Table.Kind.OTHER;
        };
    }

    private void add(JsonNode entry, Table.Kind kind, Map<String, Table> byName) {
        String targetName = entry.path("target_name").asText();
        JsonNode lag = entry.path("lag_seconds");
        Table table = new Table(
                entry.path("name").asText(),
                targetName,
                Stream.of(targetName.split("\\.", 3)).map(target.live::quote).collect(Collectors.joining(".")),
                kind,
                strings(entry.path("reads")),
                blocker(entry),
                lag.isNumber() ? lag.asLong() : null,
                strings(entry.path("clock_columns")),
                strings(entry.path("former_names")),
                strings(entry.path("former_columns")));
        byName.put(table.name(), table);
    }

    private static @Nullable String blocker(JsonNode entry) {
        String status = entry.path("status").asText();
        if (status.equals("manual") || status.equals("unreadable")) {
            return "its definition is " + status;
        }
        List<String> causes = strings(entry.path("blocked_by"));
        if (!causes.isEmpty()) {
            return "it waits for " + String.join(", ", causes);
        }
        return entry.path("ready").asBoolean(true) ? null : "it has no translation";
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
