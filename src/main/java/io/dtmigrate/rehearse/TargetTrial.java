package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.jdbc.compare.TableRows;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.rehearse.TableVerdict.Kind;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.Target;
import io.dtmigrate.translate.TranslatedProject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a rehearsed project in a scratch schema on the real target, and compares each table with DuckDB's. A table
 * that does not agree is replaced there by DuckDB's rows, so that one fault shows in one table.
 */
final class TargetTrial {
    /** A larger table is neither copied nor compared. */
    private static final int MOST_ROWS = 200_000;

    private static final List<String> SIDES = List.of("DuckDB", "the target");

    private final ReferenceTables reference;
    private final TranslatedProject project;
    private final Target target;
    private final ScratchSchema schema;
    private final Map<String, RehearsalResult.Table> rehearsed = new HashMap<>();
    private final Map<String, ObjectVersion> onDuckDb = new HashMap<>();
    private final Map<String, TableVerdict> verdicts = new LinkedHashMap<>();
    private final Set<String> filled;
    private final Set<ObjectId> present = new HashSet<>();
    private final Set<ObjectId> attempted = new HashSet<>();
    private final Set<Named> written = new HashSet<>();

    /** The project is translated for the target, with every name in the schema. */
    TargetTrial(ReferenceTables reference, TranslatedProject project, ScratchSchema schema, Set<String> filled) {
        this.reference = reference;
        this.project = project;
        this.schema = schema;
        this.filled = filled;
        target = project.context().target();
        reference.project().context().linked().objects().stream()
                .filter(object -> object.kind() != null)
                .forEach(object -> onDuckDb.put(object.title(), object));
        project.context().linked().statements().stream()
                .filter(statement -> ReplayOrder.writes(statement)
                        || statement.named().head().verb() == Verb.TRUNCATE)
                .forEach(write -> written.addAll(ReplayOrder.subjects(write)));
    }

    /** Base tables are loaded only when something that is built reads them. */
    Map<String, TableVerdict> run(List<RehearsalResult.Table> tables) throws SQLException {
        tables.forEach(table -> rehearsed.put(table.name(), table));
        for (ObjectVersion object : project.context().timetable().deployOrder()) {
            RehearsalResult.Table table = rehearsed.get(object.title());
            if (object.kind() != null && table != null && isComputed(object)) {
                verdicts.put(object.title(), tryOut(object, table));
            }
        }
        return verdicts;
    }

    /** Whether a query alone gives its rows. */
    private boolean isComputed(ObjectVersion object) {
        ObjectVersion twin = onDuckDb.get(object.title());
        Definition definition =
                twin == null ? null : reference.project().object(twin).definition();
        LinkedProject linked = project.context().linked();
        List<Reference> reads = linked.creation(object).reads();
        boolean keepsItsRows =
                !filled.contains(object.title()) && !written.contains(object.creation()) && object.previous() == null;
        boolean inputsStay = reads.stream()
                .map(Reference::source)
                .filter(Objects::nonNull)
                .allMatch(input -> linked.last(input) != null && !written.contains(input.creation()));
        return object.kind() != RelationKind.TABLE
                || (definition != null && definition.query() != null && !reads.isEmpty() && keepsItsRows && inputsStay);
    }

    private TableVerdict tryOut(ObjectVersion object, RehearsalResult.Table table) throws SQLException {
        ObjectVersion twin = onDuckDb.get(object.title());
        Definition definition = project.object(object).definition();
        if (twin == null || table.rows() == null || table.error() != null) {
            return skipped("DuckDB did not build it");
        } else if (table.rows() > MOST_ROWS) {
            return skipped("it has more than " + MOST_ROWS + " rows");
        } else if (definition == null
                || definition.query() == null
                || project.creation(object).outcome().isFailure()) {
            return skipped("it has no translation for " + target.title());
        }
        String lacking = provideInputs(object);
        if (lacking != null || !isInside(object.id())) {
            return skipped(
                    lacking == null
                            ? "it cannot be moved into the scratch schema"
                            : "it needs " + lacking + ", which is not in the scratch schema");
        }
        List<String> warnings = Stream.of(
                        project.creation(object), reference.project().creation(twin))
                .flatMap(statement -> statement.findings().stream())
                .filter(found -> found.code() instanceof QueryCode && found.level() == Level.WARNING)
                .map(found -> found.code().entry().id())
                .distinct()
                .sorted()
                .toList();
        TableRows wanted = reference.read(twin.id());
        try {
            attempted.add(object.id());
            // No timer, since nothing here should refresh by itself.
            Definition.Refresh once = new Definition.Refresh(
                    null,
                    0,
                    definition.refresh().cluster(),
                    definition.refresh().mode(),
                    true);
            for (Node statement : target.ddl()
                    .deploy(definition.withMode(Definition.Mode.FAIL).withOptions(definition.storage(), once))) {
                schema.execute(statement);
            }
            return compare(
                    object, twin, wanted, schema.read(parts(object.id()), wanted.families(), MOST_ROWS + 1), warnings);
        } catch (Refusal e) {
            return failed(e, warnings);
        }
    }

    private TableVerdict compare(
            ObjectVersion object, ObjectVersion twin, TableRows wanted, TableRows got, List<String> warnings) {
        List<String> clocks = reference.project().object(twin).shape().clockColumns();
        Set<Integer> leftOut = IntStream.range(0, wanted.names().size())
                .filter(at -> clocks.stream().anyMatch(wanted.names().get(at)::equalsIgnoreCase))
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
        String difference = wanted.difference(got, leftOut, SIDES).orElse(null);
        if (difference == null) {
            present.add(object.id());
            return new TableVerdict(
                    Kind.AGREES, leftOut.isEmpty() ? "" : "without the clock in " + names(wanted, leftOut), warnings);
        }
        for (Reference read : project.context().linked().creation(object).reads()) {
            TableVerdict view = verdicts.get(read.name().text());
            if (read.source() != null
                    && project.object(read.source()).shape().inlinedQuery() != null
                    && view != null
                    && view.kind() != Kind.AGREES) {
                return new TableVerdict(
                        Kind.NOT_COMPARED,
                        "it holds the query of " + read.name().text() + ", which does not agree",
                        warnings);
            }
        }
        List<TableRows> reruns = reference.reruns(twin);
        Set<Integer> unsettled = new TreeSet<>();
        reruns.stream()
                .filter(rerun -> rerun.rows().size() == wanted.rows().size())
                .forEach(rerun -> unsettled.addAll(wanted.differingColumns(rerun)));
        unsettled.removeAll(leftOut);
        leftOut.addAll(unsettled);
        boolean restIsSettled = reruns.stream()
                .allMatch(rerun -> wanted.difference(rerun, leftOut, SIDES).isEmpty());
        difference = wanted.difference(got, leftOut, SIDES).orElse(null);
        if (difference == null) {
            return new TableVerdict(
                    Kind.UNSETTLED,
                    "row order or chance decides " + names(wanted, unsettled) + "; the rest agrees",
                    warnings);
        } else if (!restIsSettled
                || project.creation(object).findings().stream()
                        .anyMatch(found -> found.code() == QueryCode.ROW_ORDER)) {
            return new TableVerdict(Kind.UNSETTLED, "row order or chance decides its rows", warnings);
        }
        return new TableVerdict(Kind.DIFFERS, difference, warnings);
    }

    private static String names(TableRows table, Set<Integer> positions) {
        return Texts.firstFew(positions.stream().map(table.names()::get).toList());
    }

    private static TableVerdict failed(Refusal refusal, List<String> warnings) {
        return new TableVerdict(
                Kind.FAILED, refusal.reason().lines().findFirst().orElse(""), warnings);
    }

    private static TableVerdict skipped(String why) {
        return new TableVerdict(Kind.NOT_COMPARED, why, List.of());
    }

    /** Puts all that an object reads or calls into the schema. Returns the name of one that is not there. */
    private @Nullable String provideInputs(ObjectVersion object) throws SQLException {
        Linked creation = project.context().linked().creation(object);
        for (Reference call : creation.calls()) {
            if (!present.contains(call.name()) && !create(call)) {
                return call.name().text();
            }
        }
        for (Reference read : creation.reads()) {
            if (!present.contains(read.name()) && !copy(read)) {
                return read.name().text();
            }
        }
        return null;
    }

    private boolean create(Reference function) throws SQLException {
        ObjectVersion source = function.source();
        if (source == null
                || !isInside(function.name())
                || project.object(source).deploySql().isEmpty()
                || provideInputs(source) != null) {
            return false;
        }
        try {
            schema.execute(project.object(source).deploySql().strip().replaceFirst(";$", ""));
            present.add(function.name());
            return true;
        } catch (Refusal e) {
            verdicts.put(function.name().text(), new TableVerdict(Kind.FAILED, e.reason(), List.of()));
            return false;
        }
    }

    /** Makes a plain table with DuckDB's rows, and checks that they arrived unchanged. */
    private boolean copy(Reference read) throws SQLException {
        ObjectId id = read.name();
        TableVerdict earlier = verdicts.get(id.text());
        if (!isInside(id) || !reference.isWithin(id, MOST_ROWS)) {
            return false;
        }
        ObjectName name = project.context().naming().of(id);
        List<InsertStatements.Destination> columns = new ArrayList<>();
        for (Field field : reference.fields(id)) {
            boolean zoned = project.context().settings().zonedTimestamps()
                    && field.type().is(Type.Kind.NTZ);
            columns.add(new InsertStatements.Destination(
                    field.key(),
                    field.type(),
                    target.queries().types().apply(zoned ? Type.of(Type.Kind.LTZ) : field.type())));
        }
        List<ColumnSpec> specs = columns.stream()
                .map(column -> ColumnSpec.typed(Ident.of(column.name()), TypeName.of(column.spelled())))
                .toList();
        try {
            if (attempted.remove(id) && read.source() != null && read.source().kind() != null) {
                for (Node statement : target.ddl().drop(read.source().kind(), name, true)) {
                    schema.execute(statement);
                }
            }
            for (Node statement : target.ddl()
                    .deploy(Definition.unknown(RelationKind.TABLE, name).withColumns(specs, Columns.UNKNOWN))) {
                schema.execute(statement);
            }
            for (String insert :
                    InsertStatements.of(schema.dialect(), schema.quoted(parts(id)), columns, reference.values(id))) {
                schema.execute(insert);
            }
            if (earlier == null) {
                TableRows wanted = reference.read(id);
                Optional<String> difference =
                        wanted.difference(schema.read(parts(id), wanted.families(), MOST_ROWS + 1), Set.of(), SIDES);
                verdicts.put(
                        id.text(),
                        new TableVerdict(
                                difference.isEmpty() ? Kind.LOADED : Kind.DIFFERS, difference.orElse(""), List.of()));
            }
            return present.add(id);
        } catch (Refusal e) {
            verdicts.putIfAbsent(id.text(), failed(e, List.of()));
            return false;
        }
    }

    private boolean isInside(ObjectId id) {
        return schema.holds(parts(id));
    }

    private List<String> parts(ObjectId id) {
        return project.context().naming().parts(id);
    }
}
