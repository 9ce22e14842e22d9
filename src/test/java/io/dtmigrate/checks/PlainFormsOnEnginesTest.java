package io.dtmigrate.checks;

import io.dtmigrate.Projects;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.Engines;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each plain form gives the exact form's values on text that keeps its assumption, and its check counts the text that
 * breaks it. {@code fixtures/values/plain.jsonl} has Snowflake's own values.
 */
@Tag("engine")
class PlainFormsOnEnginesTest {
    private static final String ISO = "2024-02-29|0001-01-01|9999-12-31 23:59:59|2024-03-10 02:30|2024-01-15T23:30:00.5"
            + "|2024-01-15T23:30:00.123456789Z|2024-01-15 23:30:00-08:00|2024-01-15T00:30:00+0530|2024-01-15 07:00:00+02";
    private static final String INSTANTS =
            "2024-02-29|2024-07-01 10:00|2024-01-15T23:30:00.5Z|2024-01-15 23:30:00-08:00";
    private static final String NOT_ISO = "01/02/2024|17-DEC-1980|1704153600|2024-1-2|2024-01-02 07| 2024-01-02"
            + "|Thu, 21 Dec 2000 04:01:07 PM|2024-01-02 10:00:00 +01:00";
    private static final String DECIMALS = "0|-12|007|12.5|-0.125|.5| 42 |123456789012.345";
    private static final String NOT_NUMBERS = "N/A||1,000|1.2.3|-";

    /**
     * @param targets those that have a plain form for it
     * @param kept values of the column {@code s}, between bars. The column {@code j} holds each as JSON.
     */
    private record Sample(String assumption, String targets, String expression, String kept, String broken) {}

    private static final String ALL = "duckdb spark singdata";
    private static final List<Sample> SAMPLES = List.of(
            new Sample("iso-dates", ALL, "s::DATE", ISO, NOT_ISO),
            new Sample("iso-dates", ALL, "s::TIMESTAMP_NTZ", ISO, NOT_ISO),
            new Sample("iso-dates", ALL, "s::TIMESTAMP_LTZ", INSTANTS, NOT_ISO),
            new Sample("iso-dates", ALL, "TRY_TO_DATE(s)", ISO + "|2023-02-29|N/A|", NOT_ISO + "|infinity|week 12"),
            new Sample("iso-dates", ALL, "TRY_TO_TIMESTAMP(s)", ISO + "|2024-13-01|none", "epoch|2024-01-01 24:00:00"),
            new Sample("iso-dates", ALL, "s::TIME", "00:00|07:05:09|23:59:59.25", "7:05|07:05 PM|3600"),
            new Sample("iso-dates", ALL, "j::DATE", "\"2024-02-29\"|null", "1704153600|\"01/02/2024\""),
            new Sample("json-types", ALL, "j::INT", "0|-7|9007199254740993|null", "1.5|\"12\"|true|[1]"),
            new Sample("json-types", "duckdb singdata", "j::NUMBER(12, 2)", "3|1.005|-19.99|null", "\"1.5\"|false"),
            new Sample("json-types", "singdata", "j::FLOAT", "3|-0.25|null", "\"1.5\"|\"nan\"|true"),
            new Sample("json-types", ALL, "j::BOOLEAN", "true|false|null", "\"yes\"|1"),
            new Sample("json-types", ALL, "j = 7", "7|8.5|null", "[7]|{}"),
            new Sample("plain-numbers", "singdata", "s::INT", DECIMALS, "+12|1e3|-1.5E-1"),
            new Sample("plain-numbers", "singdata", "TRY_TO_NUMBER(s, 20, 2)", DECIMALS + "|" + NOT_NUMBERS, "+.5|2e2"),
            new Sample("plain-numbers", "singdata", "s::FLOAT", DECIMALS + "|+1|1e3", "inf|-Inf|NAN|infinity"),
            new Sample("plain-numbers", "singdata", "TRY_TO_DOUBLE(s)", DECIMALS + "|" + NOT_NUMBERS, "nan| inf "),
            new Sample("plain-numbers", "duckdb spark", "TRY_TO_DOUBLE(s)", DECIMALS + "|N/A|inf", "5d|0x1p3|1_000"),
            new Sample("plain-numbers", "singdata", "j::FLOAT", "1.5|\"2.5\"|true|null", "\"inf\"|\"NaN\""),
            new Sample("ascii-case", "duckdb singdata", "UPPER(s)", "mary-Ann 7|", "Gie\u00dfen|\ufb01ne"),
            new Sample("ascii-case", "duckdb", "LOWER(s)", "MARY-Ann 7|", "\u0130zmir"),
            new Sample("ascii-case", "duckdb singdata", "INITCAP(s)", "mary-ANN o.k.|", "\u00e9lan"),
            new Sample("last-digits", ALL, "s::INT / 8", "0|-7|999999999", "9000000000000000001"),
            new Sample("last-digits", ALL, "AVG(s::INT) OVER ()", "1|2|-4|10", "9007199254740993"));

    @ParameterizedTest
    @MethodSource("io.dtmigrate.engine.cases.ValueCases#selectedTargets")
    void aPlainFormIsExactWhereItsCheckFindsNothing(String target) {
        Engine engine = Engines.forTarget(target);
        engine.clear();
        String table = "USE SCHEMA d.s; CREATE TABLE t (form INT, id INT, kept BOOLEAN, s VARCHAR);\n";
        engine.execute(Projects.translate(table + rows(), "target", target).sql());
        SoftAssertions softly = new SoftAssertions();
        for (int at = 0; at < SAMPLES.size(); at++) {
            Sample sample = SAMPLES.get(at);
            if (!sample.targets().contains(target)) {
                continue;
            }
            String sql = table + "CREATE VIEW k AS " + query(at, "kept") + ";\nCREATE VIEW b AS "
                    + query(at, "NOT kept") + ";\n" + query(at, "kept") + " ORDER BY id;";
            Projects plain = translate(sql, target, sample.assumption());
            Projects exact = translate(sql, target, "none");
            String assumes = " assumes " + sample.assumption();
            String name = sample.expression() + " under " + sample.assumption();

            softly.assertThat(engine.query(plain.last().output()).values())
                    .as(name)
                    .hasSize(values(sample.kept()).size())
                    .isEqualTo(engine.query(exact.last().output()).values());
            softly.assertThat(engine.query(CheckCases.check(plain, "D.S.K" + assumes))
                            .single())
                    .as("kept values that the check of %s counts", name)
                    .isEqualTo(0L);
            softly.assertThat(engine.query(CheckCases.check(plain, "D.S.B" + assumes))
                            .single())
                    .as("broken values that the check of %s counts", name)
                    .isEqualTo((long) values(sample.broken()).size());
        }
        softly.assertAll();
    }

    private static Projects translate(String sql, String target, String assumption) {
        return Projects.translate(sql, "target", target, "assume", assumption, "timezone", "America/Los_Angeles");
    }

    private static String query(int sample, String condition) {
        String expression = SAMPLES.get(sample).expression();
        String json = expression.startsWith("j") ? ", TRY_PARSE_JSON(s) AS j" : "";
        return "SELECT id, " + expression + " AS v FROM (SELECT id, s" + json + " FROM t WHERE form = " + sample
                + " AND " + condition + ")";
    }

    private static String rows() {
        List<String> rows = new ArrayList<>();
        for (int at = 0; at < SAMPLES.size(); at++) {
            for (boolean kept : List.of(true, false)) {
                Sample sample = SAMPLES.get(at);
                for (String value : values(kept ? sample.kept() : sample.broken())) {
                    rows.add("(" + at + ", " + rows.size() + ", " + kept + ", '" + value + "')");
                }
            }
        }
        return "INSERT INTO t VALUES " + String.join(", ", rows) + ";";
    }

    private static List<String> values(String barred) {
        return List.of(barred.split("\\|", -1));
    }
}
