package io.dtmigrate.rewrite.text.regex;

import java.util.List;
import java.util.stream.Collectors;

/** A constant pattern with its parameters, and its spellings in RE2's flavour or Java's. */
final class Regex {
    private static final String ANY_TEXT = "[\\s\\S]*?";
    private static final Term START = new Term.Anchor('^');
    private static final Term END = new Term.Anchor('$');

    final Term whole;
    final List<Term> groups;
    final boolean hasLazyQuantifier;
    private final RegexFlags flags;
    private final boolean java;

    Regex(String pattern, RegexFlags flags, boolean java) {
        PatternParser parser = new PatternParser(pattern);
        whole = parser.parse();
        groups = parser.groups;
        hasLazyQuantifier = parser.hasLazyQuantifier;
        this.flags = flags;
        this.java = java;
    }

    /** Finds a match anywhere. */
    String searching() {
        return prefix() + spell(whole);
    }

    /** Finds a match only if it is the whole text. */
    String anchored() {
        List<Term> parts = parts();
        boolean opens = !flags.multiLine() && !parts.isEmpty() && parts.get(0).equals(START);
        boolean closes = !flags.multiLine()
                && !parts.isEmpty()
                && parts.get(parts.size() - 1).equals(END);
        String start = flags.multiLine() ? "\\A" : "^";
        String end = flags.multiLine() ? "\\z" : spell(END);
        return prefix() + (opens ? "" : start) + spell(parts) + (closes ? "" : end);
    }

    /**
     * Matches from the search's start to the end of the next match. Group 1 captures the text up to the start of
     * {@code group}, or up to its end if {@code after} is set. Group 0 is the whole match.
     */
    String stretch(int group, boolean after) {
        List<Term> parts = parts();
        int cut = after ? parts.size() : 0;
        if (group > 0) {
            int index = parts.indexOf(groups.get(group - 1));
            if (index < 0) {
                throw new UntranslatableException("its group is repeated, optional or inside another");
            }
            cut = index + (after ? 1 : 0);
        }
        return prefix() + "(" + ANY_TEXT + spell(parts.subList(0, cut)) + ")" + spell(parts.subList(cut, parts.size()));
    }

    boolean matchesOnlyAtStart() {
        return !flags.multiLine() && !parts().isEmpty() && parts().get(0).equals(START);
    }

    /** Engines disagree on whether an empty match counts when it directly follows another. */
    boolean hasEmptyAndOtherMatches() {
        return whole.mayBeEmpty() && whole.holds(term -> term instanceof Term.OneOf) && !matchesOnlyAtStart();
    }

    private List<Term> parts() {
        return whole instanceof Term.Sequence ? whole.parts() : List.of(whole);
    }

    private String prefix() {
        return flags.prefix(
                java,
                whole.holds(term -> term instanceof Term.OneOf one && one.re2().equals(".")));
    }

    private String spell(List<Term> parts) {
        return parts.stream()
                .map(part -> part instanceof Term.Choice ? "(?:" + spell(part) + ")" : spell(part))
                .collect(Collectors.joining());
    }

    private String spell(Term term) {
        if (term instanceof Term.OneOf one) {
            return java ? one.java() : one.re2();
        } else if (term instanceof Term.Anchor anchor) {
            return java ? javaAnchor(anchor.sign()) : (Character.isLetter(anchor.sign()) ? "\\" : "") + anchor.sign();
        } else if (term instanceof Term.Group group) {
            return "(" + spell(group.body()) + ")";
        } else if (term instanceof Term.Repeat repeat) {
            return spell(repeat.body()) + repeat.quantifier();
        }
        return term.parts().stream()
                .map(this::spell)
                .collect(Collectors.joining(term instanceof Term.Choice ? "|" : ""));
    }

    /**
     * Java's {@code $} also matches before a final newline, and before Java 19 its word boundary counts é as a letter.
     */
    private String javaAnchor(char sign) {
        return switch (sign) {
            case '^' -> flags.multiLine() ? "(?<![^\\n])" : "^";
            case '$' -> flags.multiLine() ? "$" : "\\z";
            case 'b' -> "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
            default -> "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))";
        };
    }
}
