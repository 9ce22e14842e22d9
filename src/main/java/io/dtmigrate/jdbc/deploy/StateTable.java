package io.dtmigrate.jdbc.deploy;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.deploy.Step.Role;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.QualifiedName;
import io.dtmigrate.targets.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What deploy has done, kept on the target in {@code dtmigrate_state.objects}. An object whose name has a catalog is kept
 * in that catalog's table. Rows are only added, which every engine does at once or not at all.
 */
final class StateTable {
    private static final String SCHEMA = "dtmigrate_state";
    private static final String TABLE = "objects";
    private static final String FORMAT_VERSION = "1";
    private static final String COLUMNS =
            "target_key, revision, object_kind, source_name, source_file, project_id, facts";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Database target;
    private final LiveTarget dialect;
    private final List<Step> steps;
    private final Map<String, Deployed> latest = new TreeMap<>();
    private final Set<String> present = new HashSet<>();
    private final Map<String, Refusal> unreadable = new HashMap<>();
    private final SortedSet<String> projects = new TreeSet<>();
    private final boolean recognised;

    /** Reads it, and changes nothing. */
    StateTable(Database target, LiveTarget dialect, List<Step> steps, TranslatedFolder folder) {
        this.target = target;
        this.dialect = dialect;
        this.steps = steps.stream().filter(step -> step.role != Role.SCHEMA).toList();
        // A blocked object has no step, and may have been deployed before.
        Stream<QualifiedName> blocked =
                folder.all().stream().filter(table -> table.blocker() != null).map(table -> name(table.sql()));
        Stream.concat(this.steps.stream().map(Step::target), blocked)
                .map(this::schemaFor)
                .distinct()
                .forEach(this::load);
        // Two projects may declare the same source table, so one that stands in another file is no sign of this
        // project.
        findProjects(row -> row.role().isDerived());
        findProjects(row -> steps.stream()
                .anyMatch(step -> step.key.equals(row.key()) && file(step).equals(row.file())));
        recognised = !projects.isEmpty();
    }

    /** The objects that this project deployed, that it no longer has, and that are still on the target. */
    List<Deployed> retired(TranslatedFolder folder) {
        Set<String> current = steps.stream().map(step -> step.key).collect(Collectors.toSet());
        // An object that is blocked, or done by hand, has no step, and is still the project's.
        Set<String> scripted = steps.stream().map(step -> step.name).collect(Collectors.toSet());
        Set<String> unscripted = folder.all().stream()
                .map(Table::name)
                .filter(name -> !scripted.contains(name))
                .collect(Collectors.toSet());
        return latest.values().stream()
                .filter(row -> projects.contains(row.project())
                        && !current.contains(row.key())
                        && !unscripted.contains(row.name()))
                .filter(this::mayExist)
                .toList();
    }

    /** The last row about a step's name on the target, whichever project wrote it. */
    Optional<Deployed> find(Step step) throws Refusal {
        Refusal refusal = unreadable.get(schemaFor(step));
        if (refusal != null) {
            throw new Refusal(schemaFor(step) + "." + TABLE + " cannot be read: " + refusal.reason());
        }
        return Optional.ofNullable(latest.get(step.key));
    }

    /** The Snowflake names of the objects that were deployed. */
    Set<String> deployedNames() {
        return latest.values().stream().map(Deployed::name).collect(Collectors.toSet());
    }

    /**
     * Where this project deployed a table of this Snowflake name, if it is still there. A project that is wholly mapped
     * elsewhere is a second copy. One that has renamed all its tables cannot be recognised, so any row will do.
     */
    Optional<QualifiedName> tableNamed(String snowflakeName, boolean renamed) {
        return latest.values().stream()
                .filter(row -> projects.contains(row.project()) || (renamed && !recognised))
                .filter(row -> row.role() == Role.TABLE && row.name().equals(snowflakeName) && mayExist(row))
                .map(row -> name(row.targetName()))
                .findFirst();
    }

    long nextRevision(Step step) {
        Deployed last = latest.get(step.key);
        return last == null ? 1 : last.revision() + 1;
    }

    /** The schema of the state table for this object. */
    String schemaFor(Step step) {
        return schemaFor(step.target());
    }

    private String schemaFor(QualifiedName object) {
        return (object.parts().size() > 2 ? dialect.quote(object.fromEnd(2)) + "." : "") + SCHEMA;
    }

    /** Creates the table for this object's rows, unless it is there. */
    void prepare(Step step) {
        String schema = schemaFor(step);
        if (present.contains(schema)) {
            return;
        }
        String schemaFault = "";
        try {
            target.execute("CREATE SCHEMA IF NOT EXISTS " + schema, true);
        } catch (Refusal e) {
            // An administrator may have created it for a user who cannot.
            schemaFault = e.reason() + "\n";
        }
        try {
            String columns = COLUMNS.replaceAll("\\w+", "$0 STRING").replace("revision STRING", "revision BIGINT");
            target.execute("CREATE TABLE IF NOT EXISTS " + schema + "." + TABLE + " (" + columns + ")", true);
        } catch (Refusal e) {
            throw new UnusableException("deploy keeps its state in " + schema + "." + TABLE
                    + ", and cannot create that table:\n" + schemaFault + e.reason());
        }
        present.add(schema);
    }

    /** Adds a row, unless the last one says the same. */
    void record(Step step, Map<String, String> facts) throws Refusal {
        Deployed row = row(step, facts);
        Deployed last = latest.get(step.key);
        if (last == null || last.role() != row.role() || !last.facts().equals(row.facts())) {
            prepare(step);
            // A row that arrives twice does no harm.
            target.execute(insert(step, row), true);
            latest.put(step.key, row);
        }
    }

    /** The statement that {@link #record} would send, for a person to run. */
    String insert(Step step, Map<String, String> facts) {
        return insert(step, row(step, facts));
    }

    private String insert(Step step, Deployed row) {
        ObjectNode facts = JSON.createObjectNode();
        row.facts().forEach(facts::put);
        String texts = Stream.of(row.role().name(), row.name(), row.file(), row.project(), facts.toString())
                .map(dialect::literal)
                .collect(Collectors.joining(", "));
        return "INSERT INTO " + schemaFor(step) + "." + TABLE + " (" + COLUMNS + ")\nVALUES ("
                + dialect.literal(row.key()) + ", " + row.revision() + ", " + texts + ")";
    }

    private Deployed row(Step step, Map<String, String> facts) {
        if (projects.isEmpty()) {
            projects.add(UUID.randomUUID().toString().substring(0, 8));
        }
        Map<String, String> all = new TreeMap<>(facts);
        all.put(Deployed.FORMAT, FORMAT_VERSION);
        all.put(Deployed.TARGET, step.target().sql());
        return new Deployed(step.key, nextRevision(step), step.role, step.name, file(step), projects.first(), all);
    }

    /** A project has no name, so it is known by the rows of the objects that it still has. */
    private void findProjects(Predicate<Deployed> isSign) {
        if (projects.isEmpty()) {
            for (Step step : steps) {
                Deployed row = latest.get(step.key);
                if (row != null && isSameObject(row, step) && isSign.test(row)) {
                    projects.add(row.project());
                }
            }
        }
    }

    /** {@code MART.D} may be {@code SHOP.MART.D}, but {@code HR.MART.D} is not, although both become {@code mart.d}. */
    static boolean isSameObject(Deployed row, Step step) {
        String recorded = "." + row.name().toUpperCase(Locale.ROOT);
        String current = "." + step.name.toUpperCase(Locale.ROOT);
        return recorded.endsWith(current) || current.endsWith(recorded);
    }

    private static String file(Step step) {
        return step.place.substring(0, step.place.lastIndexOf(':'));
    }

    private void load(String schema) {
        QualifiedName table = name(schema + "." + TABLE);
        try {
            if (dialect.describe(table, target::rows).isPresent()) {
                present.add(schema);
                for (List<String> values : target.rows("SELECT " + COLUMNS + " FROM " + table)) {
                    Deployed row = parsed(values);
                    latest.merge(row.key(), row, BinaryOperator.maxBy(Comparator.comparingLong(Deployed::revision)));
                }
            }
        } catch (Refusal e) {
            unreadable.put(schema, e);
        }
    }

    private static Deployed parsed(List<String> row) throws Refusal {
        try {
            Map<String, String> facts = new TreeMap<>();
            JSON.readTree(row.get(6)).forEachEntry((name, value) -> facts.put(name, value.asText()));
            if (!FORMAT_VERSION.equals(facts.get(Deployed.FORMAT))) {
                throw notUnderstood(row);
            }
            return new Deployed(
                    row.get(0),
                    Long.parseLong(row.get(1)),
                    Role.valueOf(row.get(2)),
                    row.get(3),
                    row.get(4),
                    row.get(5),
                    facts);
        } catch (JacksonException | IllegalArgumentException e) {
            throw notUnderstood(row);
        }
    }

    private static Refusal notUnderstood(List<String> row) {
        return new Refusal("its row for " + row.get(0) + " is damaged, or was written by a later version");
    }

    /** There is no way to look up a stream or a cluster, so those are not named. */
    private boolean mayExist(Deployed row) {
        try {
            return row.role() != Role.OTHER
                    && !row.targetName().isBlank()
                    && (row.role() == Role.FUNCTION
                                    ? dialect.describeFunction(name(row.targetName()), target::rows)
                                    : dialect.describe(name(row.targetName()), target::rows))
                            .isPresent();
        } catch (Refusal e) {
            return true;
        }
    }

    private QualifiedName name(String sql) {
        return DeployScript.statement(sql, dialect).name(0);
    }
}
