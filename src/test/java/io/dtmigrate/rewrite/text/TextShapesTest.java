package io.dtmigrate.rewrite.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the value cases cannot see: that nothing needless is added, and what is warned of or refused. */
class TextShapesTest {
    private static final String TABLE =
            "(SELECT NULL::VARCHAR AS s, NULL::INT AS n, 1 AS m, NULL::DATE AS d, NULL::TIMESTAMP AS ts) AS t";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d >= '2024-01-01' AND ts < '2024-02-01 10:00:00' AND ts > d",
                "n IN ('1', '2')",
                "s || '-' || n",
                "s LIKE 'a%'",
                "GREATEST(COALESCE(n, 0), m)",
                "SUBSTR(s, LENGTH(s) + 1, 2)",
                "SPLIT_PART(s, '@', 2)",
                "CASE WHEN n > 0 THEN 1.5 ELSE 0 END"
            })
    void whatEveryTargetReadsAlikeStays(String expression) {
        for (String target : List.of("singdata", "spark", "duckdb")) {
            Statement query = query(translate(expression, target));
            assertThat(query.output()).contains("SELECT " + expression + " AS v");
            assertThat(query.status()).isEqualTo(Status.EXACT);
        }
    }

    @Test
    void onlyWhatCanBeNullIsGuarded() {
        assertThat(query(translate("GREATEST(n, m, 0)", "singdata")).output())
                .contains("CASE WHEN n IS NOT NULL THEN GREATEST(n, m, 0) END");
    }

    @Test
    void nestedGuardsDoNotDouble() {
        Statement query = query(translate("GREATEST(s, INITCAP(".repeat(40) + "s" + "))".repeat(40), "spark"));
        assertThat(query.status()).isEqualTo(Status.EXACT);
        assertThat(Projects.oneLine(query.output())).hasSizeLessThan(20_000);
    }

    @Test
    void longChainsAreConvertedTermByTerm() {
        String terms = String.join(" OR ", Collections.nCopies(20_000, "n"));
        assertThat(query(translate(terms, "spark")).output().split("CAST\\(n AS BOOLEAN\\)", -1))
                .hasSize(20_001);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            a|ab;                  REVIEW
            ab|a;                  EXACT
            a*(ab)?;               REVIEW
            (a|ab)$;               EXACT
            \\b(St|Street)\\b;     EXACT
            ^\\s+|\\s+$;           EXACT
            (.*) (.*);             EXACT
            [0-9]+(\\.[0-9]+)?;    EXACT
            <.*?>;                 REVIEW
            (?i)a;                 MANUAL
            (a)\\1;                MANUAL
            [z-a];                 MANUAL
            a**;                   MANUAL
            (a;                    MANUAL
            """)
    void aPatternIsExactOnlyIfPosixAndTheTargetFindTheSameMatch(String pattern, Status status) {
        assertThat(query(translate("REGEXP_SUBSTR(s, '" + pattern.replace("\\", "\\\\") + "')", "spark"))
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            SNOWFLAKE.CORTEX.SENTIMENT(s);          --ai-model
            AI_COMPLETE(model => 'm', prompt => s); --ai-model
            SYSTEM$TYPEOF(n);                       own command
            CURRENT_ROLE();                         In a policy
            s COLLATE 'en-ai' = 'e';                --overrides
            s NOT LIKE ANY ('a', 'b');              Put NOT before
            """)
    void aRefusalSaysWhatToDo(String expression, String hint) {
        Translation translation = translate(expression, "singdata");
        assertThat(query(translation).status()).isEqualTo(Status.MANUAL);
        assertThat(translation.diagnostics()).map(Diagnostic::hint).anyMatch(text -> text.contains(hint));
    }

    private static Translation translate(String expression, String target) {
        Options options = Options.builder().target(target).build();
        return DtMigrate.translateSql("SELECT " + expression + " AS v FROM " + TABLE, options);
    }

    private static Statement query(Translation translation) {
        return translation.statements().get(0);
    }
}
