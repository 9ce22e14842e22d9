package io.dtmigrate.targets.sparksql;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.QueryTarget;
import io.dtmigrate.targets.StructuredSpelling;
import java.util.EnumSet;
import java.util.List;

/** The words, types and query features of Spark 4.1, which Databricks shares. */
public final class SparkSqlQueries {
    public static final Dialect DIALECT = new Dialect('`', Dialect.words("""
            ALL AND ANTI ANY AS AUTHORIZATION BETWEEN BOTH CASE CAST CHECK CLUSTER COLLATE COLLATION COLUMN CONSTRAINT CREATE
            CROSS CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DISTINCT DISTRIBUTE DIV ELSE END ESCAPE EXCEPT
            EXECUTE EXISTS FALSE FETCH FILTER FOR FOREIGN FROM FULL GRANT GROUP HAVING IN INNER INTERSECT INTERVAL INTO IS
            JOIN LATERAL LEADING LEFT LIKE LIMIT MINUS NATURAL NOT NULL OFFSET ON ONLY OR ORDER OUTER OVERLAPS PIVOT
            PRIMARY QUALIFY RECURSIVE REFERENCES RIGHT SELECT SEMI SESSION_USER SOME SORT TABLE THEN TO TRAILING TRUE UNION
            UNIQUE UNKNOWN UNPIVOT USER USING VALUES WHEN WHERE WINDOW WITH WITHIN
            """), true);

    private SparkSqlQueries() {}

    public static QueryTarget target(String title, String... rows) {
        return new QueryTarget(
                List.of(rows),
                title,
                EnumSet.of(
                        Feature.JSON_DECIMALS,
                        Feature.ARRAY_KEYS,
                        Feature.LATERAL_JOIN,
                        Feature.LIKE_ANY,
                        Feature.BACKSLASH_IN_LIKE,
                        Feature.JAVA_PATTERNS,
                        Feature.ALIAS_REUSE,
                        Feature.FULL_COMMON_TABLES,
                        Feature.SUBQUERIES_IN_JOINS,
                        Feature.MIXED_GROUPING,
                        Feature.QUOTE_IN_NAME,
                        Feature.UNNAMED_SUBQUERIES,
                        Feature.FULL_WRITES,
                        Feature.JOIN_KEYS_FIRST,
                        Feature.SELECT_BEFORE_HAVING,
                        Feature.SUBQUERY_FAILS_OVER_UNION,
                        Feature.INSERT_OVERWRITE),
                SparkSqlQueries::spell);
    }

    public static String spell(Type type) {
        return switch (type.kind()) {
            case INTEGER -> "BIGINT";
            case NUMBER -> "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
            case FLOAT -> "DOUBLE";
            case BOOLEAN, BINARY, DATE -> type.kind().name();
            case NTZ -> "TIMESTAMP_NTZ";
            case LTZ, TZ -> "TIMESTAMP_LTZ";
            case VARIANT, OBJECT, ARRAY -> type.element() == null ? "VARIANT" : "ARRAY<" + spell(type.element()) + ">";
            case MAP, STRUCT -> StructuredSpelling.inAngles(type, SparkSqlQueries::spell, DIALECT);
            case VECTOR -> "ARRAY<" + StructuredSpelling.vectorElement(type) + ">";
            case TEXT, TIME, NULL, UNKNOWN, INTERVAL -> "STRING";
        };
    }
}
