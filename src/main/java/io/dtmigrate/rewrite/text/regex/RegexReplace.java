package io.dtmigrate.rewrite.text.regex;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one REGEXP_REPLACE. */
final class RegexReplace {
    /** How a target's own REGEXP_REPLACE refers to a group. */
    enum Style {
        BACKSLASHES,
        DOLLARS,
        /** The target's manual is inconsistent, so the replacement must hold no dollar sign and no backslash. */
        NONE
    }

    /** A constant replacement: the texts before, between and after its references to groups. */
    private record Replacement(List<String> texts, List<Integer> groups) {
        boolean isEmpty() {
            return groups.isEmpty() && texts.equals(List.of(""));
        }
    }

    private final RegexCall search;
    private final Style style;
    private final Lowering cx;
    private final Expr written;
    private final @Nullable Replacement replacement;

    RegexReplace(RegexCall search, Style style) {
        this.search = search;
        this.style = style;
        cx = search.cx;
        written = search.call.get("replacement");
        String text = search.constant(written);
        replacement = text == null ? null : parse(text);
    }

    Expr build() {
        Expr subject = search.call.get("s");
        if (search.matchesNothing()) {
            return cx.type(written).nullable()
                    ? RegexCall.joined(List.of(subject, Call.of("LEFT", written, Expr.Literal.of(0))))
                    : subject;
        }
        boolean all = search.is("occurrence", 0);
        boolean deletes = replacement != null && replacement.isEmpty();
        search.check(!search.is("occurrence", 1) && !(all && deletes));
        Expr occurrence = search.call.get("occurrence");
        Expr replaced = all ? all() : one(occurrence);
        if (search.call.constant("occurrence") == null) {
            Expr zero = Expr.Binary.of(occurrence, Operator.EQUAL, Expr.Literal.of(0));
            replaced = Call.of("IFF", zero, cx.analysis().typed(all(), Type.TEXT), replaced);
        }
        if (search.is("start", 1)) {
            return replaced;
        }
        Expr skipped = Call.of("_TEXT_BEFORE", subject, search.call.get("start"));
        return RegexCall.joined(List.of(skipped, cx.analysis().typed(replaced, Type.TEXT)));
    }

    private Replacement parse(String text) {
        List<String> texts = new ArrayList<>();
        List<Integer> groups = new ArrayList<>();
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            char next = at + 1 < text.length() ? text.charAt(at + 1) : ' ';
            if (c != '\\' || next == '\\') {
                plain.append(c);
            } else if (next < '0' || next > '9' || search.lacks(next - '0')) {
                throw new UntranslatableException("its replacement has a backslash that names no group of the pattern");
            } else {
                texts.add(plain.toString());
                groups.add(next - '0');
                plain.setLength(0);
            }
            at += c == '\\' ? 1 : 0;
        }
        texts.add(plain.toString());
        return new Replacement(texts, groups);
    }

    private Expr all() {
        if (replacement == null) {
            if (style != Style.BACKSLASHES) {
                warnOfSigns();
            }
            return Call.of("_REGEX_REPLACE", search.subject(), search.pattern(), written);
        }
        String spelled = spell(replacement);
        if (style == Style.NONE && (spelled.contains("$") || spelled.contains("\\"))) {
            Regex regex = search.regex;
            if (regex != null && regex.matchesOnlyAtStart()) {
                return one(Expr.Literal.of(1));
            }
            if (regex != null && !regex.whole.mayBeEmpty()) {
                return byPieces(replacement);
            }
            warnOfSigns();
        }
        Src src = search.call.call().arguments().size() > 2 ? written.src() : Src.NONE;
        Expr text = new Expr.Literal(src, Expr.Literal.Kind.STRING, spelled);
        return Call.of("_REGEX_REPLACE", search.subject(), search.pattern(), text);
    }

    private void warnOfSigns() {
        cx.warn(
                "the result on " + cx.title() + " can differ where this replacement holds a $ or a backslash",
                "If it holds neither, nothing differs. Else write the replacement as a constant in the source.");
    }

    private String spell(Replacement constant) {
        StringBuilder spelled = new StringBuilder();
        for (int i = 0; i < constant.texts().size(); i++) {
            String text = constant.texts().get(i).replace("\\", "\\\\");
            if (i > 0) {
                spelled.append(style == Style.BACKSLASHES ? '\\' : '$')
                        .append(constant.groups().get(i - 1));
                // Java would read a digit here as part of the group's number.
                boolean fuses = style == Style.DOLLARS && !text.isEmpty() && Character.isDigit(text.charAt(0));
                spelled.append(fuses ? "\\" : "");
            }
            spelled.append(style == Style.BACKSLASHES ? text : text.replace("$", "\\$"));
        }
        return spelled.toString();
    }

    /** Splits the subject at the matches, and appends each group of the next match to each piece. */
    private Expr byPieces(Replacement constant) {
        cx.note("REGEXP_REPLACE is built from the pieces between the matches, since " + cx.title()
                + "'s manual disagrees with itself on $1 and backslashes in a replacement");
        Expr pieces = Form.of("SPLIT($1, $2)", cx.lower(search.subject()), cx.lower(search.pattern()));
        List<Integer> groups = constant.groups();
        for (int i = 0; i < groups.size(); i++) {
            Expr matches = cx.call("_REGEX_ALL", search.subject(), search.pattern(), Expr.Literal.of(groups.get(i)));
            Expr before = Expr.Literal.of(constant.texts().get(i));
            Expr after =
                    Expr.Literal.of(i + 1 == groups.size() ? constant.texts().get(i + 1) : "");
            Expr inserted = RegexCall.joined(List.of(before, Form.of("m"), after));
            pieces = Form.of("ZIP_WITH($1, $2, (p, m) -> p || COALESCE($3, ''))", pieces, matches, inserted);
        }
        return Call.of(
                "_JOIN_PIECES",
                pieces,
                Expr.Literal.of(groups.isEmpty() ? constant.texts().get(0) : ""));
    }

    private Expr one(Expr occurrence) {
        Expr subject = search.subject();
        boolean first =
                occurrence instanceof Expr.Literal literal && literal.value().equals("1");
        if (first && style == Style.BACKSLASHES) {
            Expr text = cx.lower(written);
            return Form.of("REGEXP_REPLACE($1, $2, $3)", cx.lower(subject), cx.lower(search.pattern()), text);
        }
        cx.note("REGEXP_REPLACE of one match is built from the text before and after it, since " + cx.title()
                + " has no call that does so alike");
        Expr stretch = search.stretch(0, false);
        List<Expr> parts = new ArrayList<>();
        parts.add(Call.of("_REGEX_BEFORE_MARK", subject, stretch, occurrence, search.occurrenceBefore()));
        parts.addAll(inserted(occurrence, first));
        parts.add(Call.of("_REGEX_AFTER", subject, stretch, occurrence));
        return Call.of("_REGEX_IF_FOUND", subject, search.pattern(), occurrence, RegexCall.joined(parts), subject);
    }

    private List<Expr> inserted(Expr occurrence, boolean first) {
        if (replacement == null) {
            warnOfSigns();
            return List.of(written);
        }
        List<Expr> parts =
                new ArrayList<>(List.of(Expr.Literal.of(replacement.texts().get(0))));
        for (int i = 0; i < replacement.groups().size(); i++) {
            Expr group = Expr.Literal.of(replacement.groups().get(i));
            Expr nth = Call.of("_REGEX_NTH", search.subject(), search.pattern(), group, occurrence);
            parts.add(
                    first
                            ? Call.of("_REGEX_FIRST", search.subject(), search.pattern(), group)
                            : Call.of("COALESCE", nth, Expr.Literal.of("")));
            parts.add(Expr.Literal.of(replacement.texts().get(i + 1)));
        }
        return parts;
    }
}
