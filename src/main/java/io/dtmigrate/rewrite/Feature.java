package io.dtmigrate.rewrite;

/** What a target's queries can do as Snowflake's do. Rules ask for these, and never for a target's name. */
public enum Feature {
    /** A type for a time of day. Without one, it is held as text. */
    TIME_TYPE,
    /** JSON keeps every digit of a decimal. Otherwise a number with a fraction is a DOUBLE. */
    JSON_DECIMALS,
    /** An array of plain values can be a key of a group, a sort or a join. */
    ARRAY_KEYS,
    /** A table function is joined like a table. Otherwise it is a lateral view, which no join can follow. */
    LATERAL_JOIN,

    QUALIFY,
    /** {@code table TIMESTAMP AS OF instant}. */
    TIME_TRAVEL,
    /** A stream tells each row's change in the column {@code __change_type}. */
    CHANGE_TYPE,
    /** A call without a schema means a built-in function, and never one of the project's. */
    CALLS_NEED_SCHEMA,
    /** {@code LIKE ANY} and {@code LIKE ALL} over constants. */
    LIKE_ANY,
    /** Unlike Snowflake, it takes the backslash for LIKE's escape character where none is named. */
    BACKSLASH_IN_LIKE,
    /** Regular expressions are Java's. Otherwise they are RE2's, which is closer to POSIX. */
    JAVA_PATTERNS,
    /** Sums and products keep their decimal places at any width. Below 19 digits, they never widen by themselves. */
    FULL_SCALE,
    /** IN with a subquery can give NULL as a value. Of rows, it then does even where another column differs. */
    NULL_FROM_SUBQUERY,
    /** An aggregate with both DISTINCT and OVER. */
    DISTINCT_WINDOWS,

    /** NULL sorts last in both directions. Otherwise it sorts as the smallest value. */
    NULLS_ALWAYS_LAST,
    /** A select alias later in its own list, and as a key of GROUP BY. A column of that name wins. */
    ALIAS_REUSE,
    /** It spells a star's {@code EXCLUDE} as Snowflake does. Otherwise the word is {@code EXCEPT}. */
    STAR_EXCLUDE,
    /** Recursive common tables, and column lists on any. */
    FULL_COMMON_TABLES,
    /** No limit on the rounds of a recursion. */
    DEEP_RECURSION,
    /** Lateral subqueries, and subqueries in a join's condition. */
    SUBQUERIES_IN_JOINS,
    /** A lateral subquery that groups can read its neighbours outside its WHERE too. */
    CORRELATED_GROUPS,
    /** A star lists the columns of USING first. */
    JOIN_KEYS_FIRST,
    /** ROLLUP, CUBE and GROUPING SETS beside other keys. */
    MIXED_GROUPING,
    /** ROLLUP and CUBE give a grand total even of no rows. */
    TOTALS_OF_NO_ROWS,
    /** HAVING and ORDER BY can hold any expression that the select list could. */
    LATE_EXPRESSIONS,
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
