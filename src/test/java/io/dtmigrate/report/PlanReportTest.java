package io.dtmigrate.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Status;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PlanReportTest {
    private final Project project = new Project()
            .external("RAW")
            .timed("A", null, 300, 300, List.of(), "RAW")
            .source("V", "view", "A")
            .timed("B", 5400L, 5400, 5700, List.of("A", "B"), "V")
            .table("C", Status.REVIEW, List.of("F"), "B");

    @Test
    void listsTheTablesThePathsAndTheModes() {
        List<DynamicTable> mirror = project.build().dynamicTables();
        List<DynamicTable> weekly = new Project()
                .timed("A", 604_800L, 604_800, 604_800, List.of())
                .build()
                .dynamicTables();
        assertThat(PlanReport.render(mirror, "mirror", new TreeMap<>(Map.of("mirror", mirror, "other", weekly))))
                .isEqualTo("""
                        Table         Lag  Interval  Worst staleness  Refreshes a day      Refresh
                        A      downstream        5m               5m              288  incremental
                        B          1h 30m    1h 30m           1h 35m               16  incremental  past its lag
                        C              1h       30m               1h               48      unknown  blocked

                        Why a refresh is not incremental, or may not be:
                          C: it has a LIMIT

                        The path behind each broken lag, with its intervals:
                          1h 35m against 1h 30m: A (5m) -> B (1h 30m)

                        --schedule      Refreshes a day  Broken lags  Furthest past its lag
                        mirror (above)              352            1  B, 1h 35m against 1h 30m
                        other                      0.14            0  -
                        """);
    }

    @Test
    void mermaidDrawsTablesViewsAndSources() {
        assertThat(MermaidGraph.render(project.build())).startsWith("""
                flowchart LR
                  n1[("RAW")]
                  n2(["V"])
                  n3["A<br>lag downstream, every 5m, worst 5m"]
                  n4["B<br>lag 1h 30m, every 1h 30m, worst 1h 35m"]:::late
                  n5["C<br>lag 1h, every 30m, worst 1h"]:::held
                  n3 --> n2
                  n1 --> n3
                  n2 --> n4
                  n4 --> n5
                """);
    }

    @Test
    void namesStayText() {
        Project odd = new Project().table("S_1.\"<b>\n_x_\"", Status.EXACT, List.of());
        assertThat(MermaidGraph.render(odd.build())).contains("n1[\"S_1#46;#34;#60;b#62;#9226;#95;x#95;#34;<br>");
        assertThat(PlanReport.render(odd.build().dynamicTables(), "mirror", Map.of()))
                .contains("\nS_1.\"<b>\u240a_x_\"  ");
    }
}
