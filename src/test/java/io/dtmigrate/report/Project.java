package io.dtmigrate.report;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Refresh;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Source;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Builds a translation for tests of the reports, which then stay as they are when the compiler learns more. */
public final class Project {
    private final List<Statement> statements = new ArrayList<>();
    private final List<DynamicTable> tables = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    /** A pipeline with a broken lag, a warning, a manual table that blocks two, and one that blocks none. */
    public static Project shop() {
        Project shop = new Project().external("RAW.ORDERS").external("RAW.NOTES");
        shop.statement("use", null, Status.OMITTED, "USE ROLE loader;", "");
        shop.table("S.LONELY", Status.MANUAL, List.of(), "RAW.NOTES").remark("DT901", Severity.ERROR, 3, "no way");
        shop.timed("S.CLEAN", null, 300, 300, List.of(), "RAW.ORDERS");
        shop.timed("S.GOLD", 600L, 600, 900, List.of("S.CLEAN", "S.GOLD"), "S.CLEAN")
                .remark("DT201", Severity.NOTE, 1, "1 table can be staler than its lag");
        shop.table("S.RISKY", Status.REVIEW, List.of(), "S.GOLD").remark("DT209", Severity.WARNING, 3, "short history");
        shop.table("S.MOOD", Status.MANUAL, List.of(), "RAW.NOTES").remark("DT902", Severity.ERROR, 2, "no SENTIMENT");
        shop.table("S.DAILY", Status.REVIEW, List.of("S.MOOD"), "S.MOOD", "S.CLEAN")
                .remark("DT125", Severity.WARNING, 0, "this waits for S.MOOD");
        return shop.table("S.WEEKLY", Status.REVIEW, List.of("S.DAILY"), "S.DAILY")
                .remark("DT125", Severity.WARNING, 0, "this waits for S.DAILY");
    }

    public Project external(String name) {
        return source(name, "external");
    }

    public Project source(String name, String kind, String... reads) {
        sources.add(new Source(name, name.toLowerCase(Locale.ROOT), kind, List.of(reads)));
        return this;
    }

    /** A table that keeps its lag of an hour. */
    public Project table(String name, Status status, List<String> blockedBy, String... reads) {
        String target = name.toLowerCase(Locale.ROOT);
        return define(new DynamicTable(
                name,
                target,
                status,
                3600L,
                false,
                1800L,
                3600L,
                List.of(reads),
                blockedBy,
                List.of(),
                List.of(),
                new Refresh(Refresh.Mode.UNKNOWN, "it has a LIMIT")));
    }

    public Project timed(String name, Long lag, long interval, long staleness, List<String> path, String... reads) {
        String target = name.toLowerCase(Locale.ROOT);
        return define(new DynamicTable(
                name,
                target,
                Status.EXACT,
                lag,
                lag == null,
                interval,
                staleness,
                List.of(reads),
                List.of(),
                path,
                List.of(),
                new Refresh(Refresh.Mode.INCREMENTAL, "")));
    }

    public Project statement(String kind, String object, Status status, String source, String output) {
        return statement(kind, object, status, source, output, List.of());
    }

    private Project statement(
            String kind, String object, Status status, String source, String output, List<String> blockedBy) {
        int line = statements.isEmpty() ? 1 : last().endLine() + 2;
        int endLine = line + (int) source.lines().count() - 1;
        statements.add(
                new Statement("shop.sql", line, endLine, kind, object, status, source, output, blockedBy, List.of()));
        return this;
    }

    /** A diagnostic in the last statement, this many lines after its first. */
    public Project remark(String code, Severity severity, int offset, String message) {
        String line = last().source().lines().toList().get(offset);
        diagnostics.add(
                new Diagnostic(code, severity, "shop.sql", last().line() + offset, 1, 1, message, "Mend it.", line));
        return this;
    }

    public Translation build() {
        return new Translation("singdata", statements, tables, sources, diagnostics, List.of());
    }

    private Project define(DynamicTable table) {
        tables.add(table);
        String from = "\nFROM " + String.join(", ", table.reads()) + ";";
        String head = "CREATE DYNAMIC TABLE " + table.name();
        String source = head + "\n  TARGET_LAG = '1 hour'\nAS SELECT id, IFF(paid, 1, 0) AS paid" + from;
        String output =
                head + "\n  REFRESH INTERVAL '1' HOUR\n  VCLUSTER default\nAS SELECT id, IF(paid, 1, 0) AS paid" + from;
        return statement(
                "create_dynamic_table",
                table.name(),
                table.status(),
                source,
                table.status() == Status.MANUAL ? "" : output,
                table.blockedBy());
    }

    private Statement last() {
        return statements.get(statements.size() - 1);
    }
}
