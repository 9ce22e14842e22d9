package io.dtmigrate.rewrite.dates;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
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

/** What the value cases cannot see: that common forms stay short, and what is warned of or refused. */
class DateShapesTest {
    private static final String TABLE = "(SELECT NULL::DATE AS d, NULL::TIMESTAMP AS ts, NULL::TIMESTAMP_LTZ AS ltz,"
            + " NULL::TIMESTAMP_TZ AS tz, NULL::VARCHAR AS s) AS t";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Year(d) + month( /* kept */ ts)",
                "EXTRACT(quarter FROM ts)",
                "ts::DATE",
                "CAST(DATE_TRUNC('week', ts) AS DATE)",
                "DATE '2024-02-29'",
                "LAST_DAY(d)",
                "ts - INTERVAL '7' DAY"
            })
    void whatEveryTargetReadsAlikeStays(String expression) {
        for (String target : List.of("singdata", "spark", "duckdb")) {
            Translation translation = translate(expression, Options.builder().target(target));
            assertThat(query(translation).output()).contains("SELECT " + expression + " AS v");
            assertThat(translation.diagnostics()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DATEDIFF('day', d, ts)        | DATEDIFF(CAST(ts AS DATE), d)
            DATEDIFF(dd, '2024-01-01', d) | DATEDIFF(d, DATE '2024-01-01')
            DATEADD(week, -1, d)          | DATE_SUB(d, 7)
            DATE_TRUNC('month', d)        | TRUNC(d, 'month')
            '17-DEC-1980'::DATE           | '1980-12-17'::DATE
            TO_DATE('5/3/24', 'DD/MM/YY') | DATE '2024-03-05'
            TO_DATE(s, 'YYYYMMDD')        | TO_DATE(TRIM(s), 'yyyyMMdd')
            TO_CHAR(ts, 'YYYY-MM')        | DATE_FORMAT(ts, 'yyyy-MM')
            """)
    void commonFormsAreShortOnSingdata(String expression, String expected) {
        assertThat(query(translate(expression, Options.builder())).output()).contains("SELECT " + expected + " AS v");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CAST(d AS TIMESTAMP)", "CURRENT_TIMESTAMP()", "DATE_TRUNC('day', ts)"})
    void zonedTimestampsNeedNoCasts(String expression) {
        assertThat(query(translate(expression, Options.builder().set("timestamps", "zoned")))
                        .output())
                .contains("SELECT " + expression + " AS v");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT_DATE", "HOUR(ltz)", "ltz::DATE", "ts::TIMESTAMP_LTZ", "ltz + INTERVAL '1 day'"})
    void theZoneIsWarnedOfOrSpelledOut(String expression) {
        Translation unknown = translate(expression, Options.builder());
        assertThat(unknown.diagnostics()).extracting(Diagnostic::code).contains("DT309");
        assertThat(query(unknown).status()).isEqualTo(Status.EXACT);

        Translation known = translate(expression, Options.builder().set("timezone", "Europe/Paris"));
        assertThat(known.diagnostics()).extracting(Diagnostic::code).doesNotContain("DT309");
        assertThat(query(known).output()).contains("'Europe/Paris'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DATEADD(hour, 1, ltz)",
                "DATEDIFF(second, tz, ltz)",
                "DATE_PART(epoch_second, tz)",
                "tz > ltz",
                "HOUR(CONVERT_TIMEZONE('UTC', tz))",
                "DATEADD(day, 1, tz)"
            })
    void anInstantNeedsNeitherZoneNorOffset(String expression) {
        assertThat(translate(expression, Options.builder()).diagnostics())
                .extracting(Diagnostic::code)
                .doesNotContain("DT307", "DT309");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            HOUR(tz)                                      | REVIEW | not its offset
            DATEADD(month, 1, tz)                         | REVIEW | not its offset
            CONVERT_TIMEZONE('UTC', ltz)                  | REVIEW | not its offset
            '2024-01-01 10:00:00.123456789'::TIMESTAMP    | REVIEW | keeps microseconds
            TO_CHAR(ts, 'SS.FF9')                         | REVIEW | keeps microseconds
            '2024/01/02'::DATE                            | REVIEW | fits no format
            TO_CHAR(d, 'Day')                             | REVIEW | unquoted words
            TO_CHAR(ts, 'HH:MI AM')                       | REVIEW | beside a 24-hour element
            TO_CHAR(ltz)                                  | REVIEW | may write Z
            TO_CHAR(d, s)                                 | MANUAL | not a constant
            TO_DATE(s, s)                                 | MANUAL | not a constant
            TO_DATE(s, '-')                               | MANUAL | no element
            TO_TIMESTAMP(1, 10)                           | MANUAL | scale
            ts - ts                                       | MANUAL | only with an INTERVAL
            ts + INTERVAL 'soon'                          | MANUAL | this interval
            DATEADD(dow, 1, d)                            | MANUAL | this form of DATEADD
            TIME_SLICE(d, 2, 'day', 'middle')             | MANUAL | this form of TIME_SLICE
            """)
    void whatCanDifferIsReported(String expression, Status status, String message) {
        Translation translation = translate(expression, Options.builder());
        assertThat(query(translation).status()).isEqualTo(status);
        assertThat(translation.diagnostics()).anyMatch(found -> found.message().contains(message));
    }

    @Test
    void whatATryConversionTakesIsText() {
        String declared = Projects.translate("CREATE TABLE t (s VARCHAR); SELECT TRY_TO_DATE(s) FROM t;")
                .last()
                .output();
        Statement undeclared =
                Projects.translate("SELECT TRY_TO_DATE(s) FROM t;").last();
        assertThat(undeclared.output()).isEqualTo(declared);
        assertThat(undeclared.status()).isEqualTo(Status.EXACT);
    }

    @Test
    void aDetectedFormatNamesItsInputOnceAndIndentsItsLines() {
        String output =
                query(translate("1,\n  LOWER(s)::DATE", Options.builder())).output();
        assertThat(Projects.oneLine(output)).containsOnlyOnce("LOWER(s)");
        assertThat(output).contains("s -> COALESCE(\n    TRY_CAST(");
    }

    private static Translation translate(String expression, Options.Builder options) {
        return DtMigrate.translateSql("SELECT " + expression + " AS v FROM " + TABLE + ";", options.build());
    }

    private static Statement query(Translation translation) {
        return translation.statements().get(0);
    }
}
