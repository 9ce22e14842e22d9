package io.dtmigrate.ast;

import java.util.List;

/**
 * Valid Snowflake that the tree does not model. Lowering refuses it, so it never reaches the output.
 *
 * @param what its name in a message, such as {@code MATCH_RECOGNIZE}
 * @param inputs what it applies to, kept so that the tables it reads are known
 */
public record Unsupported(Src src, String what, List<Node> inputs) implements Expr, Relation, Query.Body {
    /** Names {@code FROM t CHANGES (INFORMATION => APPEND_ONLY)}, which a dynamic table with REFRESH USING can read. */
    public static final String APPENDED_ROWS = "CHANGES with APPEND_ONLY";

    public static final String OPEN_PIVOT = "a PIVOT on ANY or on a subquery";
    public static final String PIPED_RESULT = "reading a result that the pipe operator ->> passes on";
    public static final String ALL_BY_NAME = "ALL BY NAME in a MERGE";
    public static final String BIND_VARIABLE = "a bind variable";
    public static final String CHANGED_FIELDS = "a cast with RENAME FIELDS or ADD FIELDS";
    public static final String INTO_VARIABLES = "SELECT ... INTO";
    public static final String LOCKING = "FOR UPDATE";
    public static final String METHOD = "a call of a model's or class's method";
    public static final String MODEL_ALIAS = "WITH ... AS MODEL";
    public static final String NESTED_JOIN = "a join inside a join with no parentheses";
    public static final String QUALIFIED_KEY = "a table's name in the USING of this join";
    public static final String SIZED_INTERVAL = "an interval with a precision";
    public static final String SPREAD = "the spread operator **";
    public static final String STAGED_FILES = "reading files in a stage";
    public static final String TABLE_REFERENCE = "TABLE(...) as a value";
    public static final String TYPE_ARGUMENT = "a type as an argument";
    public static final String VARIABLE_FUNCTION = "a call of a function that a variable names";

    @Override
    public Node map(Mapper m) {
        return new Unsupported(src, what, m.all(inputs));
    }
}
