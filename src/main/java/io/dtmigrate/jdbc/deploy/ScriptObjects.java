package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.deploy.DeployScript.ScriptSection;
import io.dtmigrate.jdbc.deploy.Step.Role;
import io.dtmigrate.source.Texts;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of a folder's {@code deploy.sql}, each after what it reads. The report says what each one is. */
public final class ScriptObjects {
    final TranslatedFolder folder;

    private final LiveTarget dialect;
    private final List<ScriptStatement> preamble = new ArrayList<>();
    private final Map<String, Step> byName = new LinkedHashMap<>();
    private final Map<String, Step> byKey = new HashMap<>();
    private final Map<String, List<String>> graph;
    private final List<Step> ordered;

    /** Refuses a script with a statement that could destroy something. */
    public ScriptObjects(TranslatedFolder folder) {
        this.folder = folder;
        this.dialect = folder.target().live;
        DeployScript.parse(folder.text(DeployScript.FILE), dialect, folder::isPlace)
                .forEach(this::addSection);
        graph = folder.graph();
        link();
        ordered = List.copyOf(Graph.order(
                List.copyOf(byName.values()),
                step -> reads(step.name).stream()
                        .flatMap(name -> find(name).stream())
                        .toList()));
    }

    /** The settings that come before all objects. */
    public List<ScriptStatement> preamble() {
        return preamble;
    }

    public List<Step> steps() {
        return ordered;
    }

    /** For every object and outside table, the names that it reads. */
    Map<String, List<String>> graph() {
        return graph;
    }

    List<String> reads(String name) {
        return graph.getOrDefault(name, List.of());
    }

    Optional<Step> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** A table or view that the script reads and does not create. */
    Optional<Table> source(String name) {
        return folder.find(name).filter(table -> table.kind() != Table.Kind.OTHER && !byName.containsKey(name));
    }

    /** The target's name for a table that someone loads: an outside table, or one that the script creates empty. */
    Optional<String> loadedTable(String name) {
        return find(name)
                .filter(step -> step.role == Role.TABLE
                        && !step.isFilledOnce()
                        && step.inserts().isEmpty())
                .map(step -> step.target().sql())
                .or(() -> source(name).map(Table::sql));
    }

    /** The objects that were deployed, and that the project no longer has. */
    public List<Deployed> retired(Database database) {
        return read(database).state.retired(folder);
    }

    /** Applies the script's settings, which can say what its names stand for, and reads the state table. */
    TargetView read(Database database) {
        for (ScriptStatement setting : preamble) {
            try {
                database.configure(setting.text());
            } catch (Refusal e) {
                throw refusal(setting, "the target refuses this setting: " + e.reason());
            }
        }
        return new TargetView(database, dialect, this);
    }

    /** Each CREATE of a table, a view, a function or a schema starts a step. Other statements join the nearest one. */
    private void addSection(ScriptSection section) {
        List<CreateStatement> creates = section.statements().stream()
                .flatMap(sql -> CreateStatement.of(sql).stream())
                .toList();
        CreateStatement own = ownCreate(section, creates);
        List<ScriptStatement> waiting = new ArrayList<>();
        Step current = null;
        for (ScriptStatement sql : section.statements()) {
            CreateStatement create = CreateStatement.of(sql).orElse(null);
            if (byName.isEmpty() && sql.isSetting() && waiting.isEmpty()) {
                preamble.add(sql);
            } else if (create != null && (create.equals(own) || role(create, null) != Role.OTHER)) {
                Step step = add(section, create, create.equals(own));
                if (step.role != Role.SCHEMA || create.equals(own)) {
                    current = step;
                    waiting.forEach(earlier -> append(step, earlier));
                    waiting.clear();
                }
                append(step, sql);
            } else {
                Step owner = altered(sql).orElse(current);
                if (owner == null) {
                    waiting.add(sql);
                } else {
                    append(owner, sql);
                }
            }
        }
        for (ScriptStatement sql : waiting) {
            append(
                    byName.values().stream()
                            .reduce((earlier, later) -> later)
                            .orElseThrow(() -> refusal(sql, "only SET and USE may come before the first object")),
                    sql);
        }
    }

    /** The CREATE of the object that a heading names. */
    private @Nullable CreateStatement ownCreate(ScriptSection section, List<CreateStatement> creates) {
        Optional<String> reported = folder.find(section.object())
                .filter(table -> table.kind() != Table.Kind.OTHER && folder.listsObjects())
                .map(ScriptObjects::key);
        Stream<CreateStatement> candidates = reported.isPresent()
                ? creates.stream().filter(create -> create.name().key().equals(reported.get()))
                : creates.stream();
        // A schema or a sequence may be created first, for the object's sake.
        return candidates
                .min(Comparator.comparing(create ->
                        create.kind().equals("SCHEMA") ? 2 : create.kind().equals("SEQUENCE") ? 1 : 0))
                .orElse(null);
    }

    private Step add(ScriptSection section, CreateStatement create, boolean isOwn) {
        boolean named = isOwn && !section.object().isEmpty();
        Role role = role(create, named ? folder.find(section.object()).orElse(null) : null);
        String prefix = role == Role.FUNCTION || role == Role.SCHEMA || role == Role.OTHER
                ? create.kind().toLowerCase(Locale.ROOT) + " "
                : "";
        if (prefix.isEmpty() && byKey.containsKey(create.name().key())) {
            check(create.statement(), SafeStatements.isSafe(create.statement(), dialect));
            throw refusal(create.statement(), create.name() + " is defined twice. Keep one of the definitions");
        }
        String name = named
                ? section.object()
                : role == Role.SCHEMA ? prefix + create.name() : create.name().sql();
        String place = named
                ? section.place()
                : DeployScript.FILE + ":" + create.statement().line();
        Step step = new Step(
                place,
                Texts.unique(name, " #", free -> !byName.containsKey(free)),
                role,
                create,
                Texts.unique(prefix + create.name().key(), " #", free -> !byKey.containsKey(free)));
        byName.put(step.name, step);
        byKey.put(step.key, step);
        return step;
    }

    private static Role role(CreateStatement create, @Nullable Table reported) {
        Table.Kind kind = reported == null ? Table.Kind.OTHER : reported.kind();
        return switch (create.kind()) {
            case "TABLE" ->
                kind == Table.Kind.DYNAMIC
                        ? Role.DYNAMIC_TABLE
                        : kind == Table.Kind.REBUILT ? Role.DBT_TABLE : Role.TABLE;
            case "DYNAMIC TABLE", "MATERIALIZED VIEW" -> Role.DYNAMIC_TABLE;
            case "VIEW" -> Role.VIEW;
            case "FUNCTION" -> Role.FUNCTION;
            case "SCHEMA" -> Role.SCHEMA;
            default -> Role.OTHER;
        };
    }

    /** An ALTER TABLE belongs to its table wherever it stands, so that it runs before the table's readers. */
    private Optional<Step> altered(ScriptStatement sql) {
        return Optional.ofNullable(
                sql.has(0, "ALTER", "TABLE") ? byKey.get(sql.name(2).key()) : null);
    }

    private void append(Step step, ScriptStatement sql) {
        check(sql, SafeStatements.isSafeIn(step, sql, dialect));
        step.statements.add(sql);
    }

    private void check(ScriptStatement sql, boolean safe) {
        if (!safe) {
            throw refusal(
                    sql,
                    "this statement can destroy data or add rows twice, as far as deploy can tell. Take it out, and run it yourself if you mean it");
        }
    }

    private UnusableException refusal(ScriptStatement sql, String message) {
        return new UnusableException(
                folder.path().resolve(DeployScript.FILE) + ":" + sql.line() + ": " + message + ".");
    }

    /**
     * Adds the objects that a statement names to those that the report gives. An edit or an override can read more than
     * the original did, and a report of the first release leaves functions out.
     */
    private void link() {
        Map<String, List<String>> names = new HashMap<>();
        for (Table table : folder.all()) {
            source(table.name()).ifPresent(source -> names.put(key(source), new ArrayList<>(List.of(source.name()))));
        }
        byName.values().stream()
                .filter(step -> step.role != Role.SCHEMA)
                .forEach(step -> names.computeIfAbsent(step.target().key(), absent -> new ArrayList<>())
                        .add(step.name));
        for (Step step : byName.values()) {
            Set<String> reads = new LinkedHashSet<>(reads(step.name));
            for (ScriptStatement sql : step.role == Role.SCHEMA ? List.<ScriptStatement>of() : step.statements) {
                for (int at = 0; at < sql.tokens().size(); at++) {
                    if (mayNameAnObject(sql, at)) {
                        reads.addAll(names.getOrDefault(sql.name(at).key(), List.of()));
                    }
                }
            }
            reads.removeAll(names.getOrDefault(step.target().key(), List.of(step.name)));
            graph.put(step.name, List.copyOf(reads));
        }
    }

    /** A name with no schema is more likely a column's, unless it is read from or called. */
    private static boolean mayNameAnObject(ScriptStatement sql, int at) {
        return !sql.has(at - 1, ".")
                && (sql.has(at + 1, ".")
                        || sql.has(at + 1, "(")
                        || List.of("FROM", "JOIN", "CLONE", "LIKE", "VCLUSTER").contains(sql.word(at - 1)));
    }

    private static String key(Table table) {
        return table.targetName().toLowerCase(Locale.ROOT);
    }
}
