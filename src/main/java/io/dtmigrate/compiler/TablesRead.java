package io.dtmigrate.compiler;

import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.parse.Splitter;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.SyntaxException;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Workers;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds the tables that Snowflake SQL names, with the parser alone. */
public final class TablesRead {
    private TablesRead() {}

    /** Each name once, as stored: {@code raw."Orders"} is {@code [RAW, Orders]}. Nothing if a statement cannot be parsed. */
    public static Optional<List<List<String>>> of(String sql) {
        Set<List<String>> names = new LinkedHashSet<>();
        AtomicBoolean parsed = new AtomicBoolean(true);
        // The parser needs a worker's deep stack.
        Workers.run(
                "Parsing",
                1,
                only -> Splitter.split(SourceFile.of("", sql), (fragment, tokens) -> {
                    try {
                        Reads.of(SqlParser.parse(fragment, tokens))
                                .tables()
                                .forEach(table -> names.add(table.name().parts().stream()
                                        .map(Ident::key)
                                        .toList()));
                    } catch (SyntaxException e) {
                        parsed.set(false);
                    }
                }));
        return parsed.get() ? Optional.of(List.copyOf(names)) : Optional.empty();
    }
}
