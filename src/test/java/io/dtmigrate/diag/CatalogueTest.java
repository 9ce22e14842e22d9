package io.dtmigrate.diag;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Golden;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    private static final String INTRODUCTION = """
            # Diagnostics

            `dtmigrate explain CODE` prints the same text. A code keeps its meaning for good.

            | Severity | Meaning | Exit code |
            |---|---|---|
            | error | There is no runnable output for the statement. | 1 |
            | warning | Values, freshness or access can differ. | 1 under `--strict` |
            | note | Results do not differ. | 0 |

            This page is generated from the enums in `io.dtmigrate.diag`, by
            `mvn -q test -Dtest=CatalogueTest -Dgolden.update`.
            """;

    @Test
    void codesAreDistinctAndExplained() {
        assertThat(Catalogue.entries()).extracting(Code.Entry::id).doesNotHaveDuplicates();
        assertThat(Catalogue.entries()).isNotEmpty().allSatisfy(entry -> {
            assertThat(entry.id()).matches("DT\\d{3}");
            assertThat(entry.title()).isNotBlank();
            assertThat(entry.explanation()).isNotBlank();
        });
    }

    @Test
    void releasedCodesKeepTheirSeverity() {
        Golden.assertKept(
                Path.of("src/test/resources/released/diagnostics.txt"),
                Catalogue.entries().stream()
                        .map(entry -> entry.id() + " " + entry.level())
                        .toList());
    }

    @Test
    void theDocsPageIsCurrent() {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Code.Entry entry : Catalogue.entries()) {
            page.append("\n## %s\n\n**%s** (%s)\n\n%s\n"
                    .formatted(
                            entry.id(),
                            entry.title(),
                            entry.level().name().toLowerCase(Locale.ROOT),
                            entry.explanation().strip().replaceAll("(?=.{121})(.{1,120}) ", "$1\n")));
        }
        Golden.assertFile(Path.of("docs/diagnostics.md"), page.toString());
    }
}
