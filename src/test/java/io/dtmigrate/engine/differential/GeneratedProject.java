package io.dtmigrate.engine.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Snowflake project with its rows: layers of dynamic tables over a few tables. The same seed gives the same text. */
public final class GeneratedProject {
    private static final Pattern HOLE = Pattern.compile("<([a-z]+)>");
    private static final int SOURCES = 2;
    private static final int ROWS = 16;
    private static final int LAYERS = 3;

    /** Its first column is unique text, which breaks ties and orders its rows. */
    record Table(String name, String query, List<Item> columns, List<Table> reads) {
        String definition() {
            return reads.isEmpty()
                    ? "CREATE TABLE %s AS\n%s;\n".formatted(name, query)
                    : "CREATE DYNAMIC TABLE %s TARGET_LAG = '1 hour' WAREHOUSE = w AS\n%s;\n".formatted(name, query);
        }
    }

    /** A column or an expression, and the kind of hole that it can fill. */
    record Item(String sql, String kind) {}

    private enum Shape {
        PLAIN,
        WINDOW,
        LATEST,
        AGGREGATE,
        FLATTEN
    }

    private final Random random;
    private final List<Table> tables = new ArrayList<>();
    private int names;

    public GeneratedProject(long seed, int dynamicTables) {
        random = new Random(seed);
        while (tables.size() < SOURCES) {
            tables.add(source());
        }
        List<Table> previous = List.copyOf(tables);
        for (int layer = 1; layer <= LAYERS; layer++) {
            int start = tables.size();
            while (tables.size() < SOURCES + dynamicTables * layer / LAYERS) {
                tables.add(dynamicTable(pick(previous)));
            }
            previous = List.copyOf(tables.subList(start, tables.size()));
        }
    }

    public String sql() {
        return tables.stream().map(Table::definition).collect(joining("\n"));
    }

    /** Each after those that it reads. */
    List<Table> tables() {
        return tables;
    }

    private Table source() {
        List<Item> items = new ArrayList<>(List.of(new Item("column1", "id")));
        for (Patterns.Source source : Patterns.SOURCES) {
            String value = "column" + (items.size() + 1);
            String typed = source.kind().equals("json") ? "PARSE_JSON(" + value + ")" : value + "::" + source.type();
            items.add(new Item(typed, source.kind()));
        }
        StringJoiner rows = new StringJoiner(",\n    ", "FROM VALUES\n    ", "");
        for (int row = 0; row < ROWS; row++) {
            rows.add(Patterns.SOURCES.stream()
                    .map(source -> random.nextInt(7) == 0 ? "NULL" : pick(source.values()))
                    .collect(joining(", ", "('r" + row + "', ", ")")));
        }
        return table("raw_" + tables.size(), items, rows.toString(), List.of());
    }

    private Table dynamicTable(Table upstream) {
        String name = "table_" + tables.size();
        if (tables.size() % 9 == 0) {
            return overUnion(name, upstream);
        }
        List<Table> reads =
                random.nextInt(3) == 0 ? List.of(upstream, tables.get(random.nextInt(SOURCES))) : List.of(upstream);
        if (random.nextInt(3) > 0) {
            return select(name, reads);
        }
        Table step = select("step", reads);
        Table last = select(name, List.of(step));
        return new Table(name, "WITH step AS (\n" + step.query() + "\n)\n" + last.query(), last.columns(), reads);
    }

    /** A correlated subquery over a UNION ALL. Half are also joined to their input by USING, and name its columns bare. */
    private Table overUnion(String name, Table upstream) {
        List<String> columns = upstream.columns().stream().map(Item::sql).toList();
        String union = "WITH twice AS (SELECT * FROM %1$s UNION ALL SELECT %2$s || '+', %3$s FROM %1$s)\n"
                .formatted(upstream.name(), columns.get(0), String.join(", ", columns.subList(1, columns.size())));
        boolean joins = tables.size() % 2 == 0;
        List<Item> scope = qualified("a", upstream);
        List<Item> items = scalars(joins ? upstream.columns() : scope);
        Table source = tables.get(0);
        String subquery =
                pick(Patterns.CORRELATED).formatted(source.name() + " c", fill("<key>", qualified("c", source)));
        items.add(new Item(fill(subquery, scope), "num"));
        String join = joins ? " LEFT JOIN %s b USING (%s)".formatted(upstream.name(), columns.get(0)) : "";
        Table table = table(name, items, "FROM twice a" + join, List.of(upstream, source));
        return new Table(name, union + table.query(), table.columns(), table.reads());
    }

    private Table select(String name, List<Table> reads) {
        Shape shape = pick(List.of(Shape.values()));
        List<Item> scope = qualified("a", reads.get(0));
        String id = scope.get(0).sql();
        StringBuilder tail = new StringBuilder("FROM " + reads.get(0).name() + " a");
        if (reads.size() > 1) {
            List<Item> joined = qualified("b", reads.get(1));
            tail.append("\n%s %s AS b ON %s = %s"
                    .formatted(
                            pick(List.of("JOIN", "LEFT JOIN")),
                            reads.get(1).name(),
                            fill("<key>", joined),
                            fill("<key>", scope)));
            id += " || '.' || NVL(" + joined.get(0).sql() + ", '')";
            scope.addAll(joined);
        }
        if (shape == Shape.FLATTEN && !matching("json", scope).isEmpty()) {
            String outer = pick(List.of("", ", OUTER => TRUE"));
            tail.append(fill(",\n    LATERAL FLATTEN(input => <json>:items" + outer + ") f", scope));
            id += " || '/' || NVL(f.index, -1)";
            scope.addAll(List.of(new Item("f.value:sku::STRING", "text"), new Item("f.value:qty::INT", "num")));
        }
        scope.removeIf(item -> item.kind().equals("id"));
        scope.add(new Item(id, "id"));
        tail.append("\nWHERE ").append(fillOne(Patterns.FILTERS, scope));
        List<Item> items = shape == Shape.AGGREGATE ? aggregates(scope, tail) : scalars(scope);
        for (int i = 0; shape == Shape.WINDOW && i < 3; i++) {
            items.add(new Item(fillOne(Patterns.WINDOWS, scope), "num"));
        }
        if (shape == Shape.LATEST) {
            tail.append(
                    fill("\nQUALIFY ROW_NUMBER() OVER (PARTITION BY <key> ORDER BY <time> <dir>, <id>) < 3", scope));
        }
        return table(name, items, tail.toString(), reads);
    }

    private List<Item> scalars(List<Item> scope) {
        List<Item> items = new ArrayList<>();
        for (String kind : List.of("id", "key", "num", "num", "num", "text", "text", "time", "time", "json")) {
            if (!matching(kind, scope).isEmpty()) {
                items.add(new Item(
                        fillOne(Patterns.SCALARS.getOrDefault(kind, List.of("<" + kind + ">")), scope), kind));
            }
        }
        return items;
    }

    private List<Item> aggregates(List<Item> scope, StringBuilder tail) {
        String key = fill("<key>", scope);
        String period = fill("DATE_TRUNC('year', <time>)", scope);
        List<Item> items = new ArrayList<>(List.of(
                new Item(fill("MIN(<id>)", scope), "id"),
                new Item(key, "key"),
                new Item(period, "time"),
                new Item(fillOne(Patterns.TEXT_AGGREGATES, scope), "text")));
        for (int i = 0; i < 4; i++) {
            items.add(new Item(fillOne(Patterns.AGGREGATES, scope), "num"));
        }
        if (random.nextInt(3) == 0 && key.matches("\\w+\\.(\\w+|\"[^\"]+\")")) {
            // A subquery that reads a GROUP BY key.
            Table source = tables.get(0);
            String count = "(SELECT COUNT(*) FROM %s c WHERE %s = %s)"
                    .formatted(source.name(), fill("<key>", qualified("c", source)), key);
            items.add(new Item("COUNT(*) + " + count, "num"));
            tail.append("\nGROUP BY ").append(key + ", " + period);
            return items;
        }
        tail.append("\nGROUP BY ").append(pick(List.of("ALL", "2, 3", key + ", " + period)));
        return items;
    }

    private Table table(String name, List<Item> items, String tail, List<Table> reads) {
        List<Item> columns = new ArrayList<>();
        StringJoiner query = new StringJoiner(",\n    ", "SELECT\n    ", "\n" + tail);
        for (Item item : items) {
            String column = (random.nextInt(8) == 0 ? "\"My %s %d\"" : "%s_%d").formatted(item.kind(), names++);
            columns.add(new Item(column, item.kind()));
            query.add(item.sql() + " AS " + column);
        }
        return new Table(name, query.toString(), columns, reads);
    }

    private String fillOne(List<String> patterns, List<Item> scope) {
        boolean hasJson = !matching("json", scope).isEmpty();
        List<String> usable = patterns.stream()
                .filter(pattern -> hasJson || !pattern.contains("<json>"))
                .toList();
        return fill(pick(usable), scope);
    }

    private String fill(String pattern, List<Item> scope) {
        return HOLE.matcher(pattern)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        pick(Patterns.CONSTANTS.getOrDefault(hole.group(1), matching(hole.group(1), scope)))));
    }

    private static List<String> matching(String kind, List<Item> scope) {
        return scope.stream()
                .filter(item -> item.kind().equals(kind))
                .map(Item::sql)
                .toList();
    }

    private static List<Item> qualified(String alias, Table table) {
        List<Item> columns = new ArrayList<>();
        table.columns().forEach(column -> columns.add(new Item(alias + "." + column.sql(), column.kind())));
        return columns;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
