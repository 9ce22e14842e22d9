package io.dtmigrate.rewrite;

/** The query features that a target can have. Rules test these, and never a target's name. */
public enum Feature {
    /** A type for a time of day. Without one, it is held as text. */
    TIME_TYPE,
    /** JSON keeps every digit of a decimal. Otherwise a number with a fraction is a DOUBLE. */
    JSON_DECIMALS,
    /** An array of plain values can be a key of a group, a sort or a join. */
    ARRAY_KEYS,
    /** A table function is joined like a table. Otherwise it is a LATERAL VIEW, which must end the FROM clause. */
    LATERAL_JOIN,

    QUALIFY,
    /** QUALIFY, but with no aggregate in it. It is not kept beside a grouping or DISTINCT, or if it holds a subquery. */
    PLAIN_QUALIFY,
    /** {@code table TIMESTAMP AS OF instant}. */
    TIME_TRAVEL,
    /** A stream has the column {@code __change_type}, in place of {@code METADATA$ACTION}. */
    CHANGE_TYPE,
    /** A call without a schema means a built-in function, and never one of the project's. */
    CALLS_NEED_SCHEMA,
    /** {@code LIKE ANY} and {@code LIKE ALL} over constants. */
    LIKE_ANY,
    /** Unlike Snowflake, it takes the backslash for LIKE's escape character where none is named. */
    BACKSLASH_IN_LIKE,
    /** Regular expressions are Java's. Otherwise they are RE2's, which is closer to POSIX. */
    JAVA_PATTERNS,
    /** Decimal arithmetic never drops places. But operands of up to 18 digits give at most 18, and can overflow. */
    FULL_SCALE,
    /** {@code x IN (SELECT ...)} can be NULL. So can {@code (a, b) IN (...)}, even where Snowflake gives FALSE. */
    NULL_FROM_SUBQUERY,
    /** An aggregate with both DISTINCT and OVER. */
    DISTINCT_WINDOWS,

    /** NULL sorts last in both directions. Otherwise it sorts as the smallest value. */
    NULLS_ALWAYS_LAST,
    /** {@code SELECT a + 1 AS b, b * 2} and {@code GROUP BY b} can read an alias, unless a column has its name. */
    ALIAS_REUSE,
    /** It spells a star's {@code EXCLUDE} as Snowflake does. Otherwise the word is {@code EXCEPT}. */
    STAR_EXCLUDE,
    /** Recursive CTEs, and column lists as in {@code WITH t(a, b) AS (...)}. */
    FULL_COMMON_TABLES,
    /** No limit on the rounds of a recursion. */
    DEEP_RECURSION,
    /** Lateral subqueries, and subqueries in a join's condition. */
    SUBQUERIES_IN_JOINS,
    /** A lateral subquery with aggregates can read outer columns in any clause, not only in WHERE. */
    CORRELATED_GROUPS,
    /** A subquery in a grouped select list can read a GROUP BY key. */
    CORRELATED_AFTER_GROUPING,
    /** A star lists the columns of USING first. */
    JOIN_KEYS_FIRST,
    /** ROLLUP, CUBE and GROUPING SETS beside other keys: {@code GROUP BY a, ROLLUP (b)}. */
    MIXED_GROUPING,
    /** ROLLUP and CUBE give a grand total row even when the input is empty. */
    TOTALS_OF_NO_ROWS,
    /** HAVING and ORDER BY can hold any expression that the select list could. */
    LATE_EXPRESSIONS,
    /** Unlike Snowflake, it computes the select list before HAVING, and so fails on groups that HAVING drops. */
    SELECT_BEFORE_HAVING,
    /** Its optimizer fails on a correlated subquery in a select list over a UNION ALL. */
    SUBQUERY_FAILS_OVER_UNION,
    /** A random call can stand in an aggregate or a join's ON, as in {@code SUM(RAND())}. Spark rejects both. */
    RANDOM_ANYWHERE,
    /** A function that takes a lambda can have a subquery among its other arguments. */
    SUBQUERY_BESIDE_LAMBDA,
    /** A table function in a subquery can read a column of the outer query. */
    CORRELATED_TABLE_FUNCTIONS,
    UNION_BY_NAME,
    /** A subquery in FROM with no alias. */
    UNNAMED_SUBQUERIES,
    /** Any character in a quoted name, also the quote itself. */
    QUOTE_IN_NAME,
    INSERT_OVERWRITE,
    /** {@code UPDATE ... FROM} and {@code DELETE ... USING}. */
    JOINED_WRITES,
    /** The word {@code DEFAULT} as a value, MERGE clauses in any order and number, and writes with no WHERE. */
    FULL_WRITES
}
