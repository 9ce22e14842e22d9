package io.dtmigrate.targets;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.support.Loops;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the targets share: clauses that they spell alike, and the answers for a statement that one lacks. */
public final class Forms {
    private Forms() {}

    /** {@code CREATE [OR REPLACE] kind [IF NOT EXISTS] name}. */
    public static Form create(Definition definition, String kind) {
        return create(definition.mode(), kind, definition.name());
    }

    public static Form create(Definition.Mode mode, String kind, Node name) {
        return Form.of(
                "CREATE $1 $2 $3 $4",
                mode == Definition.Mode.REPLACE ? "OR REPLACE" : null,
                kind,
                mode == Definition.Mode.KEEP ? "IF NOT EXISTS" : null,
                name);
    }

    public static Form drop(String kind, ObjectName name, boolean ifExists) {
        return Form.of("DROP $1 $2 $3", kind, ifExists ? "IF EXISTS" : null, name);
    }

    public static @Nullable Form comment(@Nullable String text) {
        return text == null ? null : Form.of("COMMENT $1", Expr.Literal.of(text));
    }

    /** The columns in parentheses, or null if there are none. */
    public static @Nullable Form columns(List<ColumnSpec> columns, Function<ColumnSpec, Form> spelling) {
        List<Form> spelled = Loops.map(columns, column -> spelling.apply(column).at(column.src()));
        return spelled.isEmpty() ? null : Form.of("($1)", spelled);
    }

    /** A column in full. {@code identity} is the target's clause for one that numbers its rows from {@code $1}. */
    public static Form column(ColumnSpec column, String identity) {
        Long start = column.identityStart();
        return Form.of(
                "$1 $2 $3 $4 $5 $6 $7",
                column.name(),
                start == null ? column.type() : "BIGINT",
                column.notNull() ? "NOT NULL" : null,
                start == null ? null : Form.of(identity, start),
                column.computed() == null ? null : Form.of("GENERATED ALWAYS AS ($1)", column.computed()),
                prefixed("DEFAULT", column.fallback()),
                comment(column.comment()));
    }

    public static Form view(Definition definition) {
        Form columns = columns(definition.columns(), Forms::namedColumn);
        return Form.of(
                "$1 $2 $3 AS $4",
                create(definition, "VIEW"),
                columns,
                comment(definition.comment()),
                definition.query());
    }

    /** {@code CREATE FUNCTION f(a INT) RETURNS INT RETURN body}. */
    public static Form function(FunctionSpec spec) {
        return Form.of(
                "$1($2)\n  RETURNS $3\n  $4\nRETURN $5",
                create(spec.mode(), "FUNCTION", spec.name()),
                typed(spec.parameters()),
                spec.result() == null ? Form.of("TABLE ($1)", typed(spec.columns())) : spec.result(),
                comment(spec.comment()),
                spec.body());
    }

    public static List<Form> typed(List<ColumnSpec> columns) {
        return columns.stream()
                .map(column -> Form.of("$1 $2", column.name(), column.type()))
                .toList();
    }

    /** A column's name and comment, with no type. */
    public static Form namedColumn(ColumnSpec column) {
        return Form.of("$1 $2", column.name(), comment(column.comment()));
    }

    public static @Nullable Form prefixed(String words, @Nullable Node node) {
        return node == null ? null : Form.of("$1 $2", words, node);
    }

    /** How many there are of the largest unit that divides an interval of whole minutes. */
    public static long count(Duration interval) {
        return switch (unit(interval)) {
            case "DAY" -> interval.toDays();
            case "HOUR" -> interval.toHours();
            default -> interval.toMinutes();
        };
    }

    public static String unit(Duration interval) {
        return interval.toMinutesPart() != 0 ? "MINUTE" : interval.toHoursPart() != 0 ? "HOUR" : "DAY";
    }

    /** Conditions joined by AND. */
    public static Form all(List<Form> tests) {
        return tests.stream()
                .reduce((left, right) -> Form.of("$1 AND $2", left, right))
                .orElseThrow();
    }

    /** A name as the target stores it, for use in a string. */
    public static String lowerCase(ObjectName name, String separator) {
        return name.parts().stream()
                .map(part -> part.text().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(separator));
    }

    public static void loadDiffers(Reporter reporter, String message, String hint) {
        reporter.report(NeighbourCode.LOAD_DIFFERS, Src.NONE, message, hint);
    }

    /** Warns of a load that keeps no list of its files. */
    public static void mayLoadTwice(Reporter reporter) {
        loadDiffers(
                reporter,
                "Snowflake skips the files that it has loaded before, and this may load them again",
                "Run it once for each set of files.");
    }

    /** No statements, after an error that says what the target lacks. */
    public static List<Node> none(Reporter reporter, String message) {
        reporter.report(StatementCode.NO_EQUIVALENT, Src.NONE, message, Lowering.BY_HAND);
        return List.of();
    }

    /** No statements, after a note that says why none is needed. */
    public static List<Node> needless(Reporter reporter, String message) {
        reporter.report(StatementCode.OPTION_DROPPED, Src.NONE, message, "");
        return List.of();
    }

    /** No statements, after an error that a target has no form for something. */
    public static List<Node> unknown(Reporter reporter, String what) {
        reporter.report(
                StatementCode.NO_EQUIVALENT,
                Src.NONE,
                what + " has no translation for this target",
                "Do this on the target by hand, if it is needed there.");
        return List.of();
    }
}
