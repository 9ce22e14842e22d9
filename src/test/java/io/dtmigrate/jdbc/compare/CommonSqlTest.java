package io.dtmigrate.jdbc.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.engine.Engines;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.TypeFamily;
import io.dtmigrate.validate.SingdataValidator;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommonSqlTest {
    @Tag("engine")
    @ParameterizedTest
    @CsvSource({
        "duckdb, TIMESTAMP, TIMESTAMPTZ",
        "spark, TIMESTAMP_NTZ, TIMESTAMP",
        "singdata, TIMESTAMP_NTZ, TIMESTAMP"
    })
    void everyEngineGivesTheSameTextAndChecksum(String target, String wallClock, String instant) throws Exception {
        LiveDialect engine = Targets.find(target).orElseThrow().live;
        List<String> texts = List.of(
                CommonSql.text(engine, TypeFamily.EXACT, "CAST(-0.0000005 AS DECIMAL(12, 7))", 9),
                CommonSql.text(engine, TypeFamily.EXACT, "CAST(0 AS DECIMAL(12, 7))", 9),
                CommonSql.text(engine, TypeFamily.EXACT, "CAST('123456789012345678.5' AS DECIMAL(38, 1))", 20),
                CommonSql.text(engine, TypeFamily.EXACT, "12", 0),
                CommonSql.text(engine, TypeFamily.BOOLEAN, "FALSE", 0),
                CommonSql.text(engine, TypeFamily.DATE, "DATE '2024-02-29'", 0),
                CommonSql.text(engine, TypeFamily.WALL_CLOCK, "CAST('2024-03-31 14:30:00.5' AS " + wallClock + ")", 0),
                CommonSql.text(engine, TypeFamily.INSTANT, "CAST('1970-01-01T00:00:01.5Z' AS " + instant + ")", 0),
                CommonSql.text(engine, TypeFamily.BINARY, "UNHEX('0aff')", 0),
                CommonSql.checksum(engine, CommonSql.joined(List.of("'Zürich'", "NULLIF('a', 'a')"))));
        String checksum = new BigInteger(md5(md5("Zürich") + "-.").substring(0, 15), 16).toString();
        assertThat(Engines.forTarget(target)
                        .query("SELECT " + String.join(", ", texts))
                        .values()
                        .get(0))
                .map(String::valueOf)
                .containsExactly(
                        "-500",
                        "0",
                        "1234567890123456785" + "0".repeat(19),
                        "12",
                        "false",
                        "2024-02-29",
                        "2024-03-31 14:30:00.500000",
                        "1500000",
                        "0AFF",
                        checksum);
    }

    @Tag("engine")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            duckdb   | CAST(%s AS JSON) | [1, 2]
            spark    | PARSE_JSON(%s)   | ARRAY(1, 2)
            singdata | PARSE_JSON(%s)   | ARRAY(1, 2)
            """)
    void everyEngineGivesJsonText(String target, String parse, String array) throws Exception {
        LiveDialect engine = Targets.find(target).orElseThrow().live;
        String object = CommonSql.json(engine, parse.formatted("'{\"b\": 1.50, \"a\": null}'"));
        List<?> row = Engines.forTarget(target)
                .query("SELECT " + object + ", " + CommonSql.json(engine, array))
                .values()
                .get(0);

        assertThat(new ObjectMapper().readTree((String) row.get(0)))
                .isEqualTo(new ObjectMapper().readTree("{\"a\": null, \"b\": 1.5}"));
        assertThat(row.get(1)).isEqualTo("[1,2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1, "b": [2]}   | {"b":[2.0],"a":1e0}  | true
            "\\u00e9"           | "é"                  | true
            0.30000000000000004  | 0.3                  | true
            [1, undefined]       | [1, null]            | true
            [1, 2]               | [2, 1]               | false
            {"a": null}          | {}                   | false
            "1"                  | 1                    | false
            12345678901234567890 | 12345678901234567891 | false
            null                 |                      | false
            """)
    void jsonIsComparedByWhatItHolds(String a, String b, boolean same) {
        assertThat(new JsonTexts().same(a, b)).isEqualTo(same);
    }

    private static String md5(String text) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(StandardCharsets.UTF_8)));
    }

    @ParameterizedTest
    @CsvSource({
        "NUMBER, DECIMAL, EXACT",
        "NUMBER, DOUBLE, FLOAT",
        "VARCHAR, STRING, TEXT",
        "BOOLEAN, BOOLEAN, BOOLEAN",
        "DATE, DATE, DATE",
        "TIMESTAMPNTZ, TIMESTAMP_NTZ, WALL_CLOCK",
        "TIMESTAMPNTZ, TIMESTAMP, WALL_CLOCK",
        "TIMESTAMPLTZ, TIMESTAMP_LTZ, INSTANT",
        "BINARY, BINARY, BINARY",
        "TIME, STRING, OTHER",
        "VARIANT, JSON, JSON",
        "ARRAY, ARRAY<STRING>, JSON",
        "VARIANT, STRING, OTHER"
    })
    void whatSingdataIsAskedPassesItsValidator(String source, String target, TypeFamily family) {
        LiveDialect engine = Targets.find("singdata").orElseThrow().live;
        ColumnPair column = new ColumnPair(
                new Database.Column("A B", source, 38, 2), new Database.Column("a b", target, 38, 6), engine, null);
        assertThat(column.family()).isEqualTo(family);
        assertThat(column.typesAgree()).isTrue();
        String sql = "SELECT " + String.join(", ", column.figures(engine).values()) + ", "
                + CommonSql.joined(List.of(column.value(engine))) + " FROM s.t";
        assertThat(SingdataValidator.check(SourceFile.of("compare.sql", sql))).isEmpty();
    }
}
