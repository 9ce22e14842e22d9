package io.dtmigrate.engine.differential;

import java.util.List;
import java.util.Map;

/**
 * The expressions and values that projects are made of. A hole in angle brackets is a column of that kind, a number
 * {@code n}, a string {@code s}, a date part {@code unit}, a sort direction {@code dir} or the unique column {@code id}.
 * None fails on Snowflake, and none leaves its value to the order of rows.
 */
final class Patterns {
    static final Map<String, List<String>> CONSTANTS = Map.of(
            "n", split("2; 3; 5; 7; 12"),
            "s", split("'open'; 'EMEA'; 'n/a'; 'won''t fix'; 'Zürich'; ''; '東京'"),
            "unit", split("hour; day; week; month; quarter; year"),
            "dir", split("ASC; DESC; DESC NULLS LAST; NULLS FIRST"));

    static final Map<String, List<String>> SCALARS = Map.of("num", split("""
            <num>; COALESCE(<num>, 0); <num> * <n>; <num> - <num>; <num> / <n>; MOD(<num>, <n>); ABS(<num>)
            ROUND(<num> * <n> / NULLIF(<key>, 0), 2); DIV0(<num>, <key> - 2); FLOOR(<num>); CEIL(<num>); ROUND(<num>)
            TRUNC(<num>, 1); SIGN(<num>); <num>::INT; CAST(<num> AS NUMBER(18, 1)); GREATEST(<num>, <num>)
            IFF(<num> > <n>, <num>, 0); ZEROIFNULL(<num>) - NVL(<num>, <n>); NVL2(<text>, <num>, <key>)
            DATEDIFF(<unit>, <time>, <time>); DAYOFWEEK(<time>); WEEKISO(<time>); YEAR(<time>); DAYOFYEAR(<time>)
            <time>::DATE - <time>::DATE; LENGTH(<text>); CHARINDEX('i', <text>); DECODE(<text>, <s>, 1, NULL, 2, 3)
            <json>:metrics.total::NUMBER(12, 2); <json>:geo:lat::FLOAT; ARRAY_SIZE(<json>:items)
            """), "text", split("""
            <text>; UPPER(TRIM(<text>)); LOWER(<text>); <text> || '-' || TO_VARCHAR(<key>); CONCAT(<text>, <s>)
            CONCAT_WS('/', <text>, <text>); LEFT(<text>, <n>); RIGHT(<text>, 2); SUBSTR(<text>, 2, <n>)
            LPAD(<text>, <n>, '*'); REVERSE(<text>); REPLACE(<text>, 'e', 'é'); SPLIT_PART(<text>, '/', -1)
            NULLIF(<text>, <s>); LEAST(<text>, <text>); MD5(<text>); REGEXP_REPLACE(<text>, '[^A-Za-z0-9]', '')
            REGEXP_SUBSTR(<text>, '[a-z]+'); TO_CHAR(<time>, 'YYYY-MM-DD HH24:MI'); DAYNAME(<time>); MONTHNAME(<time>)
            CASE WHEN <num> >= <n> THEN <s> WHEN <text> IN (<s>, <s>) THEN <s> WHEN <time> IS NULL THEN '?' END
            CASE <text> WHEN <s> THEN <s> ELSE <text> END; <json>:customer.name::STRING; <json>:tags[0]::VARCHAR
            """), "time", split("""
            <time>; DATE_TRUNC('<unit>', <time>); DATEADD(<unit>, -<n>, <time>); DATEADD(month, 1, <time>)
            ADD_MONTHS(<time>, <n>); LAST_DAY(<time>); <time>::DATE; <time> + INTERVAL '1 month'
            COALESCE(<time>, <time>); GREATEST(<time>, <time>); <json>:seen_at::TIMESTAMP_NTZ
            """));

    static final List<String> WINDOWS = split("""
            RANK() OVER (PARTITION BY <key> ORDER BY <num> <dir>); DENSE_RANK() OVER (ORDER BY <text> <dir>)
            NTILE(<n>) OVER (ORDER BY <time> <dir>, <id>); LAG(<num>) OVER (PARTITION BY <key> ORDER BY <time>, <id>)
            LEAD(<num>, 2, 0) OVER (ORDER BY <text> <dir>, <id>); SUM(<num>) OVER (ORDER BY <time> <dir>)
            LAST_VALUE(<num>) OVER (PARTITION BY <text> ORDER BY <time> <dir>, <id>)
            FIRST_VALUE(<num>) IGNORE NULLS OVER (PARTITION BY <key> ORDER BY <time> <dir>, <id>)
            SUM(<num>) OVER (PARTITION BY <key> ORDER BY <time>, <id> ROWS BETWEEN <n> PRECEDING AND CURRENT ROW)
            AVG(<num>) OVER (PARTITION BY <text>); COUNT(<text>) OVER (PARTITION BY <key>)
            """);

    static final List<String> AGGREGATES = split("""
            COUNT(*); COUNT(DISTINCT <text>); SUM(<num>); AVG(<num>); ROUND(AVG(<num>), 2); MIN(<num>); MEDIAN(<num>)
            COUNT_IF(<num> > <n>); SUM(CASE WHEN <text> = <s> THEN <num> ELSE 0 END); SUM(<num>) / COUNT(*)
            DATEDIFF(<unit>, MIN(<time>), MAX(<time>)); MAX(IFF(<text> <> <s>, <num>, NULL)); MAX_BY(<num>, <id>)
            """);

    static final List<String> TEXT_AGGREGATES =
            split("MAX(<text>); MIN(<text>); LISTAGG(<text>, ',') WITHIN GROUP (ORDER BY <id>)");

    static final List<String> FILTERS = split("""
            <key> IS NOT NULL; (<num> BETWEEN -<n> AND <n>000 OR <key> > 2); COALESCE(<text>, '?') NOT IN (<s>, <s>)
            (<text> ILIKE '%E%' OR <key> <> <n>); (<time> >= '2024-02-29' OR <key> < 5); <text> IS DISTINCT FROM <s>
            NOT EQUAL_NULL(<num>, <n>); (<text> RLIKE '[a-z]+' OR <key> IN (1, 2, 3, 4))
            """);

    /** {@code %1$s} is a source with the alias c, and {@code %2$s} is its key. */
    static final List<String> CORRELATED = split("""
            IFF(EXISTS (SELECT 1 FROM %1$s WHERE %2$s = <key>), <num>, 0); (SELECT COUNT(*) FROM %1$s WHERE %2$s = <key>)
            IFF(NOT EXISTS (SELECT 1 FROM %1$s WHERE %2$s = <key> AND %2$s > <n>), 1, 2)
            """);

    /** A source column: what it is to the patterns, its type, and the constants that it holds beside NULL. */
    record Source(String kind, String type, List<String> values) {}

    private static final List<String> KEYS = split("1; 2; 3; 4; 5; 6; 7; 8");
    private static final List<String> TEXTS =
            split("'open'; 'Open '; 'EMEA'; 'n/a'; 'won''t fix'; 'Zürich'; ''; '東京'; 'naïve/été'; 'a\\\\b'; '🙂 ok'");
    private static final List<String> JSON = split("""
            '{"metrics": {"total": 12.345}, "geo": {"lat": 47.25}, "tags": ["é", "b"], "items": [{"sku": "a", "qty": 2}]}'
            '{"customer": {"name": "Zoë"}, "seen_at": "2024-01-31 23:59:59", "items": [{"qty": 1}, {"sku": "ü"}]}'
            '{"metrics": {"total": null}, "customer": {"name": null}, "tags": [], "items": []}'
            '{"metrics": {"total": -7}, "seen_at": "2024-02-29", "tags": [3], "items": [null, {"sku": "東", "qty": 2.5}]}'
            """);

    static final List<Source> SOURCES = List.of(
            new Source("key", "NUMBER(38, 0)", KEYS),
            new Source("key", "BIGINT", KEYS),
            new Source("num", "NUMBER(12, 2)", split("0; 0.05; 2.5; -2.5; 3; 19.99; -0.45; 1234.56")),
            new Source("num", "INT", split("0; 1; 2; 3; -7; 12; 100")),
            new Source("num", "FLOAT", split("0; 0.5; -1.5; 2.25; 1024")),
            new Source("text", "VARCHAR(100)", TEXTS),
            new Source("text", "STRING", TEXTS),
            new Source("time", "TIMESTAMP_NTZ", split("""
                    '2024-01-31 23:59:59'; '2024-02-29 00:00:00'; '2023-02-28 12:30:00.25'; '2024-03-31 02:30:00'
                    '2023-12-31 23:00:00'; '2024-01-01 00:00:01'; '2024-04-30 08:00:00'
                    """)),
            new Source("time", "DATE", split("'2024-01-31'; '2024-02-29'; '2023-02-28'; '2024-12-30'; '2023-01-01'")),
            new Source("json", "VARIANT", JSON));

    private Patterns() {}

    private static List<String> split(String items) {
        return List.of(items.split("; |\n"));
    }
}
