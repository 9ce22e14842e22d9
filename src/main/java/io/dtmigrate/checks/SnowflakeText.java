package io.dtmigrate.checks;

import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.parse.Splitter;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.SyntaxException;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The text of a check, parsed as the Snowflake query that it is. */
public record SnowflakeText(Tokens tokens, Query query) {
    public static SnowflakeText parse(String sql) {
        List<SnowflakeText> parsed = new ArrayList<>();
        try {
            Splitter.split(SourceFile.of("", sql), (fragment, tokens) -> {
                if (fragment.isTooLong() || !(SqlParser.parse(fragment, tokens) instanceof Statement.Read read)) {
                    throw unreadable();
                }
                parsed.add(new SnowflakeText(tokens, read.query()));
            });
        } catch (SyntaxException e) {
            throw unreadable();
        }
        if (parsed.size() != 1) {
            throw unreadable();
        }
        return parsed.get(0);
    }

    /** A name as Snowflake stores it, in quotes, since it may be a keyword. */
    public static String name(String key) {
        return '"' + key.replace("\"", "\"\"") + '"';
    }

    public static String name(List<String> keys) {
        return keys.stream().map(SnowflakeText::name).collect(Collectors.joining("."));
    }

    public static String literal(Expr.Literal literal) {
        return switch (literal.kind()) {
            case STRING -> "'" + literal.value().replace("\\", "\\\\").replace("'", "''") + "'";
            case BINARY -> "X'" + literal.value() + "'";
            default -> literal.value().startsWith("-") ? "(" + literal.value() + ")" : literal.value();
        };
    }

    /** The query as any session can run it: with these names for its tables, and these values for its variables. */
    public String standingAlone(Function<ObjectName, String> tables, Map<String, Expr.Literal> variables) {
        Map<Src, String> changes = new TreeMap<>(Comparator.comparingInt(Src::first));
        Reads.of(query).tables().forEach(table -> changes.put(table.name().src(), tables.apply(table.name())));
        Trees.walk(query, node -> {
            Expr.Literal value = node instanceof Expr.Variable variable ? variables.get(variable.name()) : null;
            if (value != null) {
                changes.put(node.src(), literal(value));
            }
            return true;
        });
        String sql = tokens.file().text();
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Map.Entry<Src, String> change : changes.entrySet()) {
            text.append(sql, done, tokens.start(change.getKey().first())).append(change.getValue());
            done = tokens.end(change.getKey().last());
        }
        return text.append(sql, done, sql.length()).toString();
    }

    private static NoCheckException unreadable() {
        return new NoCheckException("its parts do not make one query");
    }
}
