package io.dtmigrate.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TablesReadTest {
    @Test
    void givesEachNameOnceAsSnowflakeStoresIt() {
        String sql = """
                CREATE VIEW s.v AS WITH c AS (SELECT * FROM raw."a.b") SELECT * FROM c JOIN shop..t ON TRUE;
                SELECT (SELECT 1 FROM u), * FROM RAW."a.b";
                """;
        assertThat(TablesRead.of(sql))
                .contains(List.of(List.of("RAW", "a.b"), List.of("SHOP", "PUBLIC", "T"), List.of("U")));
    }

    @Test
    void givesNothingForBrokenSql() {
        assertThat(TablesRead.of("SELECT * FROM t; SELECT (")).isEmpty();
    }
}
