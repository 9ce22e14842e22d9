package io.dtmigrate.emit;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFileTest {
    private static final String TABLE = "CREATE DYNAMIC TABLE s.d TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT 1 AS a";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ; -- why~SELECT 2;        | ; -- why~REFRESH DYNAMIC TABLE s.d;~SELECT 2;~
            ; /* a~b */ // c          | ; /* a~b */ -- c~REFRESH DYNAMIC TABLE s.d;~
            /* why */;                | ;/* why */~REFRESH DYNAMIC TABLE s.d;~
            ;~-- next~SELECT 2;       | ;~REFRESH DYNAMIC TABLE s.d;~-- next~SELECT 2;~
            ; /* next */ SELECT 2;    | ;~REFRESH DYNAMIC TABLE s.d; /* next */ SELECT 2;~
            """)
    void aCommentStaysBesideTheStatementThatItsAuthorWrote(String written, String expected) {
        assertThat(Projects.translate(TABLE + written.replace('~', '\n')).sql())
                .endsWith("SELECT 1 AS a" + expected.replace('~', '\n'));
    }

    @Test
    void alsoWhereOtherStatementsComeFirst() {
        assertThat(Projects.translate("CREATE OR REPLACE TABLE s.t AS SELECT 1 AS a; -- why", "target", "spark")
                        .sql())
                .endsWith("DROP TABLE IF EXISTS s.t;\nCREATE TABLE s.t AS SELECT 1 AS a; -- why\n");
    }
}
