package io.dtmigrate.rehearse;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rehearse.generate.ExistingKeys;
import io.dtmigrate.rehearse.generate.RowGenerator;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.TranslatedProject;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of a rehearsal's tables get made-up rows, and puts those into the sandbox. */
final class GeneratedSources {
    /** A query that is there only for its columns. */
    private static final Pattern NO_ROWS =
            Pattern.compile("(?i)\\b(LIMIT\\s+0|WHERE\\s+(FALSE|1\\s*=\\s*[02]|0\\s*=\\s*1))\\W*$");

    /** An export of a whole account can hold thousands of tables that nothing reads, and filling them takes minutes. */
    private static final int MOST_UNREAD = 500;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final TranslatedProject project;
    private final RowOptions options;
    private final RowGenerator generator;
    private final Map<ObjectId, ObjectVersion> tables = new HashMap<>();
    private final Set<ObjectId> finished = new HashSet<>();
    private final Set<String> filled = new HashSet<>();
    private final Set<ObjectId> leftEmpty = new HashSet<>();

    GeneratedSources(TranslatedProject project, RowOptions options) {
        this.project = project;
        this.options = options;
        ZoneId zone = Objects.requireNonNullElse(project.context().settings().timezone(), ZoneOffset.UTC);
        generator = new RowGenerator(project, options.seed(), LocalDateTime.now(zone));
        project.context().linked().objects().stream()
                .filter(object -> object.kind() == RelationKind.TABLE)
                .forEach(table -> tables.put(table.id(), table));
        LinkedProject linked = project.context().linked();
        leftEmpty.addAll(tables.keySet());
        linked.statements().stream()
                .flatMap(statement -> statement.reads().stream())
                .map(read -> read.source() == null ? null : linked.last(read.source()))
                .filter(Objects::nonNull)
                .forEach(table -> leftEmpty.remove(table.id()));
        if (leftEmpty.size() <= MOST_UNREAD) {
            leftEmpty.clear();
        }
    }

    /** How many tables get no made-up rows because no statement reads them. */
    int unread() {
        return leftEmpty.size();
    }

    /** Guessed columns, with the types that the project's queries suggest in place of text. */
    Map<ObjectId, Columns> typed(Map<ObjectId, Columns> guessed) {
        Map<ObjectId, Columns> typed = new LinkedHashMap<>();
        guessed.forEach((table, columns) -> typed.put(table, generator.typed(table, columns)));
        return typed;
    }

    /** The tables that may have rows of their own, with the columns by which they are joined to tables that have none. */
    Map<ObjectId, List<String>> keysToMeet(DataFiles data) {
        Predicate<ObjectId> hasOwnRows = table ->
                generator.isWritten(table) || !data.of(table).isEmpty() || table.isTpchSample() || query(table) != null;
        Map<ObjectId, List<String>> keys = new LinkedHashMap<>();
        for (ObjectId table : generator.tables()) {
            if (hasOwnRows.test(table)) {
                keys.put(table, generator.joinColumns(table, hasOwnRows.negate()));
            }
        }
        keys.values().removeIf(List::isEmpty);
        return keys;
    }

    /** Reads those keys from a rehearsal that ran with no made-up rows. */
    void meet(ObjectId table, List<String> columns, Sandbox plain) {
        String keys =
                columns.stream().map(column -> Sandbox.DIALECT.quote(column)).collect(Collectors.joining(", "));
        String from = " FROM " + Sandbox.name(project.context().naming().parts(table));
        try {
            List<List<@Nullable String>> sample = plain.texts("SELECT COLUMNS(*)::VARCHAR FROM (SELECT DISTINCT " + keys
                    + from + " ORDER BY ALL LIMIT " + options.count() + ")");
            boolean unique = plain.texts("SELECT 1" + from + " GROUP BY " + keys + " HAVING COUNT(*) > 1 LIMIT 1")
                    .isEmpty();
            generator.meet(table, columns, new ExistingKeys(sample, unique));
        } catch (SQLException e) {
            // The table was not built, which the rehearsal itself will report.
        }
    }

    /**
     * Fills a table after its last statement, if it is an empty source.
     *
     * @param queryFailed whether a table of some name was created empty because its query could not run
     */
    void fill(ObjectId name, Columns declared, Predicate<ObjectId> queryFailed, Sandbox sandbox) throws SQLException {
        List<String> parts = project.context().naming().parts(name);
        boolean isSource = isSource(name)
                || Stream.iterate(tables.get(name), Objects::nonNull, ObjectVersion::previous)
                        .map(ObjectVersion::id)
                        .anyMatch(queryFailed);

        Columns columns = declared.withFields(declared.fields().stream()
                .filter(field -> !isComputed(name, field))
                .toList());
        if (!isSource
                || leftEmpty.contains(name)
                || !columns.isSettled()
                || columns.fields().isEmpty()
                || sandbox.count(parts) > 0) {
            return;
        }
        List<InsertStatements.Destination> destinations = columns.fields().stream()
                .map(field -> new InsertStatements.Destination(
                        field.name().text(),
                        field.type(),
                        project.context().target().queries().types().apply(field.type())))
                .toList();
        sandbox.execute(
                InsertStatements.fromParameter(Sandbox.name(parts), destinations),
                JSON.valueToTree(generator.rows(name, columns, options.count())).toString());
        filled.add(name.text());
    }

    /** Notes that a table has all the rows that it will get. */
    void finish(ObjectId name) {
        finished.add(name);
    }

    Set<String> filled() {
        return Set.copyOf(filled);
    }

    /** A table that a query makes is no source, unless that query had nothing to read when it ran. */
    private boolean isSource(ObjectId name) {
        Printed query = query(name);
        ObjectVersion table = tables.get(name);
        return query == null
                || table == null
                || NO_ROWS.matcher(query.text()).find()
                || project.context().linked().creation(table).reads().stream()
                        .anyMatch(read -> read.is(RelationKind.TABLE) && !finished.contains(read.name()));
    }

    private boolean isComputed(ObjectId table, Field field) {
        Definition definition = definition(table);
        return definition != null
                && definition.columns().stream()
                        .anyMatch(column ->
                                column.computed() != null && column.name().key().equals(field.key()));
    }

    private @Nullable Printed query(ObjectId table) {
        Definition definition = definition(table);
        return definition == null ? null : definition.query();
    }

    private @Nullable Definition definition(ObjectId name) {
        ObjectVersion table = tables.get(name);
        return table == null ? null : project.object(table).definition();
    }
}
