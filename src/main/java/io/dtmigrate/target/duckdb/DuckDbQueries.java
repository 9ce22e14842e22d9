package io.dtmigrate.target.duckdb;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.QueryTarget;
import java.util.EnumSet;

/** DuckDB's words, types and query features. */
final class DuckDbQueries {
    static final Dialect DIALECT = new Dialect('"', Dialect.words("""
            ALL ANALYSE ANALYZE AND ANTI ANY ARRAY AS ASC ASOF ASYMMETRIC AT AUTHORIZATION BINARY BOTH BY CASE CAST CHECK
            COLLATE COLLATION COLUMN COLUMNS CONCURRENTLY CONSTRAINT CREATE CROSS DEFAULT DEFERRABLE DESC DESCRIBE DISTINCT DO
            ELSE END EXCEPT FALSE FETCH FOR FOREIGN FREEZE FROM FULL GENERATED GLOB GROUP HAVING ILIKE IN INITIALLY INNER
            INTERSECT INTO IS ISNULL JOIN LAMBDA LATERAL LEADING LEFT LIKE LIMIT MAP NATURAL NOT NOTNULL NULL OFFSET ON ONLY
            OR ORDER OUTER OVERLAPS PIVOT PIVOT_LONGER PIVOT_WIDER PLACING POSITIONAL PRIMARY QUALIFY REFERENCES RETURNING
            RIGHT SELECT SEMI SHOW SIMILAR SOME STRUCT SUMMARIZE SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE TRY_CAST
            UNION UNIQUE UNPACK UNPIVOT USING VARIADIC VERBOSE WHEN WHERE WINDOW WITH
            """), false, false);

    static final QueryTarget TARGET = new QueryTarget(
            "duckdb",
            "DuckDB",
            EnumSet.of(
                    Feature.TIME_TYPE,
                    Feature.ARRAY_KEYS,
                    Feature.LATERAL_JOIN,
                    Feature.QUALIFY,
                    Feature.FULL_SCALE,
                    Feature.DISTINCT_WINDOWS,
                    Feature.NULLS_ALWAYS_LAST,
                    Feature.ALIAS_REUSE,
                    Feature.FULL_COMMON_TABLES,
                    Feature.SUBQUERIES_IN_JOINS,
                    Feature.MIXED_GROUPING,
                    Feature.QUOTE_IN_NAME,
                    Feature.UNNAMED_SUBQUERIES,
                    Feature.FULL_WRITES,
                    Feature.STAR_EXCLUDE,
                    Feature.TOTALS_OF_NO_ROWS,
                    Feature.LATE_EXPRESSIONS,
                    Feature.DEEP_RECURSION,
                    Feature.UNION_BY_NAME,
                    Feature.JOINED_WRITES),
            DuckDbQueries::spell);

    private DuckDbQueries() {}

    private static String spell(Type type) {
        return switch (type.kind()) {
            case INTEGER -> "BIGINT";
            case NUMBER -> "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
            case FLOAT -> "DOUBLE";
            case BOOLEAN, DATE, TIME, INTERVAL -> type.kind().name();
            case BINARY -> "BLOB";
            case NTZ -> "TIMESTAMP";
            case LTZ, TZ -> "TIMESTAMPTZ";
            case VARIANT, OBJECT, ARRAY -> type.element() == null ? "JSON" : spell(type.element()) + "[]";
            case TEXT, NULL, UNKNOWN -> "VARCHAR";
        };
    }
}
