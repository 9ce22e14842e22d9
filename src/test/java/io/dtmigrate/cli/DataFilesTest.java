package io.dtmigrate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("engine")
class DataFilesTest {
    @TempDir
    Path folder;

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

    private Run rehearse() {
        String query = "SELECT id, town FROM towns ORDER BY id";
        return Run.piping(
                "CREATE TABLE towns (id INT, town VARCHAR);",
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
