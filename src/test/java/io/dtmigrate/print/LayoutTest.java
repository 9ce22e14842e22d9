package io.dtmigrate.print;

import static io.dtmigrate.Projects.translate;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final String TABLE = "CREATE TABLE t (a INT NOT NULL, s VARCHAR);\n";

    private static String output(String query, String target) {
        return translate(TABLE + query, "target", target).last().output();
    }

    @Test
    void anUnchangedQueryKeepsItsBytes() {
        String query =
                "select  a x, /* why */ t.s\n\tFrom t  left OUTER join t AS u using(a) -- tail\n where a != 1\n order by 1 asc;";
        assertThat(output(query, "duckdb")).isEqualTo(query);
    }

    @Test
    void commentsStayCommentsOnEnginesThatReadThemDifferently() {
        assertThat(output("SELECT 7 // 2\n, 8 /* a /* b */, /*+ note */ 9 -- c:\\\n, a -// c\n1 FROM t;", "spark"))
                .isEqualTo("SELECT 7 -- 2\n, 8 /* a / * b */, /* + note */ 9 -- c:\\ \n, a - -- c\n1 FROM t;");
    }

    @Test
    void aLongFormStandsOnIndentedLinesUnderItsSnowflakeExpression() {
        String output = output("SELECT a, INITCAP(s) AS title FROM t;", "singdata");
        assertThat(output)
                .startsWith(
                        "SELECT\n  a,\n  -- Snowflake: INITCAP(s)\n  ARRAY_JOIN(TRANSFORM(\n    REGEXP_EXTRACT_ALL(s, ")
                .endsWith("\n  ), '') AS title\nFROM t;");
    }

    @Test
    void aLabelIsOneShortLineOfTextWithNoSecret() {
        String output = output(
                "SELECT INITCAP(s || 'a\nDROP TABLE t; \u2028' || 'password=hunter2' || '" + "x".repeat(70)
                        + "') FROM t;",
                "singdata");
        assertThat(output.lines().filter(line -> line.contains("Snowflake:")))
                .containsExactly("  -- Snowflake: INITCAP(s || 'a DROP TABLE t;  ' || 'password=*******' || ...");
    }

    @Test
    void aLineThatGrowsTooLongIsBrokenAndTheAuthorsOwnIsKept() {
        String keys = String.join(", ", nCopies(12, "s DESC"));
        assertThat(output("SELECT a FROM t\nORDER BY " + keys + ";", "singdata").lines())
                .hasSize(13)
                .allMatch(line -> line.length() <= 120);
        String wide = "SELECT " + String.join(", ", nCopies(80, "a")) + " FROM t;";
        assertThat(output(wide, "singdata")).isEqualTo(wide);
    }

    @Test
    void aCommentThatNoLongerFitsItsLineGoesAboveIt() {
        String comment = "-- " + "why ".repeat(34).strip();
        assertThat(output(
                        "SELECT\n  ZEROIFNULL(a) b, " + comment + "\n  a / 3 AS c, " + comment + "\n  s FROM t;",
                        "singdata"))
                .contains("COALESCE(a, 0) b, " + comment + "\n  " + comment + "\n  CAST(");
    }

    @Test
    void commentsStayInAQueryThatGetsAnOuterSelect() {
        String output = output("""
                CREATE DYNAMIC TABLE d (x VARCHAR) TARGET_LAG = '1 hour' WAREHOUSE = w AS
                SELECT DISTINCT
                  -- the key
                  a
                FROM t;""", "singdata");
        assertThat(output).startsWith("CREATE").contains("SELECT DISTINCT\n  -- the key\n  a\n");
    }

    @Test
    void aCommentInsideALongFormStaysAfterItsOperand() {
        assertThat(output("SELECT INITCAP(s -- as typed\n  || 'x') AS title FROM t;", "singdata"))
                .containsPattern("s -- as typed\n +\\|\\| 'x'");
    }

    @Test
    void aCommentOnAnOptionStaysAboveTheQuery() {
        assertThat(output(
                        "CREATE DYNAMIC TABLE d\nTARGET_LAG = '1 hour' -- as upstream\nWAREHOUSE = w\nAS\nSELECT a FROM t;",
                        "singdata"))
                .contains("VCLUSTER default -- as upstream\nAS\nSELECT a");
    }

    @Test
    void operandsThatChangePlacesLoseTheirLineBreaks() {
        assertThat(output(
                                "SELECT\n  DATEDIFF(day,\n    '2024-01-01'::DATE,\n    CURRENT_DATE\n  ) AS n\nFROM t;",
                                "singdata")
                        .lines())
                .hasSize(3);
    }

    @Test
    void aLongCommentClauseKeepsItsLines() {
        String text = "one ".repeat(20) + "\n" + "two ".repeat(20);
        assertThat(output("CREATE VIEW v COMMENT = '" + text + "' AS SELECT a FROM t;", "singdata"))
                .contains("'" + text + "'");
    }

    @Test
    void aLongWarningGoesOnOverIndentedLines() {
        assertThat(Comments.wrapped("word ".repeat(40).strip()))
                .isEqualTo("-- " + "word ".repeat(31).strip() + "\n--   "
                        + "word ".repeat(9).strip());
    }

    @Test
    void operatorsDoNotFuse() {
        assertThat(output("SELECT a!=-1 FROM t;", "duckdb")).isEqualTo("SELECT a!= -1 FROM t;");
    }

    @Test
    void stringsAndNamesAreEncodedForTheTarget() {
        String query = "SELECT 'it''s \\\\', $$a\nb$$ AS \"My \"\"x\", a AS \"order\" FROM t;";
        assertThat(output(query, "singdata"))
                .isEqualTo("SELECT 'it\\'s \\\\', 'a\\nb' AS `My \"x`, a AS `order` FROM t;");
        assertThat(output(query, "duckdb"))
                .isEqualTo("SELECT 'it''s \\', 'a\nb' AS \"My \"\"x\", a AS \"order\" FROM t;");
    }

    @Test
    void theCommentsOfDroppedOptionsStay() {
        String output = output(
                "CREATE DYNAMIC TABLE d -- one\n  TARGET_LAG = '1 hour' -- two\n  WAREHOUSE = w /* three */\nAS SELECT a FROM t;",
                "singdata");
        assertThat(output).containsOnlyOnce("-- one").containsOnlyOnce("-- two").containsOnlyOnce("/* three */");
    }

    @Test
    void aCommentedStatementSwallowsNothingAfterIt() {
        assertThat(translate("USE ROLE r; SELECT 1 -- end\n; /* a\nb */ USE ROLE s; /* c\nd */ SELECT 2;")
                        .sql())
                .isEqualTo("-- USE ROLE r;\n SELECT 1; -- end\n /* a\nb */ \n-- USE ROLE s;\n /* c\nd */ SELECT 2;\n");
    }
}
