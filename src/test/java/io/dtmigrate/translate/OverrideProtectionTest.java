package io.dtmigrate.translate;

import static io.dtmigrate.translate.ProtectionsTest.FILTER;
import static io.dtmigrate.translate.ProtectionsTest.MASK;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The masks and the row filter of a table whose CREATE is written by hand. No engine here has masks. */
class OverrideProtectionTest {
    private static final String MASKED = "CREATE TABLE s.staff (home GEOGRAPHY, email STRING MASKING POLICY s.hide);\n";
    private static final String READER = Projects.dynamic("s.d", "1 hour", "SELECT email FROM s.staff");

    @TempDir
    Path folder;

    private Projects translate(String sql, String override, String target) throws IOException {
        Files.writeString(folder.resolve("s.staff.sql"), override);
        return Projects.translate(MASK + FILTER + sql, "overrides", folder.toString(), "target", target);
    }

    @ParameterizedTest
    @CsvSource({"singdata, '', ROW FILTER", "databricks, ' USING DELTA', WITH ROW FILTER"})
    void theyAreAddedToItsCreate(String target, String using, String filter) throws IOException {
        String start =
                "CREATE TABLE IF NOT EXISTS s.staff (home STRUCT<a: INT, email: STRING>, `Email` string COMMENT 'a, b'";
        Projects project = translate(
                MASKED.replace(";", " ROW ACCESS POLICY s.own_area ON (email);") + READER,
                start + ")" + using + " COMMENT 'mine';",
                target);
        String expected = start + " MASK s.hide)" + using + " " + filter + " s.own_area ON (email) COMMENT 'mine';";
        assertThat(project.deployed())
                .containsSubsequence("FUNCTION s.hide", expected)
                .containsSubsequence("FUNCTION s.own_area", expected);
        assertThat(project.sql()).contains(expected);
        assertThat(project.diagnostics("DT405")).isEmpty();
        assertThat(project.diagnostics("DT424")).hasSize(1);
    }

    @Test
    void anOverrideThatStoresProtectedRowsIsFlagged() throws IOException {
        Projects project = translate(
                "CREATE TABLE s.people (email STRING MASKING POLICY s.hide); CREATE TABLE s.staff AS SELECT odd(email) AS e FROM s.people;",
                "CREATE TABLE IF NOT EXISTS s.staff AS SELECT email AS e FROM s.people;",
                "singdata");
        assertThat(project.diagnostics("DT424")).hasSize(1);
    }

    @Test
    void theyAreThoseThatTheLastAlterLeaves() throws IOException {
        Projects project = translate(
                MASKED + """
                ALTER TABLE s.staff RENAME COLUMN email TO mail;
                ALTER TABLE s.staff ADD COLUMN email STRING, phone STRING, fax STRING MASKING POLICY s.hide;
                ALTER TABLE s.staff ALTER phone SET MASKING POLICY s.hide;
                ALTER TABLE s.staff ALTER fax UNSET MASKING POLICY;
                """,
                "CREATE TABLE IF NOT EXISTS s.staff (mail STRING, email STRING, phone STRING, fax STRING);",
                "singdata");
        assertThat(project.deployed())
                .contains("(mail STRING MASK s.hide, email STRING, phone STRING MASK s.hide, fax STRING);");
        assertThat(project.diagnostics("DT405")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE IF NOT EXISTS s.staff (email STRING MASK s.mine);",
                "CREATE TABLE IF NOT EXISTS s.staff (email STRING); ALTER TABLE s.staff CHANGE COLUMN email SET MASK s.mine;"
            })
    void aMaskOfItsOwnStays(String override) throws IOException {
        Projects project = translate(MASKED, override, "singdata");
        assertThat(project.deployed()).endsWith(override);
        assertThat(project.diagnostics("DT405")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE IF NOT EXISTS s.staff (mail STRING);",
                "CREATE TABLE IF NOT EXISTS s.staff (email VARCHAR(80));",
                "CREATE TABLE IF NOT EXISTS s.staff AS SELECT email FROM s.old;",
                "CREATE TABLE IF NOT EXISTS s.staff (email STRING MASK s.hide) AS SELECT email FROM s.old;",
                "CREATE OR REPLACE VIEW s.staff (email) AS SELECT email FROM s.old;",
                "CREATE TABLE IF NOT EXISTS s.old (email STRING MASK s.hide); CREATE TABLE IF NOT EXISTS s.staff LIKE s.old;"
            })
    void whereTheyHaveNoPlaceTheTableIsHeldBack(String override) throws IOException {
        Projects project = translate(MASKED + READER, override, "singdata");
        assertThat(project.diagnostics("DT405"))
                .singleElement()
                .satisfies(found -> assertThat(found.message()).contains("no place for the mask of EMAIL"));
        assertThat(project.deployed()).doesNotContain("s.staff");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE s.staff (email STRING MASKING POLICY s.hide, oops(;",
                "CREATE TABLE s.staff (home GEOGRAPHY, email STRING PROJECTION POLICY s.p);",
                "CREATE VIEW s.staff (email MASKING POLICY s.hide) AS SELECT 'a';"
            })
    void aPolicyWithNoTranslationHoldsItBackToo(String create) throws IOException {
        Projects project = translate(create, "CREATE TABLE IF NOT EXISTS s.staff (email STRING);", "singdata");
        assertThat(project.diagnostics("DT405")).hasSize(1);
        assertThat(project.deployed()).doesNotContain("s.staff");
    }
}
