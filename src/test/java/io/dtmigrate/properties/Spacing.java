package io.dtmigrate.properties;

import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.Splitter;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Snowflake text as its tokens and the gaps around them: one more gap than tokens. Text that is not SQL is a token. */
record Spacing(List<String> tokens, List<String> gaps) {
    static Spacing of(String sql) {
        SourceFile file = SourceFile.of("input.sql", sql);
        List<Integer> cuts = new ArrayList<>(List.of(0));
        Splitter.split(file, (fragment, tokens) -> {
            if (fragment.head().verb() == Verb.NONE) {
                cuts.addAll(List.of(fragment.start(), fragment.after()));
                return;
            }
            for (int i = 0; i < tokens.size(); i++) {
                cuts.addAll(List.of(tokens.start(i), tokens.end(i)));
            }
            if (fragment.after() > fragment.end()) {
                String end = file.text().charAt(fragment.after() - 1) == ';' ? ";" : "->>";
                cuts.addAll(List.of(fragment.after() - end.length(), fragment.after()));
            }
        });
        cuts.add(file.text().length());
        Spacing spacing = new Spacing(new ArrayList<>(), new ArrayList<>());
        for (int i = 1; i < cuts.size(); i++) {
            (i % 2 == 0 ? spacing.tokens : spacing.gaps).add(file.text().substring(cuts.get(i - 1), cuts.get(i)));
        }
        return spacing;
    }

    /** The same tokens, with each gap made anew from its number and its text. */
    String withGaps(BiFunction<Integer, String, String> gap) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < gaps.size(); i++) {
            text.append(gap.apply(i, gaps.get(i))).append(i < tokens.size() ? tokens.get(i) : "");
        }
        return text.toString();
    }
}
