package io.dtmigrate.dbt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/**
 * Finds the tokens that a translation left as they were. It compares bracket by bracket, so that the comma in an added
 * {@code DECIMAL(10, 2)} is not taken for one of the select list.
 */
final class TokenAlignment {
    /** A token of the original, and the same token in the translation. */
    record Match(int before, int after) {}

    /** A token, or a bracket with all that it holds, up to and without the token {@code to}. */
    private record Item(int from, int to, String key) {
        boolean isBracket() {
            return to > from + 1;
        }
    }

    /** A diff's time grows with the square of its input, so a larger stretch counts as wholly changed. */
    private static final int MOST_ITEMS = 20_000;

    private final List<TextToken> before;
    private final List<TextToken> after;
    private final int[] closersBefore;
    private final int[] closersAfter;

    private TokenAlignment(List<TextToken> before, List<TextToken> after) {
        this.before = before;
        this.after = after;
        closersBefore = TextToken.closers(before);
        closersAfter = TextToken.closers(after);
    }

    /** In the order of both texts. */
    static List<Match> of(List<TextToken> before, List<TextToken> after) {
        return new TokenAlignment(before, after).align(0, before.size(), 0, after.size());
    }

    private List<Match> align(int from, int to, int otherFrom, int otherTo) {
        List<Item> left = items(before, closersBefore, from, to);
        List<Item> right = items(after, closersAfter, otherFrom, otherTo);
        List<Match> matches = new ArrayList<>();
        int leftDone = 0;
        int rightDone = 0;
        for (Match same : common(keys(left), keys(right))) {
            changed(left.subList(leftDone, same.before), right.subList(rightDone, same.after), matches);
            Item item = left.get(same.before);
            for (int at = item.from; at < item.to; at++) {
                matches.add(new Match(at, right.get(same.after).from + at - item.from));
            }
            leftDone = same.before + 1;
            rightDone = same.after + 1;
        }
        changed(left.subList(leftDone, left.size()), right.subList(rightDone, right.size()), matches);
        if (matches.size() * 10 >= (to - from) * 9) {
            return matches;
        }
        // Where a query moved into a subquery, brackets mislead.
        List<Match> flat = flat(from, to, otherFrom, otherTo);
        return matches.size() * 10 >= flat.size() * 9 ? matches : flat;
    }

    private void changed(List<Item> left, List<Item> right, List<Match> into) {
        if (left.isEmpty() || right.isEmpty()) {
            return;
        }
        boolean sameBrackets = left.size() == right.size();
        for (int at = 0; sameBrackets && at < left.size(); at++) {
            Item one = left.get(at);
            Item other = right.get(at);
            sameBrackets = one.isBracket() == other.isBracket()
                    && (!one.isBracket()
                            || before.get(one.from).is(after.get(other.from).key()));
        }
        if (!sameBrackets) {
            into.addAll(flat(
                    left.get(0).from, left.get(left.size() - 1).to, right.get(0).from, right.get(right.size() - 1).to));
            return;
        }
        for (int at = 0; at < left.size(); at++) {
            Item one = left.get(at);
            Item other = right.get(at);
            if (one.isBracket()) {
                into.add(new Match(one.from, other.from));
                into.addAll(align(one.from + 1, one.to - 1, other.from + 1, other.to - 1));
                into.add(new Match(one.to - 1, other.to - 1));
            }
        }
    }

    private List<Match> flat(int from, int to, int otherFrom, int otherTo) {
        return common(
                        before.subList(from, to).stream().map(TextToken::key).toList(),
                        after.subList(otherFrom, otherTo).stream()
                                .map(TextToken::key)
                                .toList())
                .stream()
                .map(match -> new Match(from + match.before, otherFrom + match.after))
                .toList();
    }

    private static List<Item> items(List<TextToken> tokens, int[] closers, int from, int to) {
        List<Item> items = new ArrayList<>();
        int at = from;
        while (at < to) {
            int end = closers[at] < to ? closers[at] + 1 : at + 1;
            StringJoiner key = new StringJoiner("\0");
            tokens.subList(at, end).forEach(token -> key.add(token.key()));
            items.add(new Item(at, end, key.toString()));
            at = end;
        }
        return items;
    }

    private static List<String> keys(List<Item> items) {
        return items.stream().map(Item::key).toList();
    }

    /** A longest common subsequence. The library compares characters, so each key becomes one. */
    private static List<Match> common(List<String> left, List<String> right) {
        List<Match> matches = new ArrayList<>();
        if (left.size() > MOST_ITEMS || right.size() > MOST_ITEMS) {
            return matches;
        }
        Map<String, Character> letters = new HashMap<>();
        new StringsComparator(spelled(left, letters), spelled(right, letters))
                .getScript()
                .visit(new CommandVisitor<>() {
                    private int inLeft;
                    private int inRight;

                    @Override
                    public void visitDeleteCommand(Character letter) {
                        inLeft++;
                    }

                    @Override
                    public void visitInsertCommand(Character letter) {
                        inRight++;
                    }

                    @Override
                    public void visitKeepCommand(Character letter) {
                        matches.add(new Match(inLeft++, inRight++));
                    }
                });
        return matches;
    }

    private static String spelled(List<String> keys, Map<String, Character> letters) {
        StringBuilder text = new StringBuilder();
        keys.forEach(key -> text.append(letters.computeIfAbsent(key, unseen -> (char) letters.size())));
        return text.toString();
    }
}
