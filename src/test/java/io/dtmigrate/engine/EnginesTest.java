package io.dtmigrate.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("engine")
class EnginesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            duckdb   | TIMESTAMP     | TIMESTAMPTZ   | Z      | [1, NULL]      | '{"a": 1}'::JSON
            spark    | TIMESTAMP_NTZ | TIMESTAMP     | Z      | array(1, NULL) | parse_json('{"a": 1}')
            singdata | TIMESTAMP_NTZ | TIMESTAMP_LTZ | +08:00 | [1, NULL]      | JSON '{"a": 1}'
            """)
    void valuesHaveTheSameClassesEverywhere(
            String target, String ntz, String ltz, String offset, String array, String json) {
        Rows rows = Engines.forTarget(target).query("""
                SELECT NULL AS a, TRUE, 1, 1.50, 1e0, 'é😀', DATE '1500-01-02', %s '2024-01-02 03:04:05.000006',
                  %s '2024-01-02 03:04:05', %s, %s;
                """.formatted(ntz, ltz, array, json));
        assertThat(rows.columns()).startsWith("a");
        assertThat(rows.values().get(0).subList(0, 9))
                .containsExactly(
                        null,
                        true,
                        1L,
                        new BigDecimal("1.50"),
                        1.0,
                        "é😀",
                        LocalDate.of(1500, 1, 2),
                        LocalDateTime.parse("2024-01-02T03:04:05.000006"),
                        OffsetDateTime.parse("2024-01-02T03:04:05" + offset));
        assertThat(rows.values().get(0).subList(9, 11)).hasToString("[[1,null], {\"a\":1}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "spark", "singdata"})
    void runsScriptsAndForgetsThem(String target) {
        Engine engine = Engines.forTarget(target);
        engine.clear();
        engine.execute("""
                -- A comment; with a semicolon
                create schema s;
                create table s.t (n bigint, w string);
                insert into s.t values (1, '😀;'), (2, 'b');
                """);
        assertThat(engine.query("SELECT a.w, SUM(b.n) > 2 FROM s.t a JOIN s.t b ON b.n >= a.n GROUP BY a.w ORDER BY 2")
                        .values())
                .containsExactly(List.of("b", false), List.of("😀;", true));
        engine.clear();
        assertThatThrownBy(() -> engine.query("SELECT * FROM s.t")).isInstanceOf(EngineException.class);
    }

    @Test
    void sparkIsInAnsiMode() {
        assertThatThrownBy(() -> Engines.forTarget("spark").query("SELECT SUM(1 / x) FROM VALUES (0) t(x)"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
    }
}
