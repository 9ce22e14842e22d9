package io.dtmigrate.rewrite.numbers;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the value cases cannot see: that nothing needless is added, and what is warned of or refused. */
class NumberShapesTest {
    private static final String TABLE = "(SELECT NULL::INT AS n, NULL::NUMBER(12, 2) AS amount, NULL::FLOAT AS f,"
            + " NULL::NUMBER(38, 10) AS rate, NULL::VARCHAR AS s, NULL::DATE AS d, NULL::VARIANT AS j) AS t";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SUM(amount)",
                "COUNT(*)",
                "COUNT(DISTINCT s)",
                "AVG(f)",
                "MAX(d)",
                "n * 1000 + 1",
                "LENGTH(s) + 1",
                "amount * n - 0.5",
                "COALESCE(amount, 0.00)",
                "amount > 0.50",
                "f * 100.0 / 1e3",
                "f / NULLIF(n, 0)",
                "round( amount , 1 )",
                "ROUND(f)",
                "MOD(n, 10)"
            })
    void whatEveryTargetReadsAlikeStays(String expression) {
        for (String target : List.of("singdata", "spark", "duckdb")) {
            Statement query = query(translate(expression, target));
            assertThat(query.output()).contains("SELECT " + expression + " AS v");
            assertThat(query.status()).isEqualTo(Status.EXACT);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            amount / n -> CAST(amount * 1.000000 / n AS DECIMAL(18, 8))
            amount * /* tax */ 1.10 -> amount * /* tax */ 1.1
            LENGTH(s) * 1000 -> CAST(LENGTH(s) AS BIGINT) * 1000
            ROUND(f, 2) -> ROUND(f * 100) / 100
            FLOOR(f)::INT -> FLOOR(f)::BIGINT
            DATEADD(day, FLOOR(amount), d) -> DATE_ADD(d, CAST(FLOOR(amount) AS INT))
            TO_CHAR(d, 'YYYYMMDD')::INT -> DATE_FORMAT(d, 'yyyyMMdd')::BIGINT
            TO_DATE(CONCAT(n, '-01-01')) -> MAKE_DATE(n, 1, 1)
            NULL::TIMESTAMP_NTZ -> CAST(NULL::STRING AS TIMESTAMP_NTZ)
            LISTAGG(s, ',') WITHIN GROUP (ORDER BY s) -> COALESCE(GROUP_CONCAT(s ORDER BY s SEPARATOR ','), '')
            """)
    void commonRewritesAreShort(String expression, String rewritten) {
        assertThat(query(translate(expression, "singdata")).output()).contains("SELECT " + rewritten + " AS v");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rate / rate                | REVIEW | no digits to spare
            rate * rate                | REVIEW | needs over 38 digits
            MEDIAN(n)                  | REVIEW | computes MEDIAN as a float
            ROUND(amount, n)           | REVIEW | is not a constant
            STDDEV_POP(f) OVER ()      | REVIEW | with OVER
            CONCAT('0x', s)::FLOAT     | REVIEW | starts with 0x
            UNIFORM(1, 6, n)           | REVIEW | last argument of UNIFORM is ignored
            TO_CHAR(n, s)              | MANUAL | not a constant
            TO_CHAR(n, '9.99EEEE')     | MANUAL | this number format
            TO_NUMBER(s, 'FX999')      | MANUAL | this number format
            TO_NUMBER(s, n)            | MANUAL | this form of TO_NUMBER
            ROUND(amount, 1, 'UP')     | MANUAL | this form of ROUND
            PERCENTILE_CONT(0.5)       | MANUAL | this form of PERCENTILE_CONT
            MAX(j)                     | REVIEW | cannot order semi-structured values
            HASH_AGG(n)                | REVIEW | every value differs
            n::NUMBER(10, 210, 2)      | UNREADABLE | 1 to 38 digits
            TRUE + 1                   | MANUAL | arithmetic on BOOLEAN
            """)
    void whatCanDifferIsReported(String expression, Status status, String message) {
        Translation translation = translate(expression, "singdata");
        assertThat(query(translation).status()).isEqualTo(status);
        assertThat(translation.diagnostics()).anyMatch(found -> found.message().contains(message));
    }

    @ParameterizedTest
    @CsvSource({"a / b, REVIEW", "AVG(a), REVIEW", "SUM(a), EXACT", "MAX(a), EXACT", "SQRT(a), EXACT"})
    void anUnknownOperandStaysAndWarnsWhereItsTypeMatters(String expression, Status status) {
        for (String target : List.of("singdata", "spark", "duckdb")) {
            Options options = Options.builder().target(target).build();
            Statement query = query(DtMigrate.translateSql("SELECT " + expression + " AS v FROM s.other;", options));
            assertThat(query.output()).contains("SELECT " + expression + " AS v");
            assertThat(query.status()).isEqualTo(status);
        }
    }

    @ParameterizedTest
    @CsvSource({"n * 2 + 0.5, EXACT", "n / 2, REVIEW", "AVG(n), REVIEW", "n + rate, REVIEW", "amount / n, EXACT"})
    void withDecimalIntegersOnlyNarrowedFormsWarn(String expression, Status status) {
        Options options = Options.builder().set("integers", "decimal").build();
        Translation translation = DtMigrate.translateSql("SELECT " + expression + " FROM " + TABLE + ";", options);
        assertThat(query(translation).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            iso-dates -> s::TIMESTAMP -> s::TIMESTAMP_NTZ
            json-types -> j:a::INT -> JSON_EXTRACT_BIGINT(j, '$.a')
            plain-numbers -> s::FLOAT -> s::DOUBLE
            ascii-case -> UPPER(s) -> UPPER(s)
            last-digits -> rate / rate -> CAST(rate / rate AS DECIMAL(31, 12))
            last-digits -> rate * rate -> CAST(rate * 1000000 * rate AS DECIMAL(31, 6)) * 0.000001
            """)
    void anAssumptionGivesThePlainFormWithNoWarning(String assumption, String expression, String plain) {
        Options options = Options.builder().set("assume", assumption).build();
        Statement query = query(DtMigrate.translateSql("SELECT " + expression + " AS v FROM " + TABLE + ";", options));
        assertThat(query.output()).contains("SELECT " + plain + " AS v");
        assertThat(query.status()).isEqualTo(Status.EXACT);
    }

    @ParameterizedTest
    @CsvSource({"n, EXACT", "s, EXACT", "amount, EXACT", "rate, REVIEW"})
    void aJsonColumnThatAQueryFillsWarnsOnlyIfDigitsCanBeLost(String element, Status status) {
        String sql = "CREATE DYNAMIC TABLE s.d (ids ARRAY) TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT ARRAY_AGG("
                + element + ") FROM " + TABLE;
        assertThat(query(DtMigrate.translateSql(sql, Options.builder().build())).status())
                .isEqualTo(status);
    }

    @Test
    void aWarningOfAnUnknownTypeNamesTheColumn() {
        assertThat(DtMigrate.translateSql(
                                "SELECT 1 + o.amount FROM s.other o",
                                Options.builder().build())
                        .diagnostics())
                .anyMatch(found -> found.message().contains("the type of o.amount, which is not known"));
    }

    @Test
    void aFormatsTextStaysText() {
        assertThat(query(translate("TO_CHAR(n, '\"it''s $1\"99')", "spark")).output())
                .contains("'it\\'s $1'");
    }

    @Test
    void hugeConstantsAndScalesAreTakenInStride() {
        String expression = "ROUND(1e999999999, 1e30) + FLOOR(amount, -99) + " + "9".repeat(500);
        assertThat(query(translate(expression, "spark")).output())
                .hasSizeLessThan(2000)
                .contains("9E0");
    }

    private static Translation translate(String expression, String target) {
        return DtMigrate.translateSql(
                "SELECT " + expression + " AS v FROM " + TABLE + ";",
                Options.builder().target(target).build());
    }

    private static Statement query(Translation translation) {
        return translation.statements().get(translation.statements().size() - 1);
    }
}
