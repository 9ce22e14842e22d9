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

    @Override
    public Node map(Mapper m) {
        return new Unsupported(src, what, m.all(inputs));
    }
}
