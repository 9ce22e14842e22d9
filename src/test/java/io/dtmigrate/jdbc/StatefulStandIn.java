package io.dtmigrate.jdbc;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.TargetProvider;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Singdata or Databricks as far as deploy meets them, from their manuals, with the rows in DuckDB. Each statement must
 * pass the target's validator. Where a manual is unclear, it takes the reading that is worst for deploy: a refresh does
 * nothing unless rows of a table changed, and fails once the query's columns differ from those at creation.
 */
public final class StatefulStandIn implements Backend {
    private static final String NAME = "([\\w.\"]+)";
    private static final Pattern CREATE = pattern(
            "CREATE (OR REPLACE )?(TABLE|VIEW|DYNAMIC TABLE|MATERIALIZED VIEW) (IF NOT EXISTS )?" + NAME + "(.*)");
    private static final Pattern QUERY = pattern("(.*?)\\sAS\\s(.*)");
    private static final Pattern FUNCTION =
            pattern("CREATE OR REPLACE FUNCTION " + NAME + "\\((\\w+) .*?\\sRETURN\\s(.*)");
    private static final Pattern ON_OBJECT =
            pattern("(DROP|REFRESH) (TABLE|VIEW|DYNAMIC TABLE|MATERIALIZED VIEW) (?:IF EXISTS )?" + NAME);
    private static final Pattern DESCRIBE =
            pattern("(?:DESC EXTENDED|DESCRIBE TABLE EXTENDED|DESC(?:RIBE)? (FUNCTION)(?: EXTENDED)?) " + NAME);
    private static final Pattern ALTER = pattern("ALTER TABLE " + NAME + " (.*)");
    private static final Pattern ADD_AFTER = pattern("ADD COLUMN (\\S+) (.*) AFTER (\\S+)");
    private static final Pattern INSERT = pattern("INSERT (INTO|OVERWRITE) (?:TABLE )?" + NAME + "(.*)");

    /** A table or a view. {@code seen} is the count of writes at its last refresh; -1 before the first. */
    private record Stored(String kind, String query, int seen) {}

    private final Backend rows = Backend.duckDb("jdbc:duckdb:");
    private final Map<String, Stored> objects = new HashMap<>();
    private final Map<String, String> functions = new HashMap<>();
    private final Set<String> widenable = new HashSet<>();
    private final TargetProvider target;
    private final boolean singdata;
    private int writes;
    private boolean explains;

    public StatefulStandIn(String target) {
        this.target = Targets.find(target).orElseThrow();
        this.singdata = target.equals("singdata");
    }

    @Override
    public Answer run(String sent) throws SQLException {
        List<Finding> faults = target.validate(SourceFile.of("statement", sent));
        if (!faults.isEmpty()) {
            throw new AssertionError(faults.get(0).message() + " in " + sent);
        }
        String sql = sent.replace('`', '"')
                .replace("\\'", "''")
                .replace("\\\\", "\\")
                .replace("TIMESTAMP_NTZ", "TIMESTAMP");
        for (Pattern form : List.of(CREATE, FUNCTION, ON_OBJECT, DESCRIBE, ALTER, INSERT)) {
            Matcher match = form.matcher(sql);
            if (match.matches()) {
                return form == DESCRIBE ? describe(match) : change(form, match);
            }
        }
        if (singdata && sql.startsWith("EXPLAIN REFRESH DYNAMIC TABLE ")) {
            return explain(require(key(sql.replaceAll(".* ", "")), "DYNAMIC TABLE"));
        }
        explains |= sql.equals("SET cz.optimizer.explain.can.incrementalize = true");
        if (sql.startsWith("SHOW ")) {
            return show(sql);
        }
        if (sql.matches("CREATE SCHEMA IF NOT EXISTS \\S+\\.\\S+")) {
            rows.run("ATTACH IF NOT EXISTS ':memory:' AS " + sql.replaceAll(".* |\\..*", ""));
        }
        return rows.run(sql.matches("(?s)(SET|COMMENT ON) .*") ? "SELECT 1" : sql);
    }

    private Answer change(Pattern form, Matcher match) throws SQLException {
        if (form == CREATE) {
            create(match);
        } else if (form == FUNCTION) {
            rows.run("CREATE OR REPLACE MACRO " + match.group(1) + "(" + match.group(2) + ") AS " + match.group(3));
            functions.put(key(match.group(1)), match.group(3));
        } else if (form == ON_OBJECT) {
            dropOrRefresh(match.group(1), match.group(2), key(match.group(3)));
        } else if (form == ALTER) {
            alter(key(match.group(1)), match.group(2));
        } else {
            String table = key(match.group(2));
            require(table, "TABLE");
            rows.run(match.group(1).equals("OVERWRITE") ? "DELETE FROM " + table : "SELECT 1");
            rows.run("INSERT INTO " + table + match.group(3));
            writes += table.contains("dtmigrate") ? 0 : 1;
        }
        return Answer.of(List.of());
    }

    private void create(Matcher create) throws SQLException {
        String kind = create.group(2);
        String name = key(create.group(4));
        Stored old = objects.get(name);
        if (old != null && create.group(3) != null) {
            return;
        }
        if (old != null && (create.group(1) == null || !old.kind.equals(kind))) {
            throw new SQLException(name + " exists already");
        }
        Matcher parts = QUERY.matcher(create.group(5));
        String query = parts.matches() ? parts.group(2) : "";
        if (query.isEmpty()) {
            rows.run("CREATE OR REPLACE TABLE " + name
                    + create.group(5).replaceAll(" COMMENT '[^']*'| MASK [\\w.]+| TBLPROPERTIES .*", ""));
        } else if (kind.equals("VIEW")) {
            // The engine expands a star once.
            String columns = rows.run(query).columns().stream()
                    .map(Database.Column::name)
                    .collect(Collectors.joining(", "));
            rows.run("CREATE OR REPLACE VIEW " + name + " AS SELECT " + columns + " FROM (" + query + ")");
        } else {
            boolean waits = singdata && !kind.equals("TABLE");
            rows.run("CREATE OR REPLACE TABLE " + name + " AS FROM (" + query + ")" + (waits ? " LIMIT 0" : ""));
            writes++;
        }
        objects.put(name, new Stored(kind, query, singdata ? -1 : writes));
    }

    private void dropOrRefresh(String verb, String kind, String name) throws SQLException {
        Stored stored = require(name, kind);
        if (verb.equals("DROP")) {
            rows.run("DROP " + (kind.equals("VIEW") ? "VIEW " : "TABLE ") + name);
            objects.remove(name);
            return;
        }
        if (!rows.run(stored.query).columns().equals(rows.run("FROM " + name).columns())) {
            throw new SQLException("the columns of " + name + " were fixed at its creation");
        }
        if (stored.seen != writes) {
            String before = rows.run("FROM " + name + " ORDER BY ALL").rows().toString();
            rows.run("CREATE OR REPLACE TABLE " + name + " AS " + stored.query);
            writes += before.equals(
                            rows.run("FROM " + name + " ORDER BY ALL").rows().toString())
                    ? 0
                    : 1;
            objects.put(name, new Stored(kind, stored.query, writes));
        }
    }

    private void alter(String table, String action) throws SQLException {
        require(table, "TABLE");
        Matcher after = ADD_AFTER.matcher(action);
        if (action.contains("'delta.enableTypeWidening' = 'true'")) {
            widenable.add(table);
        } else if (action.contains(" TYPE ") && !singdata && !widenable.contains(table)) {
            throw new SQLException("[DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP] type widening is off");
        } else if (after.matches()) {
            List<String> columns = new ArrayList<>(rows.run("FROM " + table).columns().stream()
                    .map(Database.Column::name)
                    .toList());
            columns.add(columns.indexOf(after.group(3)) + 1, "NULL::" + after.group(2) + " AS " + after.group(1));
            rows.run(
                    "CREATE OR REPLACE TABLE " + table + " AS SELECT " + String.join(", ", columns) + " FROM " + table);
        } else if (!action.contains("COMMENT '") && !action.contains("PROPERTIES (")) {
            rows.run("ALTER TABLE " + table + " " + action.replace("CHANGE COLUMN", "ALTER COLUMN"));
        }
    }

    private Answer describe(Matcher describe) throws SQLException {
        String name = key(describe.group(2));
        if (describe.group(1) != null && functions.containsKey(name)) {
            return Answer.of(List.of(List.of(functions.get(name))));
        }
        Stored stored = require(name, null);
        List<List<String>> lines = new ArrayList<>();
        for (List<String> column : rows.run("DESCRIBE " + name).rows()) {
            String type = column.get(1).toLowerCase(Locale.ROOT).replace("varchar", "string");
            lines.add(List.of(column.get(0), type + (singdata && column.get(2).equals("NO") ? " not null" : "")));
        }
        lines.add(List.of("", ""));
        lines.add(List.of(singdata ? "# detailed table information" : "# Detailed Table Information", ""));
        lines.add(
                singdata
                        ? List.of("type", stored.kind)
                        : List.of(
                                "Type", stored.kind.replace("TABLE", "MANAGED").replace(' ', '_')));
        lines.add(List.of(
                singdata ? "view_original_text" : "View Text", stored.kind.equals("TABLE") ? "" : stored.query));
        return Answer.of(lines);
    }

    /** The page dynamic-table-incre gives the field. Of the causes of a no, only a view as a source is modelled. */
    private Answer explain(Stored table) {
        boolean readsView = objects.entrySet().stream()
                .anyMatch(object -> object.getValue().kind.equals("VIEW")
                        && key(table.query).contains(object.getKey()));
        String answer = "CanBeIncrementalized: " + (readsView ? "No because it reads a view" : "Yes");
        return Answer.of(List.of(List.of("Plan:\n" + (explains ? answer : "") + "\nTableSink")));
    }

    private Answer show(String sql) throws SQLException {
        if (sql.equals("SHOW SCHEMAS")) {
            return rows.run("SELECT schema_name FROM duckdb_schemas()");
        }
        String prefix = key(sql.replace("SHOW TABLES IN ", "")) + ".";
        return Answer.of(objects.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> List.of(name.split("\\.")))
                .toList());
    }

    /** Singdata's manual gives no text for this error when the schema is missing too. */
    private Stored require(String name, String kind) throws SQLException {
        Stored stored = objects.get(name);
        if (stored == null) {
            throw new SQLException(singdata ? "CZLH-42000" : "[TABLE_OR_VIEW_NOT_FOUND] " + name);
        }
        if (kind != null && !stored.kind.equals(kind)) {
            throw new SQLException(name + " is a " + stored.kind + ", not a " + kind);
        }
        return stored;
    }

    private static String key(String name) {
        return name.replace("\"", "").toLowerCase(Locale.ROOT);
    }

    private static Pattern pattern(String text) {
        return Pattern.compile(text, Pattern.DOTALL);
    }
}
