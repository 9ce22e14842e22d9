package io.dtmigrate.emit.move;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.SampleTables;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Placeholders;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.MoveCode;
import io.dtmigrate.emit.move.NeededTables.Needed;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.settings.MoveSettings;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.MoveDialect;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides how each needed table is moved, and reports what is left to the user. */
final class MovePlanner {
    private final TranslatedProject project;
    private final MoveSettings settings;
    private final List<Finding> findings;
    private final Set<String> folders = new HashSet<>();
    /** Those that the target gets, by their table. */
    private final Map<ObjectId, List<ObjectVersion>> streams = new HashMap<>();

    private MovePlanner(TranslatedProject project, List<Finding> findings) {
        this.project = project;
        this.findings = findings;
        settings = project.context().settings().move();
        for (ObjectVersion object : project.context().timetable().deployOrder()) {
            if (object.creation().head().type() == ObjectType.STREAM
                    && project.object(object).isDeployable()) {
                project.context()
                        .linked()
                        .creation(object)
                        .reads()
                        .forEach(read -> streams.computeIfAbsent(read.name(), table -> new ArrayList<>())
                                .add(object));
            }
        }
    }

    /** The outside tables and then the others, each by name. Adds to the findings. */
    static List<MovedTable> plan(TranslatedProject project, List<Finding> findings) {
        return new MovePlanner(project, findings).plan();
    }

    /** The place of a finding that is about no table. */
    static Location start(TranslatedProject project) {
        return project.statements().isEmpty()
                ? new Location(SourceFile.of("dtmigrate.yml", ""), 1, 1, 0)
                : project.statements().get(0).named().location();
    }

    private List<MovedTable> plan() {
        List<Needed> needed = settings.tables().isEmpty()
                ? NeededTables.ofPipeline(project)
                : NeededTables.chosen(
                        project,
                        settings.tables(),
                        choice -> refuse(
                                choice,
                                "move-tables: " + choice.selector() + " matches nothing in the project",
                                "Give a Snowflake name as NAME, NAME+ or SCHEMA.*"));
        if (needed.isEmpty() && settings.tables().isEmpty()) {
            findings.add(MoveCode.NOT_MOVED.at(
                    start(project),
                    "no dynamic table or job reads a table whose rows must move, so move/ is not written",
                    "To move other tables, list them under move-tables in dtmigrate.yml."));
        }
        List<MovedTable> tables =
                needed.stream().filter(this::canMove).map(this::describe).collect(Collectors.toList());
        // A table's own entry beats its schema's, wherever it stands.
        settings.watermarks().stream()
                .sorted(Comparator.comparing(entry -> !isForMany(entry)))
                .forEach(entry -> mark(tables, entry));
        // Deploy cannot create a table from an outside one before load.sql has created that.
        tables.sort(Comparator.comparing(MovedTable::deployed));
        return List.copyOf(tables);
    }

    private boolean canMove(Needed table) {
        TranslatedObject object = table.object();
        List<String> placeholders = Placeholders.inName(table.id().text());
        String cause;
        if (!placeholders.isEmpty()) {
            cause = "its name waits for a value of " + Texts.firstFew(placeholders);
        } else if (object == null || object.isDeployable()) {
            return true;
        } else {
            cause = object.created().isFailure()
                    ? "its definition has no translation"
                    : "it is blocked by " + Texts.firstFew(object.blockedBy());
        }
        findings.add(MoveCode.NOT_MOVED.at(
                table.place(),
                "the rows of " + table.id().text() + " are not moved: " + cause,
                placeholders.isEmpty() ? "Settle that, and translate again." : "Give it with --var."));
        return false;
    }

    private MovedTable describe(Needed table) {
        TranslatedObject object = table.object();
        Definition definition = object == null ? null : object.definition();
        List<MovedColumn> columns = columns(table, definition);
        List<Finding> warnings = new ArrayList<>();
        typeWarning(table, columns).ifPresent(warnings::add);
        boolean hasNoRetention =
                definition != null && Objects.equals(definition.storage().retentionDays(), 0);
        if (hasNoRetention) {
            warnings.add(MoveCode.MOVE_DIFFERS.at(
                    table.place(),
                    table.id().text() + " keeps no history, so it is unloaded as it is when its turn comes",
                    "Stop its writers meanwhile, or give it a day of retention."));
        }
        for (ColumnSpec column : specs(definition)) {
            if (column.identityStart() != null && moves().numbersRows()) {
                warnings.add(MoveCode.MOVE_DIFFERS.at(
                        table.place(),
                        table.id().text() + " keeps its values of "
                                + column.name().key() + ", and the target's numbering does not know of them",
                        "Before rows are added there, start the numbering above the greatest value."));
            }
        }
        for (ObjectVersion stream : streams.getOrDefault(table.id(), List.of())) {
            warnings.add(MoveCode.MOVE_DIFFERS.at(
                    stream.creation().location(),
                    "the stream " + stream.title() + " will show all rows loaded into "
                            + table.id().text() + " as new, and not those that are waiting in it on Snowflake",
                    "Let its readers on Snowflake empty it before the last unload. After the last load, drop the stream"
                            + " and deploy again, before any job reads it."));
        }
        findings.addAll(warnings);
        return new MovedTable(
                table.id(),
                project.context().naming().of(table.id()),
                Texts.unique(folderName(table.id()), "_", folders::add),
                columns,
                null,
                object != null && (object.overridden() || !object.deploySql().isEmpty()),
                // A share has no history, the sample never changes, and an outside table's is in its catalog.
                !hasNoRetention
                        && !table.id().isTpchSample()
                        && (object == null || !object.version().outside()),
                warnings.stream()
                        .map(warning -> warning.code().entry().id() + ": " + warning.message())
                        .toList());
    }

    private static List<ColumnSpec> specs(@Nullable Definition definition) {
        if (definition == null) {
            return List.of();
        }
        return definition.columns().isEmpty() ? definition.origin().clonedColumns() : definition.columns();
    }

    private MoveDialect moves() {
        return project.context().target().ddl().moves();
    }

    /** Those that hold values: the target computes a virtual column itself. */
    private static List<MovedColumn> columns(Needed table, @Nullable Definition definition) {
        Columns known = table.object() != null
                ? table.object().shape().columns()
                : table.id().isTpchSample() ? SampleTables.tpch(table.id().object()) : null;
        if (known == null || known.open() || known.keys().contains("")) {
            return List.of();
        }
        Set<String> computed = specs(definition).stream()
                .filter(column -> column.computed() != null)
                .map(column -> column.name().key())
                .collect(Collectors.toSet());
        Set<String> fields =
                new HashSet<>(List.of(MovedTable.ROWS, MovedTable.FORMAT, MovedTable.SINCE, MovedTable.OLDER));
        List<MovedColumn> columns = new ArrayList<>();
        for (Field field : known.fields()) {
            if (!computed.contains(field.key())) {
                columns.add(
                        new MovedColumn(field.key(), Texts.unique(plain(field.key()), "_", fields::add), field.type()));
            }
        }
        return columns;
    }

    private static Optional<Finding> typeWarning(Needed table, List<MovedColumn> columns) {
        String name = table.id().text();
        if (columns.isEmpty()) {
            return Optional.of(MoveCode.TYPES_UNKNOWN.at(
                    table.place(),
                    "the columns of " + name + " are not known, so it is unloaded as it is: JSON arrives as text,"
                            + " timestamps to the millisecond, and a zoned one fails",
                    "Add its CREATE TABLE with columns to the input. dtmigrate extract fetches it."));
        }
        List<String> doubtful = columns.stream()
                .filter(column -> !column.survives())
                .map(MovedColumn::key)
                .toList();
        return doubtful.isEmpty()
                ? Optional.empty()
                : Optional.of(MoveCode.TYPES_UNKNOWN.at(
                        table.place(),
                        "in " + name + ", " + Texts.firstFew(doubtful)
                                + " can arrive changed: the type is not known, or has no exact form in the files",
                        "Declare the type in the table's CREATE, or check the values after the load."));
    }

    private void mark(List<MovedTable> tables, MoveSettings.Watermark entry) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        tables.forEach(table -> names.put(table.id().text(), List.of()));
        Set<String> chosen = NeededTables.matching(entry.tables(), names);
        String subject = "move-watermarks: " + entry.tables().selector();
        if (chosen.isEmpty()) {
            // With move-tables, one list of watermarks serves every wave.
            if (settings.tables().isEmpty() || !existsElsewhere(entry)) {
                refuse(entry.tables(), subject + " matches no table that is moved", "Give its Snowflake name.");
            }
            return;
        }
        boolean used = false;
        for (int at = 0; at < tables.size(); at++) {
            MovedTable table = tables.get(at);
            Optional<MovedColumn> column = table.columns().stream()
                    .filter(each -> each.key().equals(entry.column()) && each.canBeWatermark())
                    .findFirst();
            if (chosen.contains(table.id().text()) && column.isPresent()) {
                tables.set(at, table.with(column.get()));
                used = true;
            }
        }
        if (!used) {
            refuse(
                    entry.tables(),
                    subject + " has no column " + entry.column() + " that is an exact number, a date or a timestamp",
                    "Name such a column. The table's CREATE TABLE must be in the input.");
        }
    }

    private boolean existsElsewhere(MoveSettings.Watermark entry) {
        return !NeededTables.chosen(project, List.of(entry.tables()), unmatched -> {})
                .isEmpty();
    }

    private static boolean isForMany(MoveSettings.Watermark entry) {
        return entry.tables().selector().endsWith("*");
    }

    private void refuse(MoveSettings.Choice choice, String message, String hint) {
        findings.add(MoveCode.MOVE_SETTING.at(choice.place() == null ? start(project) : choice.place(), message, hint));
    }

    private static String folderName(ObjectId id) {
        return id.knownParts().stream().map(MovePlanner::plain).collect(Collectors.joining("."));
    }

    /** It starts with a letter: Spark passes over a folder that starts with an underscore. */
    private static String plain(String key) {
        return Naming.plain(key).replaceAll("\\W", "_").replaceFirst("^(?![a-z])", "x");
    }
}
