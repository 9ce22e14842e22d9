package io.dtmigrate.targets.singdata;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.QueryTarget;
import io.dtmigrate.targets.StructuredSpelling;
import java.util.EnumSet;
import java.util.List;

/** Singdata's words, types and query features. */
final class SingdataQueries {
    /** The manual has no list of reserved words, so this has those that the vendor quotes and those that start a clause. */
    static final Dialect DIALECT = new Dialect('`', Dialect.words("""
            ALL AND ANTI ANY AS ASOF BETWEEN BY CASE CAST CHECK COLUMN CONSTRAINT CREATE CROSS CURRENT_DATE
            CURRENT_TIMESTAMP DISTINCT DIV ELSE END EXCEPT EXISTS FALSE FOR FOREIGN FROM FULL GRANT GROUP HAVING ILIKE IN
            INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT MATCH_RECOGNIZE MINUS NATURAL NOT NULL OFFSET ON
            OR ORDER OUTER OVER PARTITION PIVOT PRECISION PRIMARY QUALIFY REGEXP RIGHT RLIKE SAMPLE SELECT SEMI SET TABLE
            TABLESAMPLE THEN TIMESTAMP TO TRUE TRY_CAST UNION UNIQUE UNPIVOT USER USING VALUES WHEN WHERE WINDOW WITH
            """), true);

    static final QueryTarget TARGET = new QueryTarget(
            List.of("singdata"),
            "Singdata",
            EnumSet.of(
                    Feature.LIKE_ANY,
                    Feature.BACKSLASH_IN_LIKE,
                    Feature.QUALIFY,
                    Feature.TIME_TRAVEL,
                    Feature.CHANGE_TYPE,
                    Feature.CALLS_NEED_SCHEMA,
                    Feature.JOIN_KEYS_FIRST,
                    Feature.INSERT_OVERWRITE),
            SingdataQueries::spell);

    private SingdataQueries() {}

    private static String spell(Type type) {
        return switch (type.kind()) {
            case INTEGER -> "BIGINT";
            case NUMBER -> "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
            case FLOAT -> "DOUBLE";
            case BOOLEAN, BINARY, DATE -> type.kind().name();
            case NTZ -> "TIMESTAMP_NTZ";
            case LTZ, TZ -> "TIMESTAMP";
            case VARIANT, OBJECT, ARRAY -> type.element() == null ? "JSON" : "ARRAY<" + spell(type.element()) + ">";
            case MAP, STRUCT -> StructuredSpelling.inAngles(type, SingdataQueries::spell, DIALECT);
            case VECTOR -> "VECTOR(" + StructuredSpelling.vectorElement(type) + ", " + type.precision() + ")";
            case TEXT, TIME, NULL, UNKNOWN, INTERVAL -> "STRING";
        };
    }
}
