package io.dtmigrate.jdbc.extract;

import io.dtmigrate.compiler.TablesRead;
import io.dtmigrate.jdbc.DottedName;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one extracted file needs.
 *
 * @param relations the tables and views that the compiler finds it to read
 * @param calls every name before a parenthesis. Most are built-in functions, and the account tells them apart.
 * @param complete false if the compiler cannot read the file, so that relations may be missing
 */
record References(NavigableSet<DottedName> relations, NavigableSet<DottedName> calls, boolean complete) {
    private static final String PART = "(?:[A-Za-z_][\\w$]*+|(?:\"[^\"\\n]++\")++)";
    private static final Pattern CALL = Pattern.compile("(?<![\\w$.])(" + PART + "(?:\\." + PART + "){0,2})\\s*+\\(");
    private static final Pattern SQL_BODY =
            Pattern.compile("(?s)\\nLANGUAGE SQL\\n(?:[^\\n]*+\\n)*?AS '((?:[^']++|'')*+)'");

    static References of(DottedName object, String sql) {
        List<Optional<List<List<String>>>> reads = new ArrayList<>(List.of(TablesRead.of(sql)));
        // A function's body is a string, which holds a query or an expression.
        SQL_BODY.matcher(sql)
                .results()
                .forEach(body ->
                        reads.add(TablesRead.of("SELECT (\n" + body.group(1).replace("''", "'") + "\n)")));
        NavigableSet<DottedName> relations = new TreeSet<>();
        reads.forEach(names ->
                names.orElse(List.of()).forEach(name -> relations.add(resolved(new DottedName(name), object))));
        relations.remove(object);
        NavigableSet<DottedName> calls = new TreeSet<>();
        CALL.matcher(sql).results().forEach(call -> calls.add(resolved(DottedName.parse(call.group(1)), object)));
        return new References(relations, calls, reads.stream().allMatch(Optional::isPresent));
    }

    private static DottedName resolved(DottedName name, DottedName object) {
        Stream<String> context =
                object.parts().stream().limit(Math.max(0, 3 - name.parts().size()));
        return new DottedName(Stream.concat(context, name.parts().stream()).toList());
    }
}
