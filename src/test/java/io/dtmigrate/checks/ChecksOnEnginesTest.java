package io.dtmigrate.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.Engines;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("engine")
class ChecksOnEnginesTest {
    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark", "singdata"})
    void aCheckCountsTheRowsThatBreakItsAssumption(String target) {
        Engine engine = Engines.forTarget(target);
        engine.clear();
        engine.execute(Projects.translate(CheckCases.TABLES, "target", target).sql());
        Projects project = CheckCases.translate(target);
        List<String> faults = new ArrayList<>();
        for (int at = 0; at < CheckCases.ALL.size(); at++) {
            CheckCases.Case shape = CheckCases.ALL.get(at);
            String check = CheckCases.check(project, "D.S.V" + at + " assumes iso-dates");
            Object count;
            try {
                count = engine.query(check).single();
            } catch (EngineException e) {
                count = e.getMessage();
            }
            if (!count.equals(shape.breaking())) {
                faults.add(shape + " gave " + count + " by\n" + check);
            }
        }
        assertThat(String.join("\n\n", faults)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            json-types;    1; SELECT f.value::INT AS n FROM t, LATERAL FLATTEN(INPUT => PARSE_JSON('[1, 2.5, null]')) f WHERE id = 1
            iso-dates;     1; SELECT TRY_TO_TIME(IFF(id = 1, '', '10:00:00')) AS x FROM t
            plain-numbers; 1; SELECT IFF(id = 1, 'inf', '1.5')::FLOAT AS x FROM t
            ascii-case;    2; SELECT UPPER(IFF(kind = 'a', s, '\u00df')) AS s FROM t
            last-digits;   0; SELECT n / id AS x FROM t
            last-digits;   1; SELECT SUM(n) / MIN(id - 2) AS x FROM t GROUP BY kind
            last-digits;   2; SELECT AVG(n * 2) AS x FROM t
            last-digits;   0; SELECT RATIO_TO_REPORT(n) OVER (PARTITION BY kind) AS x FROM t
            last-digits;   1; SELECT * FROM (SELECT id, n * 2 AS n FROM t) PIVOT (AVG(n) FOR id IN (1, 3)) AS p (a, b)
            """)
    void eachAssumptionHasItsCheckOnSingdata(String assumption, long breaking, String query) {
        Engine engine = Engines.forTarget("singdata");
        engine.clear();
        Projects project = Projects.translate(CheckCases.TABLES + "CREATE VIEW w AS " + query, "assume", assumption);
        engine.execute(project.sql());

        assertThat(engine.query(CheckCases.check(project, "D.S.W assumes " + assumption))
                        .single())
                .isEqualTo(breaking);
    }
}
