package io.dtmigrate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.jdbc.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("engine")
class DataFilesTest {
    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,town\r1,Oslo\r2,\"Le\r\nMans\"",
                "id,town\r\n1,Oslo\n2,\"Le\r\nMans\"\r\n",
                "id,town\n1,Oslo\n   \n2,\"Le\r\nMans\"\n\n",
                "Town\nAs of May,\n\nID;Town\n1;Oslo\n2;\"Le\r\nMans\"\n"
            })
    void lineEndingsBlankLinesAndATitleChangeNoRow(String csv) throws IOException {
        Files.writeString(folder.resolve("towns.csv"), csv);

        assertThat(rehearse().out()).isEqualTo("id,town\n1,Oslo\n2,\"Le\r\nMans\"\n");
    }

    @Test
    void aGuessedEncodingIsAWarning() throws IOException {
        Files.writeString(folder.resolve("towns.csv"), "id,town\n1,Zürich\n", ISO_8859_1);
        Run run = rehearse();

        assertThat(run.out()).isEqualTo("id,town\n1,Zürich\n");
        assertThat(run.err()).contains("towns.csv is not valid UTF-8");
        assertThat(run.code()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '31-Jan-2024'                            | DATE             | 2024-01-31
            '01/02/2024'                             | DATE             | 2024-01-02
            'on'                                     | BOOLEAN          | true
            2                                        | BOOLEAN          | true
            2.5::DOUBLE                              | INT              | 3
            1.005                                    | NUMBER(9, 2)     | 1.01
            7::BIGINT                                | INT              | 7
            TIMESTAMP '2024-01-31 23:59:59.9'        | TIMESTAMP_NTZ(0) | 2024-01-31T23:59:59
            TIMESTAMP '2024-01-31 23:59:59.9'        | DATE             | 2024-01-31
            TIMESTAMPTZ '2024-01-31 23:00:00-02:00'  | TIMESTAMP_NTZ    | 2024-02-01T01:00:00
            TIMESTAMPTZ '2024-01-31 23:00:00-02:00'  | TIMESTAMP_LTZ(3) | 2024-02-01T01:00:00Z
            [1, 2]                                   | VARIANT          | `"[1,2]"`
            {'a': [1]}                               | OBJECT           | `"{""a"":[1]}"`
            'Oslo'::BLOB                             | VARCHAR(4)       | Oslo
            """)
    void aParquetValueIsConvertedByItsDeclaredType(String value, String type, String expected) {
        writeParquet("SELECT 1 AS id, " + value + " AS town");

        assertThat(rehearse(type).out()).isEqualTo("id,town\n1," + expected + "\n");
    }

    @Test
    void aParquetValueThatDoesNotFitIsNamed() {
        writeParquet("FROM (VALUES (1, 'Oslo'), (2, 'Le Mans')) t(id, town)");
        Run run = rehearse("VARCHAR(4)");

        assertThat(run.err()).contains("towns.parquet: row 2, column town: 'Le Mans' is longer than VARCHAR(4)");
        assertThat(run.code()).isOne();
    }

    @Test
    void theNameOfAFolderChangesNoParquetValue() throws IOException {
        folder = Files.createDirectory(folder.resolve("town=Paris"));
        writeParquet("SELECT 1 AS id, 'Oslo' AS town");

        assertThat(rehearse().out()).isEqualTo("id,town\n1,Oslo\n");
    }

    private void writeParquet(String query) {
        new DuckDb(scratch.resolve("writer.duckdb"))
                .run("COPY (" + query + ") TO '" + folder.resolve("towns.parquet") + "'");
    }

    private Run rehearse() {
        return rehearse("VARCHAR");
    }

    private Run rehearse(String townType) {
        String query = "SELECT id, town FROM towns ORDER BY id";
        return Run.piping(
                "CREATE TABLE towns (id INT, town " + townType + ");",
                "rehearse",
                "-",
                "--data",
                folder,
                "--format",
                "csv",
                "--query",
                query);
    }
}
