package io.dtmigrate.cli;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dtmigrate.engine.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code rehearse --rows}. */
@Tag("engine")
class MadeUpRowsTest {
    private static final String TABLES = """
            CREATE TABLE s.people (id INT PRIMARY KEY, boss INT, name VARCHAR(12) NOT NULL, land CHAR(2), born DATE);
            CREATE TABLE s.sales (id INT, person INT, state TEXT, price NUMBER(7, 2), count INT, at TIMESTAMP_NTZ, day TEXT, code TEXT);
            CREATE TABLE s.events (body VARIANT, raw TEXT, tags ARRAY, seconds INT, seen TIMESTAMP_TZ, bytes BINARY, hour TIME);
            CREATE TABLE s.shapes (m MAP(VARCHAR, NUMBER(5, 2)), o OBJECT(city VARCHAR, since DATE), v VECTOR(FLOAT, 2));
            CREATE VIEW s.paid AS SELECT person AS buyer, price, at FROM s.sales WHERE state = 'PAID';
            """;

    @TempDir
    Path folder;

    private static Run ask(String project, String query, Object... more) {
        return Run.piping(
                project,
                Stream.concat(
                                Stream.of("rehearse", "-", "--rows", 80, "--format", "csv", "--query", query),
                                Stream.of(more))
                        .toArray());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH p AS (SELECT * FROM s.people WHERE land IN ('NO', 'SE')) SELECT 1 FROM p JOIN s.paid ON buyer = id WHERE price > 9000",
                "SELECT 1 FROM s.sales JOIN s.people USING (id) WHERE price BETWEEN 200.25 AND 200.75 AND YEAR(born) = 1961 AND name LIKE 'Mc%n'",
                "SELECT 1 FROM s.sales WHERE at > DATEADD(hour, -3, CURRENT_TIMESTAMP()) AND at < CURRENT_DATE() + 2",
                "SELECT VECTOR_L2_DISTANCE(v, [1, 2]::VECTOR(FLOAT, 2)) FROM s.shapes WHERE m['a'] >= 0 AND o:since IS NOT NULL",
                "SELECT 1 FROM s.people WHERE DATEDIFF(year, born, CURRENT_DATE) >= 90",
                "SELECT 1 FROM (SELECT CASE WHEN price > 5000 AND state = 'X' THEN 'big' ELSE 'small' END AS size FROM s.sales) WHERE size = 'big'",
                "SELECT person FROM s.sales GROUP BY person HAVING COUNT(*) > 5 AND person IS NOT NULL",
                "SELECT 1 FROM s.people p LEFT JOIN s.sales o ON o.person = p.id WHERE o.person IS NULL",
                "SELECT 1 FROM s.sales WHERE person NOT IN (SELECT boss FROM s.people)",
                "SELECT price / count, price / (count - id), LN(price) FROM s.sales WHERE 1 / count > 0",
                "SELECT (price / count * 100)::NUMBER(5, 2), code::NUMBER(2, 0), state::VARCHAR(3) FROM s.sales",
                "SELECT 1 FROM s.sales WHERE TO_DATE(day, 'DD/MON/YYYY') = '2021-05-04' AND SPLIT_PART(code, '-', 2)::INT = 712",
                "SELECT 1 FROM s.sales WHERE code RLIKE '[A-Z]{2}-[0-9]{4}' AND SUBSTR(day, 3, 2)::INT > 80",
                "SELECT code FROM s.sales WHERE NOT code RLIKE '[^ -~]'",
                "SELECT SPLIT_PART(a.code, '-', 1)::INT FROM s.sales a LEFT JOIN s.sales b ON SPLIT_PART(a.code, '-', 1) = b.code",
                "SELECT TO_DATE(count || '-' || person || '-01') AS month FROM s.sales",
                "SELECT l.value:qty::INT FROM s.events, LATERAL FLATTEN(input => body:cart.lines) l WHERE l.value:sku::TEXT = 'A-1' AND body:at::DATE < '2001-01-01'",
                "SELECT 1 FROM s.events e JOIN s.people p ON PARSE_JSON(raw):who::INT = p.id WHERE ARRAY_CONTAINS('new'::VARIANT, tags) AND TO_TIMESTAMP(seconds) > '2030-01-01'",
                "WITH RECURSIVE t AS (SELECT id, 0 AS depth FROM s.people WHERE boss IS NULL UNION ALL SELECT p.id, depth + 1 FROM s.people p JOIN t ON p.boss = t.id) SELECT 1 FROM t WHERE depth = 2",
                "SELECT SUM(o.amount) FROM lost.orders o JOIN s.people p ON p.id = o.who WHERE o.placed >= '2020-01-01' AND o.doc:kind = 'a' GROUP BY YEAR(o.placed)",
            })
    void aQueryGetsRows(String query) {
        Run run = Run.piping(
                TABLES + dynamic("s.result", "1 hour", query), "rehearse", "-", "--rows", 80, "--format", "json");
        JsonNode tables = Json.parse(run.out()).orElseThrow().get("tables");
        assertThat(run.code()).as(run.out()).isZero();
        assertThat(tables.valueStream().filter(table -> table.get("dynamic").asBoolean()))
                .singleElement()
                .satisfies(table -> assertThat(table.get("rows").asLong()).isPositive());
    }

    @Test
    void aFilterOnABranchsConstantIsMetInThatBranch() {
        String tables = IntStream.range(0, 12)
                .mapToObj("CREATE TABLE s.t%d (n INT);"::formatted)
                .collect(Collectors.joining());
        String union = IntStream.range(0, 12)
                .mapToObj(at -> "SELECT 'k%1$d' AS kind, n FROM s.t%1$d".formatted(at))
                .collect(Collectors.joining(" UNION ALL ", "CREATE VIEW s.every AS ", ";"));
        Run run = ask(
                tables + union,
                "SELECT COUNT(*) > 30 AS met FROM s.every WHERE n BETWEEN 7001 AND 7003 AND kind = 'k7'");
        assertThat(run.out()).isEqualTo("met\ntrue\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WHERE id NOT IN (SELECT buyer FROM s.paid)",
                "WHERE NOT EXISTS (SELECT 1 FROM s.paid WHERE buyer = p.id)",
                "LEFT JOIN s.paid ON buyer = id WHERE buyer IS NULL"
            })
    void anAntiJoinGetsItsShareOfRows(String antiJoin) {
        Run run = ask(
                TABLES,
                "SELECT COUNT(*) > 10 AS met FROM (SELECT * FROM s.people WHERE id IN (SELECT person FROM s.sales) AND land = 'NO') p "
                        + antiJoin);
        assertThat(run.out()).isEqualTo("met\ntrue\n");
    }

    @Test
    void aLongChainOfJoinsDoesNotMultiplyRows() {
        String joins = IntStream.range(0, 20)
                .mapToObj(at -> " JOIN s.sales s%1$d ON s%1$d.person = p.id".formatted(at))
                .collect(Collectors.joining());
        Run run = ask(TABLES, "SELECT COUNT(*) BETWEEN 40 AND 5000 AS modest FROM s.people p" + joins);
        assertThat(run.out()).isEqualTo("modest\ntrue\n");
    }

    @Test
    void aTableInAWideJoinStillHasALargeGroupForHaving() {
        String joins = IntStream.range(0, 20)
                .mapToObj(at -> " JOIN s.people p%1$d ON p%1$d.id = person".formatted(at))
                .collect(Collectors.joining());
        Run run = ask(
                TABLES + "CREATE VIEW s.wide AS SELECT person FROM s.sales" + joins + ";",
                "SELECT COUNT(*) > 0 AS met FROM (SELECT person FROM s.sales GROUP BY person HAVING COUNT(*) > 5 AND person IS NOT NULL)");
        assertThat(run.out()).isEqualTo("met\ntrue\n");
    }

    @Test
    void rowsKeepTheirConstraintsAndHaveAwkwardValues() {
        Run run = ask(TABLES, """
                SELECT COUNT(*) = 80 AND COUNT(DISTINCT id) = 80 AND COUNT(name) = 80 AND MAX(LENGTH(land)) <= 2 AS sound,
                  COUNT(born) < 80 AS nulls, COUNT(DISTINCT name) < 80 AS ties, COUNT_IF(born = LAST_DAY(born)) > 0 AS ends,
                  (SELECT COUNT_IF(code = '' OR day = '' OR state = '') > 0 AND COUNT_IF(OCTET_LENGTH(code || day) > LENGTH(code || day)) > 0 FROM s.sales) AS texts
                FROM s.people""");
        assertThat(run.out()).isEqualTo("sound,nulls,ties,ends,texts\ntrue,true,true,true,true\n");
    }

    @Test
    void theSeedDecidesTheRows() {
        String first = ask(TABLES, "SELECT * FROM s.sales", "--seed", 7).out();
        assertThat(first.lines()).hasSize(81);
        assertThat(ask(TABLES, "SELECT * FROM s.sales", "--seed", 7).out()).isEqualTo(first);
        assertThat(ask(TABLES, "SELECT * FROM s.sales", "--seed", 8).out()).isNotEqualTo(first);
    }

    @Test
    void tablesWithRowsOfTheirOwnKeepThemAndAreMet() throws IOException {
        Files.writeString(folder.resolve("people.csv"), "id,name\n70001,Ann\n");
        String project = TABLES + "CREATE TABLE s.states (state TEXT); INSERT INTO s.states VALUES ('open'), ('shut');"
                + "CREATE TABLE s.none AS SELECT * FROM s.people WHERE id < 0;"
                + dynamic(
                        "s.d",
                        "1 hour",
                        "SELECT name FROM s.sales JOIN s.states USING (state) JOIN s.people p ON p.id = person");
        Run run = ask(
                project,
                "SELECT COUNT(*) > 20 AS met, (SELECT COUNT(*) FROM s.states) AS states, (SELECT COUNT(*) FROM s.people) AS people, (SELECT COUNT(*) FROM s.none) AS nobody FROM s.d",
                "--data",
                folder);
        assertThat(run.out()).isEqualTo("met,states,people,nobody\ntrue,2,1,0\n");
    }

    @Test
    void theReportsSayThatRowsAreMadeUp() {
        Run text = Run.piping(TABLES, "rehearse", "-", "--rows", 5);
        assertThat(text.out()).containsPattern("S.SALES +5 rows +made up");
        assertThat(text.err()).contains("The rows of 4 sources are made up, with seed 1.");
        JsonNode json = Json.parse(Run.piping(TABLES, "rehearse", "-", "--rows", 5, "--format", "json")
                        .out())
                .orElseThrow();
        assertThat(json.get("made_up")).hasToString("{\"rows\":5,\"seed\":1}");
        assertThat(json.get("tables")
                        .valueStream()
                        .filter(table -> !table.get("made_up").asBoolean())
                        .map(table -> table.get("name").asText()))
                .containsExactly("S.PAID");
    }

    @Test
    void wrongOptionsAreNamed() {
        Map.of(
                        List.of("--rows", "0"), "--rows must be from 1",
                        List.of("--rows", "many"), "--rows must be a whole number",
                        List.of("--seed", "2"), "--seed needs --rows",
                        List.of("--url", "jdbc:duckdb:"), "--url needs --rows",
                        List.of("--rows", "2", "--scratch", "x"), "--scratch needs --url",
                        List.of("--rows", "2", "--url", "jdbc:duckdb:", "--target", "spark"), "the target is spark",
                        List.of("--rows", "2", "--url", "jdbc:duckdb:", "--scratch", "a; b"), "--scratch must be")
                .forEach((flags, message) -> {
                    Run run = Run.piping(
                            TABLES,
                            Stream.concat(Stream.of("rehearse", "-"), flags.stream())
                                    .toArray());
                    assertThat(run.err()).contains(message);
                    assertThat(run.code()).isEqualTo(2);
                });
    }
}
