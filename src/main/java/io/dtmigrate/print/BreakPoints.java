package io.dtmigrate.print;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where a run of tokens can be broken into lines: between its outermost parts, or inside its brackets. */
final class BreakPoints {
    private static final Set<String> JOIN_WORDS = Set.of("LEFT", "RIGHT", "FULL", "INNER", "CROSS", "NATURAL", "OUTER");

    /** The kinds of place, from the best to the worst for a break. */
    enum Rank {
        CLAUSE,
        BRANCH,
        ITEM,
        CONSEQUENCE,
        OR,
        AND,
        COMPARISON,
        SUM,
        PRODUCT,
        NONE
    }

    /** The tokens that could each start a line, all of one rank. */
    record Cuts(Rank rank, List<Integer> starts) {}

    /** The tokens inside brackets or a CASE, from {@code from} up to {@code to}. */
    record Inside(int from, int to) {}

    private final SpacedTokens tokens;

    /** For an opening bracket or CASE, the index of its end; else 0. */
    private final int[] ends;

    /** The second column name of each lateral view, which stays beside the first. */
    private final BitSet viewColumns = new BitSet();

    BreakPoints(SpacedTokens tokens) {
        this.tokens = tokens;
        ends = new int[tokens.size()];
        int[] open = new int[ends.length];
        int depth = 0;
        for (int i = 0; i < ends.length; i++) {
            OutputToken token = tokens.piece(i);
            if (token.is('(') || token.is('[') || token.is("CASE")) {
                open[depth++] = i;
            } else if (depth > 0 && (token.is(')') || token.is(']') || token.is("END"))) {
                ends[open[--depth]] = i;
            }
        }
        for (int i = 1; i < ends.length; i++) {
            if (tokens.piece(i).is("VIEW") && tokens.piece(i - 1).is("LATERAL")) {
                int bracket = i + (tokens.word(i + 1).equals("OUTER") ? 3 : 2);
                // ) name AS index, value
                viewColumns.set(bracket < ends.length && ends[bracket] > 0 ? ends[bracket] + 5 : 0);
            }
        }
    }

    /** The best places outside any brackets. */
    Cuts cuts(int from, int to) {
        Rank best = Rank.NONE;
        List<Integer> starts = new ArrayList<>();
        boolean inBetween = false;
        for (int i = from; i < to; i = Math.max(i, ends[i]) + 1) {
            Rank rank = i == from ? Rank.NONE : rank(i);
            if (inBetween && rank == Rank.AND) {
                rank = Rank.COMPARISON;
                inBetween = false;
            }
            inBetween |= tokens.piece(i).is("BETWEEN");
            if (rank.compareTo(best) < 0) {
                best = rank;
                starts.clear();
            }
            if (rank == best && rank != Rank.NONE) {
                starts.add(i);
            }
        }
        return new Cuts(best, starts);
    }

    /** The outermost brackets that hold the most tokens; null if none hold any. */
    @Nullable
    Inside largest(int from, int to) {
        Inside largest = null;
        for (int i = from; i < to; i = Math.max(i, ends[i]) + 1) {
            int end = Math.min(ends[i], to);
            if (end - i - 1 > (largest == null ? 0 : largest.to - largest.from)) {
                largest = new Inside(i + 1, end);
            }
        }
        return largest;
    }

    private Rank rank(int at) {
        String before = tokens.word(at - 1);
        String word = tokens.word(at);
        if (word.equals("FROM") && tokens.word(at - 3).equals("EXTRACT")) {
            return Rank.NONE;
        } else if (startsClause(before, word, tokens.word(at + 1)) || (before.equals("AS") && isLongText(at))) {
            return Rank.CLAUSE;
        }
        boolean startsList = before.equals("DISTINCT")
                ? tokens.word(at - 2).equals("SELECT")
                : before.equals("SELECT") && !word.equals("DISTINCT") && !word.equals("*");
        if ((before.equals(",") && !viewColumns.get(at)) || startsList) {
            return Rank.ITEM;
        }
        boolean spaced = tokens.gapLength(at) > 0 && at + 1 < ends.length && tokens.gapLength(at + 1) > 0;
        return switch (word) {
            case "WHEN", "ELSE" -> Rank.BRANCH;
            case "THEN" -> Rank.CONSEQUENCE;
            case "ON" -> before.equals("COMMENT") ? Rank.NONE : Rank.CONSEQUENCE;
            case "IS" -> tokens.word(0).equals("COMMENT") ? Rank.CONSEQUENCE : Rank.NONE;
            case "OR" -> before.equals("CREATE") ? Rank.NONE : Rank.OR;
            case "AND" -> Rank.AND;
            case "=", "<>", "!=", "<", "<=", ">", ">=", "<=>", "LIKE", "ILIKE", "RLIKE" ->
                spaced && !before.equals("NOT") ? Rank.COMPARISON : Rank.NONE;
            case "||", "+", "-" -> spaced ? Rank.SUM : Rank.NONE;
            case "*", "/", "%", "//", "DIV" -> spaced && !before.equals("SELECT") ? Rank.PRODUCT : Rank.NONE;
            default -> Rank.NONE;
        };
    }

    /** A query that was printed earlier is one token here. */
    private boolean isLongText(int at) {
        return !tokens.piece(at).isSyntax && tokens.piece(at).text.length() > LineBreaker.SHORT;
    }

    private static boolean startsClause(String before, String word, String after) {
        return switch (word) {
            case "SELECT", "WHERE", "HAVING", "QUALIFY", "LIMIT", "UNION", "INTERSECT", "VALUES", "ROWS", "RANGE" ->
                true;
            case "FROM" -> !before.equals("DISTINCT") && !before.equals("DELETE");
            case "TBLPROPERTIES" -> !before.equals("SET");
            case "GROUP", "ORDER", "PARTITIONED", "CLUSTER" -> after.equals("BY");
            case "EXCEPT" -> !before.equals("*");
            case "LATERAL" -> after.equals("VIEW");
            case "SET" -> !before.equals("UPDATE");
            default ->
                (word.equals("JOIN") || (JOIN_WORDS.contains(word) && !after.equals("(")))
                        && !JOIN_WORDS.contains(before);
        };
    }
}
