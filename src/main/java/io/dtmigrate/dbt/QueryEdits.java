package io.dtmigrate.dbt;

import io.dtmigrate.dbt.TextEdit.Side;
import io.dtmigrate.dbt.TokenAlignment.Match;
import io.dtmigrate.print.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The edits that turn a Snowflake query into its translation. */
final class QueryEdits {
    /** The words after which an expression starts. */
    private static final Set<String> OPENERS = Set.of(
            "select",
            "distinct",
            "from",
            "join",
            "on",
            "where",
            "by",
            "having",
            "qualify",
            "and",
            "or",
            "not",
            "case",
            "when",
            "then",
            "else",
            "in",
            "between",
            "like",
            "ilike",
            "all",
            "union",
            "as");

    private final String source;
    private final String target;
    private final List<TextToken> before;
    private final List<TextToken> after;

    private QueryEdits(String source, String target, Dialect dialect) {
        this.source = source;
        this.target = target;
        after = TextToken.of(target, dialect);
        before = joinSchemas(
                TextToken.ofSnowflake(source),
                after.stream().map(TextToken::key).collect(Collectors.toSet()));
    }

    /** Makes one token of {@code db.raw} where it becomes {@code db_raw}, so that Jinja in either word can stay. */
    private static List<TextToken> joinSchemas(List<TextToken> tokens, Set<String> targetWords) {
        List<TextToken> joined = new ArrayList<>();
        for (TextToken token : tokens) {
            int first = joined.size() - 3;
            if (token.is(".") && first >= 0 && joined.get(first + 1).is(".")) {
                TextToken database = joined.get(first);
                TextToken schema = joined.get(first + 2);
                String text = database.text() + "." + schema.text();
                String key = database.key() + "_" + schema.key();
                if (targetWords.contains(key) && schema.end() - database.start() == text.length()) {
                    joined.subList(first, joined.size()).clear();
                    joined.add(new TextToken(database.start(), schema.end(), text, key));
                }
            }
            joined.add(token);
        }
        return joined;
    }

    static List<TextEdit> between(String source, String target, Dialect dialect) {
        return new QueryEdits(source, target, dialect).edits();
    }

    private List<TextEdit> edits() {
        List<Match> matches = new ArrayList<>(TokenAlignment.of(before, after));
        matches.add(new Match(before.size(), after.size()));
        List<TextEdit> edits = new ArrayList<>();
        Match last = new Match(-1, -1);
        for (Match next : matches) {
            if (next.before() > last.before() + 1) {
                edits.add(replacement(last, next));
            } else if (next.after() > last.after() + 1) {
                edits.add(insertion(last, next));
            }
            TextToken same = next.before() < before.size() ? before.get(next.before()) : null;
            if (same != null
                    && same.isWord()
                    && same.text().contains(".")
                    && !same.key().contains(".")) {
                int dot = same.start() + same.text().indexOf('.');
                edits.add(TextEdit.replacing(dot, dot + 1, "_"));
            }
            last = next;
        }
        return edits;
    }

    /** The spacing on either side stays the author's, unless it is plain spaces where the translation has none. */
    private TextEdit replacement(Match last, Match next) {
        int left = endOf(before, last.before());
        int right = startOf(before, next.before(), source);
        int start = before.get(last.before() + 1).start();
        int end = before.get(next.before() - 1).end();
        int from = endOf(after, last.after());
        int to = startOf(after, next.after(), target);
        if (next.after() == last.after() + 1) {
            boolean inLine = isSpaces(left, start) && isSpaces(end, right);
            return inLine && (from == to || (left == start) == (end == right))
                    ? TextEdit.replacing(left, right, target.substring(from, to))
                    : TextEdit.replacing(start, left < start && isSpaces(end, right) ? right : end, "");
        }
        TextToken opening = after.get(last.after() + 1);
        TextToken ending = after.get(next.after() - 1);
        boolean needsBreak = ending.isLineComment() && !source.startsWith("\n", end);
        return TextEdit.replacing(
                from == opening.start() && isSpaces(left, start) ? left : start,
                to == ending.end() && isSpaces(end, right) ? right : end,
                target.substring(
                        left == start ? from : opening.start(), end == right || needsBreak ? to : ending.end()));
    }

    private boolean isSpaces(int from, int to) {
        return source.substring(from, to).chars().allMatch(letter -> letter == ' ');
    }

    private TextEdit insertion(Match last, Match next) {
        List<TextToken> added = after.subList(last.after() + 1, next.after());
        int left = endOf(before, last.before());
        int right = startOf(before, next.before(), source);
        int from = endOf(after, last.after());
        int to = startOf(after, next.after(), target);
        TextToken ending = added.get(added.size() - 1);
        if (last.before() < 0 || (next.before() < before.size() && leadsIn(before.get(last.before()), added))) {
            return TextEdit.inserting(
                    right, target.substring(left == right ? from : added.get(0).start(), to));
        }
        String text = target.substring(from, left == right || ending.isLineComment() ? to : ending.end());
        return new TextEdit(left, left, Side.LEFT, text);
    }

    /** Whether added tokens start what follows them, as {@code CAST(} does, rather than end what came before. */
    private static boolean leadsIn(TextToken previous, List<TextToken> added) {
        int opened = added.stream().mapToInt(TextToken::nesting).sum();
        if (previous.isComment() || opened != 0) {
            return previous.isLineComment() || opened >= 0;
        }
        return OPENERS.contains(previous.key()) || previous.text().matches("[-,(\\[+/=<>!|%]+");
    }

    private static int endOf(List<TextToken> tokens, int index) {
        return index < 0 ? 0 : tokens.get(index).end();
    }

    private static int startOf(List<TextToken> tokens, int index, String text) {
        return index == tokens.size() ? text.length() : tokens.get(index).start();
    }
}
