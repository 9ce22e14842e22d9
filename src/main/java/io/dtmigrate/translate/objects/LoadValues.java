package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadReader;
import io.dtmigrate.translate.StatementContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates the select list of a load: {@code $2}, {@code $1:name} and {@code METADATA$FILENAME}. Whatever only the target
 * can say becomes a typed parameter while the values are lowered, and is put in afterwards.
 */
final class LoadValues {
    private static final Pattern POSITION = Pattern.compile("\\$[1-9]\\d{0,2}");

    private final StatementContext context;
    private final LoadReader reader;
    private final Load.Files files;
    private final FileFormat.Kind kind;

    /** Whether the target finds the fields by their names, with the types that the files give them. */
    private final boolean hasNames;

    private final List<Field> fields = new ArrayList<>();
    private final List<Field> parameters = new ArrayList<>();
    private final Map<String, Node> arguments = new HashMap<>();
    private boolean namesFile;
    private boolean isNumbered;

    LoadValues(StatementContext context, LoadReader reader, Load.Files files, FileFormat.Kind kind, boolean byName) {
        this.context = context;
        this.reader = reader;
        this.files = files;
        this.kind = kind;
        hasNames = !kind.isText() || (byName && kind == FileFormat.Kind.CSV);
    }

    static List<ColumnSpec> specs(StatementContext context, List<Field> fields) {
        return fields.stream()
                .map(field -> ColumnSpec.typed(field.name(), context.cx.typeName(field.type())))
                .toList();
    }

    /** The types are those of the columns, one a value. */
    Load.Row row(List<Expr> written, List<Type> types) {
        Expr document = kind.isJson() ? Call.of("PARSE_JSON", position(Src.NONE, 1)) : null;
        List<Expr> bound = new ArrayList<>();
        for (Expr value : written) {
            bound.add(value(value, types.get(bound.size())));
        }
        if (kind == FileFormat.Kind.CSV && reader.declaresFields()) {
            typeLoneFields(bound, types);
        }
        StatementContext inner = context.over(
                context.tokens,
                Stream.concat(fields.stream(), parameters.stream()).toList());
        List<Node> values = new ArrayList<>();
        for (Expr value : bound) {
            Node lowered = lower(inner.cx, value, types.get(values.size()));
            values.add(inner.print(Form.replacing(written.get(values.size()), lowered)));
        }
        Node elements = document != null && kind == FileFormat.Kind.DOCUMENT
                ? inner.print(lower(inner.cx, Call.of("TO_ARRAY", document), Type.UNKNOWN))
                : null;
        context.absorb(inner, new Src(0, 0));
        reportReading();
        return new Load.Row(specs(context, fields), values, elements, namesFile, isNumbered);
    }

    /** A target that declares no fields also widens no value by itself. */
    private Node lower(Lowering cx, Expr value, Type column) {
        Expr prepared = cx.prepare(value);
        Expr converted = cx.convert(prepared, column);
        Expr lowered = cx.lower(converted);
        boolean widens = !reader.declaresFields()
                && converted == prepared
                && column.isNumeric()
                && !(value instanceof Expr.Column own
                        && arguments.get(own.name().key()) instanceof Expr.Cast);
        return Trees.up(widens ? cx.targetCast(lowered, column) : lowered, (original, rebuilt) -> {
            Node argument = rebuilt instanceof Expr.Column name
                    ? arguments.get(name.name().key())
                    : null;
            return argument == null ? rebuilt : Form.replacing(rebuilt, argument);
        });
    }

    private Expr value(Expr written, Type column) {
        Ident name = fieldName(written);
        if (name != null && !column.isUnknown() && (kind.isText() || !column.isJson())) {
            return column.isJson()
                    ? Call.of("PARSE_JSON", cast(Src.NONE, name, Type.TEXT))
                    : cast(written.src(), name, column);
        }
        Expr value = (Expr) bind(written);
        boolean parses = column.isJson() && kind == FileFormat.Kind.CSV && isPosition(written);
        return parses ? Call.of("PARSE_JSON", value) : value;
    }

    private Node bind(Node node) {
        if (node instanceof Expr.Star) {
            context.manual("a load cannot select *", "List the fields as $1, $2 and so on.");
        } else if (node instanceof Expr.Cast cast && cast.style() != Expr.Cast.Style.TRY_CAST) {
            Ident name = fieldName(cast.value());
            Type type = context.cx.analysis().declared(cast.type());
            if (name != null && !type.isJson() && !type.isUnknown()) {
                return cast(cast.src(), name, type);
            }
        } else if (node instanceof Expr.Path path && firstKey(path) != null) {
            // As JSON, a field of any type is what Snowflake makes of it.
            String key = String.valueOf(firstKey(path));
            Form struct = Form.of("NAMED_STRUCT($1, $2)", Literal.of(key), Ident.of(key));
            return new Expr.Path(path.src(), json(Src.NONE, struct), path.steps());
        } else if (node instanceof Expr.Column column) {
            return column.name().key().startsWith("METADATA$")
                    ? metadata(column)
                    : isPosition(column) ? field(column) : column;
        }
        return Trees.map(node, this::bind);
    }

    private static boolean isPosition(Expr value) {
        return value instanceof Expr.Column column
                && POSITION.matcher(column.name().key()).matches();
    }

    /** The {@code a} of {@code $1:a.b}, if the target finds fields by name. */
    private @Nullable String firstKey(Expr.Path path) {
        return hasNames
                        && isPosition(path.base())
                        && path.steps().get(0) instanceof Literal key
                        && key.kind() == Literal.Kind.STRING
                ? key.value()
                : null;
    }

    /** The field that a value is, as in {@code $1:a}. */
    private @Nullable Ident fieldName(Expr value) {
        String key = Trees.bare(value) instanceof Expr.Path path && path.steps().size() == 1 ? firstKey(path) : null;
        return key == null ? null : Ident.of(key);
    }

    private Expr field(Expr.Column column) {
        int position = Integer.parseInt(column.name().key().substring(1));
        Node record = reader.record();
        if (kind == FileFormat.Kind.CSV) {
            return position(column.src(), position);
        } else if (position > 1) {
            return refuse(column, "such a file has only the field $1", "Mend the statement, or its file format.");
        } else if (kind == FileFormat.Kind.LINES) {
            return Call.of(column.src(), "PARSE_JSON", List.of(position(Src.NONE, 1)));
        } else if (kind == FileFormat.Kind.DOCUMENT) {
            return parameter(column.src(), Load.ELEMENT, Type.VARIANT);
        }
        return record == null
                ? refuse(
                        column,
                        context.targetTitle() + " cannot read a whole row of such a file as one value",
                        "Name its fields, as in $1:id.")
                : json(column.src(), record);
    }

    /** Names a field of a text file, and declares every field up to it. */
    private Expr position(Src at, int position) {
        while (fields.size() < position) {
            fields.add(new Field(reader.field(fields.size() + 1).key(), Type.TEXT));
        }
        return new Expr.Column(at, List.of(reader.field(position)));
    }

    private Expr metadata(Expr.Column column) {
        String key = column.name().key();
        Src at = column.src();
        namesFile |= key.equals("METADATA$FILENAME") || key.equals("METADATA$FILE_LAST_MODIFIED");
        isNumbered |= key.equals("METADATA$FILE_ROW_NUMBER");
        Node path = reader.path(files);
        return switch (key) {
            case "METADATA$FILENAME" ->
                parameter(
                        at,
                        files.root().isEmpty() ? path : Form.of("CONCAT($1, $2)", Literal.of(files.root()), path),
                        Type.TEXT.orNull(false));
            case "METADATA$FILE_LAST_MODIFIED" ->
                Call.of(at, "TO_TIMESTAMP_NTZ", List.of(parameter(Src.NONE, reader.modified(), Type.BIGINT)));
            case "METADATA$FILE_ROW_NUMBER" -> parameter(at, reader.rowNumber(), Type.integer(9));
            case "METADATA$START_SCAN_TIME" -> Call.of(at, "CURRENT_TIMESTAMP", List.of());
            default ->
                refuse(
                        column,
                        "a load on " + context.targetTitle() + " has nothing like " + key,
                        "Leave that column out, or tell files apart by METADATA$FILENAME.");
        };
    }

    private Expr cast(Src at, Ident field, Type type) {
        Expr cast = context.cx.targetCast(Form.of("$1", field), type);
        if (type.is(Type.Kind.NTZ) && !kind.isText() && !context.settings().zonedTimestamps()) {
            // Snowflake gives an instant in such a file as the time in UTC. A cast would use the session's zone.
            Form inUtc = Form.of("CONVERT_TIMEZONE('UTC', CAST($1 AS TIMESTAMP))", field);
            cast = Form.of(
                    "IF(TYPEOF($1) IN ('timestamp', 'timestamp_ltz'), $2, $3)",
                    field,
                    context.cx.targetCast(inUtc, type),
                    cast);
        }
        return parameter(at, cast, type.orNull(true));
    }

    private Expr json(Src at, Node struct) {
        return parameter(at, Form.of("PARSE_JSON(TO_JSON($1))", struct), Type.VARIANT);
    }

    private Expr parameter(Src at, Node argument, Type type) {
        Ident name = Ident.of("argument$" + parameters.size());
        parameters.add(new Field(name.key(), type));
        arguments.put(name.key(), argument);
        return new Expr.Column(at, List.of(name));
    }

    private Expr refuse(Expr.Column column, String why, String hint) {
        context.reporter.report(StatementCode.NO_EQUIVALENT, column.src(), why, hint);
        return Literal.ofNull();
    }

    /** In {@code SELECT $1, $2::DATE}, a field that is used once is read as its final type, and not as text. */
    private void typeLoneFields(List<Expr> values, List<Type> types) {
        List<String> used = values.stream()
                .flatMap(value -> Trees.find(value, Expr.Column.class).stream())
                .map(column -> column.name().key())
                .toList();
        for (int i = 0; i < values.size(); i++) {
            Expr value = values.get(i);
            Type type = types.get(i);
            if (value instanceof Expr.Cast cast && cast.style() != Expr.Cast.Style.TRY_CAST) {
                type = context.cx.analysis().declared(cast.type());
                value = cast.value();
            }
            Field field = value instanceof Expr.Column column
                    ? Columns.of(fields).find(column.name().key())
                    : null;
            boolean readable =
                    type.isNumeric() || type.isTimestamp() || type.is(Type.Kind.DATE) || type.is(Type.Kind.BOOLEAN);
            if (field != null && readable && Collections.frequency(used, field.key()) == 1) {
                fields.set(fields.indexOf(field), new Field(field.key(), type.orNull(true)));
            }
        }
    }

    private void reportReading() {
        if (kind == FileFormat.Kind.LINES) {
            differs(
                    "each line of a file is parsed as one JSON value, so a value over several lines does not load",
                    "Write the files with one value a line.");
        } else if (kind == FileFormat.Kind.DOCUMENT) {
            differs(
                    "each file is parsed as one JSON value, so a file of several values does not load",
                    "Leave out STRIP_OUTER_ARRAY for files with one value a line.");
        } else if (hasNames) {
            differs(
                    "fields are cast by the target's rules, so rounding and the reading of times can differ, and a missing field is an error",
                    "Compare the rows of one file on both sides.");
        }
        if (isNumbered) {
            differs(
                    "rows are numbered from 1 as they are read, which may not be their order in a large file",
                    "Do not rely on that order.");
        }
    }

    private void differs(String message, String hint) {
        context.report(NeighbourCode.LOAD_DIFFERS, message, hint);
    }
}
