package io.dtmigrate.support;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Blanks the values of credentials in SQL text. It reads words and not tokens, because credentials also stand in
 * comments, in URLs, in procedure bodies and in text that does not lex. When in doubt, it hides.
 */
public final class Secrets {
    /** What stands in place of each hidden character. */
    public static final char MASK = '*';

    /** A comment that has the string after it hidden. It stands where a variable's name, which said so, is gone. */
    public static final String MARK = "/* secret */";

    private static final List<String> PASSWORDS = List.of("password", "passwd", "passphrase", "pwd");
    private static final List<String> CREDENTIALS = List.of(
            "secret",
            "token",
            "credential",
            "keyid",
            "apikey",
            "accesskey",
            "accountkey",
            "privatekey",
            "masterkey",
            "webhookurl");
    private static final List<String> URL_SIGNATURES = List.of("sig", "signature", "key");
    /** {@code DECRYPT} and the like, whose second argument is a passphrase or a key. */
    private static final Pattern CIPHER = Pattern.compile("(?i)\\w*(en|de)crypt(_raw)?");

    /** The rest of a list of names, up to its values: {@code , b) = (} or {@code , b) VALUES (}. */
    private static final Pattern REST_OF_NAMES =
            Pattern.compile("(?i)\"?[\\w\\s,\"$-]{0,2000}+\\)[\\s-]*+(=|VALUES)[\\s-]*+\\(");

    private static final Pattern NEXT_ROW = Pattern.compile("\\s*+,[\\s-]*+\\(");

    /** What stands between a variable and its first value: {@code VARCHAR(20) DEFAULT}, {@code STRING :=}, {@code : str =}. */
    private static final Pattern DECLARATION =
            Pattern.compile("(?i)(\\s++\\w++(\\(\\d++\\))?+)??(\\s++DEFAULT\\b|\\s*+:=)|: *+\\w++ *+=");

    private static final Pattern CALL = Pattern.compile("\\w++\\(");

    /** An address that anyone who knows it can post to. The group is its path. */
    private static final Pattern WEBHOOK = Pattern.compile(
            "(?i)(?:hooks?\\.[\\w.-]++|[\\w.-]{0,200}webhook[\\w.-]*+|[\\w.-]++(?:/api)?/webhooks?)/([^\\s'\"]++)");

    /** Indexed by a hash of three characters: whether they start a word such as {@code password} or {@code token}. */
    private static final boolean[] CLUES = clues();

    /** How surely a name stands for a credential. */
    private enum Name {
        OTHER,
        /** Such as {@code ENCRYPTION_KEY}, but also {@code ORDER_KEY}. */
        KEY,
        CREDENTIAL,
        PASSWORD
    }

    private final String text;
    private final SecretMask mask;

    private Secrets(String text) {
        this.text = text;
        mask = new SecretMask(text);
    }

    /**
     * Masks each credential character by character, so that lines and columns do not move. A text with no credential is
     * returned as it is.
     */
    public static String hide(String text) {
        Secrets secrets = new Secrets(text);
        secrets.scan();
        return secrets.mask.masked();
    }

    /** Whether {@link #hide} hides a string that is assigned to this name. */
    public static boolean isSecretName(String name) {
        return classify(name, false) != Name.OTHER;
    }

    /** For speed, this examines only the words in which {@link #CLUES} finds a match. */
    private void scan() {
        int done = 0;
        int window = 0;
        int at = 0;
        while (at < text.length()) {
            char letter = text.charAt(at++);
            window = letter == '_' ? window : shifted(window, letter);
            if (CLUES[window]) {
                int inWord = letter == '/' ? at - "x://".length() : at - 1;
                if (inWord >= done && isWordPart(text.charAt(inWord))) {
                    done = afterWordAt(inWord, done);
                    at = Math.max(at, done);
                }
                window = 0;
            }
        }
    }

    private int afterWordAt(int inWord, int earliest) {
        int start = inWord;
        while (start > earliest && isWordPart(text.charAt(start - 1))) {
            start--;
        }
        int end = wordEnd(inWord);
        return end - start < 2 ? end : afterWord(start, end);
    }

    /** Adds a letter to the hash of the last three. Each gives its five low bits, which ignore letter case. */
    private static int shifted(int window, char letter) {
        return ((window << 5) | (letter & 0x1f)) & 0x7fff;
    }

    private static boolean[] clues() {
        boolean[] clues = new boolean[1 << 15];
        List<String> others = List.of("key", "begin", "bearer", "identified", "://", "ypt", "authorization");
        for (List<String> words : List.of(PASSWORDS, CREDENTIALS, URL_SIGNATURES, others)) {
            for (String word : words) {
                clues[shifted(shifted(shifted(0, word.charAt(0)), word.charAt(1)), word.charAt(2))] = true;
            }
        }
        return clues;
    }

    /** Hides the value after a word such as {@code PASSWORD =}, and returns the offset at which to go on. */
    private int afterWord(int start, int end) {
        int mark = start - "/* ".length();
        if (text.startsWith(MARK, mark)) {
            return hideValue(mask.skipSpace(mark + MARK.length()), Name.CREDENTIAL, false);
        }
        if (is(start, end, "begin") && mask.charAt(start - 1) == '-') {
            return hidePrivateKey(end);
        }
        if (is(start, end, "bearer") && mask.charAt(end) == ' ') {
            // In TYPE = BEARER BEARER_TOKEN = '...', the next word is the name of the credential.
            return text.regionMatches(true, end + 1, "bearer_", 0, "bearer_".length()) ? end : mask.hideBare(end + 1);
        }
        if (text.startsWith("://", end)) {
            Matcher webhook = mask.matcherAt(WEBHOOK, end + 3);
            if (webhook.lookingAt()) {
                mask.hide(webhook.start(1), webhook.end(1));
            }
            return hideUrlPassword(end + 3);
        }
        if (is(start, end, "identified") && text.regionMatches(true, mask.skipSpace(end), "by", 0, 2)) {
            return hideValue(mask.skipSpace(mask.skipSpace(end) + 2), Name.PASSWORD, true);
        }
        if (mask.charAt(mask.skipSpace(end)) == '('
                && CIPHER.matcher(text).region(start, end).matches()) {
            mask.hideItem(mask.skipSpace(end), 1);
            return end;
        }
        return afterName(start, end);
    }

    private int afterName(int start, int end) {
        String word = text.substring(start, end);
        Name inUrls = classify(word, true);
        if (inUrls == Name.OTHER) {
            return end;
        }
        Name elsewhere = classify(word, false);
        if (elsewhere.compareTo(Name.CREDENTIAL) >= 0) {
            hideListedValues(start, end);
            Matcher declaration = mask.matcherAt(DECLARATION, end);
            if (declaration.lookingAt()) {
                hideValue(mask.skipComments(declaration.end()), Name.CREDENTIAL, false);
                return end;
            }
        }
        boolean quotedName = isQuote(mask.charAt(end)) && isQuote(mask.charAt(start - 1));
        int sign = mask.skipSpace(quotedName ? skipQuotes(end) : end);
        int afterComments = mask.skipComments(sign);
        char next = mask.charAt(mask.charAt(afterComments) == '=' ? afterComments : sign);
        boolean assigns = next == '=' || next == ':';
        if (!assigns && (quotedName ? next != ',' : sign == end || next != '\'')) {
            return end;
        }
        boolean inUrl = next == '=' && sign == end && "?&;".indexOf(mask.charAt(start - 1)) >= 0;
        Name name = inUrl ? inUrls : elsewhere;
        if (assigns && name != Name.OTHER) {
            int after = hideAssigned(start, next == '=' ? afterComments : sign, name, inUrl);
            // A comment that was skipped can hold a credential of its own, so the scan goes on before it.
            return afterComments > sign ? sign : after;
        }
        // PASSWORD 'x' and SECRET 'x', or OBJECT_CONSTRUCT('password', 'x').
        boolean introduces = name == Name.PASSWORD || (name == Name.CREDENTIAL && !quotedName);
        return introduces ? hideValue(quotedName ? mask.skipSpace(sign + 1) : sign, name, false) : end;
    }

    private static Name classify(String word, boolean inUrl) {
        String lower = word.toLowerCase(Locale.ROOT);
        String letters = lower.replace("_", "");
        if (Loops.any(PASSWORDS, letters::contains)) {
            return Name.PASSWORD;
        }
        if (Loops.any(CREDENTIALS, letters::contains)
                || lower.equals("authorization")
                || (inUrl && URL_SIGNATURES.contains(lower))) {
            return Name.CREDENTIAL;
        }
        return lower.endsWith("_key") || lower.endsWith("_key_2") ? Name.KEY : Name.OTHER;
    }

    private int hideAssigned(int nameStart, int sign, Name name, boolean inUrl) {
        boolean twoSigns = text.startsWith("=>", sign) || text.startsWith(":=", sign);
        boolean equals = mask.charAt(sign) == '=';
        int value = mask.skipSpace(sign + (twoSigns ? 2 : 1));
        int afterComments = mask.skipComments(value);
        if (afterComments > value && (equals || twoSigns) && "'\"$(".indexOf(mask.charAt(afterComments)) >= 0) {
            if (mask.charAt(afterComments) == '(' && name != Name.KEY) {
                hideGroup(afterComments);
            } else {
                hideValue(afterComments, name, false);
            }
            return value;
        }
        boolean tight = equals && value == sign + 1 && (inUrl || isQuote(mask.charAt(nameStart - 1)));
        boolean bare = tight ? name != Name.KEY : equals && name == Name.PASSWORD && mask.charAt(nameStart - 1) != '.';
        Matcher call = mask.matcherAt(CALL, value);
        if (name != Name.KEY && (mask.charAt(value) == '(' || call.lookingAt())) {
            hideValue(value, name, bare);
            return hideGroup(text.indexOf('(', value));
        }
        return hideValue(value, name, bare);
    }

    /** For a name in a list, as in {@code SET (usr, password) = ('bob', 'x')}, hides its value in each row. */
    private void hideListedValues(int start, int end) {
        Matcher opening = mask.matcherAt(REST_OF_NAMES, end);
        boolean more = opening.lookingAt();
        int position =
                more ? StringUtils.countMatches(text.substring(text.lastIndexOf('(', start) + 1, start), ',') : 0;
        while (more) {
            opening = mask.matcherAt(NEXT_ROW, mask.hideItem(opening.end() - 1, position));
            more = opening.lookingAt();
        }
    }

    private int hideValue(int start, Name name, boolean bare) {
        char first = mask.charAt(start);
        if (first == '\\' && isQuote(mask.charAt(start + 1))) {
            return mask.hideUpTo(start + 2, text.substring(start, start + 2));
        }
        if (first == '\u2018' || first == '\u201c') {
            return mask.hideUpTo(start + 1, first == '\u2018' ? "\u2019" : "\u201d");
        }
        if (text.startsWith("$$", start) || (text.startsWith("''", start) && opensValue(mask.charAt(start + 2)))) {
            return mask.hideUpTo(start + 2, text.substring(start, start + 2));
        }
        // After ORDER_KEY =, double quotes hold a column's name.
        if (first == '\'' || (first == '"' && name != Name.KEY)) {
            return mask.hideString(start);
        }
        return bare ? mask.hideBare(start) : start;
    }

    /** Tells {@code ''value''}, a string inside a string, from an empty string. */
    private static boolean opensValue(char next) {
        return next > ' ' && ",;)".indexOf(next) < 0;
    }

    /** Every string in {@code CREDENTIALS = (...)}. */
    private int hideGroup(int open) {
        int at = open + 1;
        while (at < text.length() && ");".indexOf(text.charAt(at)) < 0) {
            at = Math.max(at + 1, hideValue(at, Name.CREDENTIAL, false));
        }
        return at;
    }

    /** The password of {@code scheme://user:password@host}. */
    private int hideUrlPassword(int start) {
        int colon = -1;
        int lastAt = -1;
        for (int at = start; mask.charAt(at) > ' ' && !isQuote(mask.charAt(at)) && !text.startsWith("://", at); at++) {
            char letter = text.charAt(at);
            if (letter == '/' && (colon < 0 || lastAt >= 0)) {
                break;
            }
            colon = colon < 0 && lastAt < 0 && letter == ':' ? at : colon;
            lastAt = letter == '@' ? at : lastAt;
        }
        if (colon >= 0 && lastAt > colon) {
            mask.hide(colon + 1, lastAt);
        }
        return start;
    }

    /** The body after {@code -----BEGIN ... PRIVATE KEY-----}. */
    private int hidePrivateKey(int afterBegin) {
        String ending = "PRIVATE KEY-----";
        int found = text.substring(afterBegin, Math.min(text.length(), afterBegin + 32))
                .indexOf(ending);
        return found < 0 ? afterBegin : mask.hideUpTo(afterBegin + found + ending.length(), "-----");
    }

    private boolean is(int start, int end, String word) {
        return end - start == word.length() && text.regionMatches(true, start, word, 0, word.length());
    }

    private int wordEnd(int start) {
        int end = start + 1;
        while (end < text.length() && isWordPart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private int skipQuotes(int start) {
        return isQuote(mask.charAt(start + 1)) ? start + 2 : start + 1;
    }

    private static boolean isQuote(char letter) {
        return letter == '\'' || letter == '"';
    }

    private static boolean isWordPart(char letter) {
        return (letter >= 'a' && letter <= 'z')
                || (letter >= 'A' && letter <= 'Z')
                || letter == '_'
                || (letter >= '0' && letter <= '9');
    }
}
