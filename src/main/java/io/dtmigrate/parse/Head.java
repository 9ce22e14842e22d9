package io.dtmigrate.parse;

import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Verb;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The opening words of a statement, up to its object's name: {@code CREATE OR REPLACE DYNAMIC TABLE s.t}. They are read
 * by hand, so that a statement with a syntax error still has a kind and a name.
 *
 * @param typeWords the type of object in upper case, such as {@code DYNAMIC TABLE}; empty if it has none
 * @param rest the index of the first token after these words
 */
public record Head(
        Verb verb,
        Set<HeadModifier> modifiers,
        String typeWords,
        @Nullable ObjectName name,
        int rest) {
    private static final Map<String, Verb> VERBS = spellings(
            EnumSet.range(Verb.ALTER, Verb.USE),
            Map.of(
                    "DEFINE",
                    Verb.CREATE,
                    "DESC",
                    Verb.DESCRIBE,
                    "WITH",
                    Verb.SELECT,
                    "LS",
                    Verb.LIST,
                    "RM",
                    Verb.REMOVE));
    private static final Map<String, HeadModifier> ADJECTIVES = spellings(
            EnumSet.range(HeadModifier.TEMPORARY, HeadModifier.SECURE),
            Map.of("TEMP", HeadModifier.TEMPORARY, "VOLATILE", HeadModifier.TEMPORARY));
    private static final Set<Verb> NAMING_VERBS = Set.of(
            Verb.ALTER, Verb.COMMENT, Verb.CREATE, Verb.DESCRIBE, Verb.DROP, Verb.TRUNCATE, Verb.UNDROP, Verb.USE);
    private static final Set<String> TYPES = Set.of(("ACCOUNT,AGENT,ALERT,APPLICATION,COLUMN,CONTACT,DATABASE,DATASET,"
                    + "FUNCTION,INTEGRATION,LISTING,MODEL,NOTEBOOK,PIPE,POLICY,PROCEDURE,PROJECT,ROLE,SCHEMA,SECRET,SEQUENCE,"
                    + "SERVICE,SESSION,SHARE,STAGE,STREAM,STREAMLIT,TABLE,TAG,TASK,USER,VIEW,WAREHOUSE,FORMAT,MONITOR,POOL,"
                    + "REPOSITORY,ROLES,RULE,SERVER,VOLUME,INTELLIGENCE,FORECAST,ANOMALY_DETECTION,CLASSIFICATION,BUDGET")
            .split(",", -1));
    private static final List<String> LONG_TYPES =
            List.of("DATABASE ROLE", "APPLICATION ROLE", "APPLICATION PACKAGE", "SESSION POLICY", "MODEL MONITOR");
    private static final int LONGEST_TYPE = 5;

    static final Head NONE = new Head(Verb.NONE, Set.of(), "", null, 0);

    /** The head of a statement that is known only by its {@link #kind} and its object's name. */
    public static Head ofKind(String kind, @Nullable String object) {
        String[] words = kind.toUpperCase(Locale.ROOT).split("_", 2);
        ObjectName name = object == null ? null : NameParser.parse(object, Src.NONE);
        return new Head(Verb.valueOf(words[0]), Set.of(), words.length > 1 ? words[1].replace('_', ' ') : "", name, 0);
    }

    /** The verb at a token. A query can also start with a parenthesis. */
    static Verb verbAt(Tokens tokens, int at) {
        Verb verb = tokens.is(at, "(") ? Verb.SELECT : VERBS.getOrDefault(tokens.word(at), Verb.NONE);
        return verb == Verb.SELECT && isAnonymousProcedure(tokens, at) ? Verb.CALL : verb;
    }

    /** {@code WITH p AS PROCEDURE (...) ... CALL p()}. */
    private static boolean isAnonymousProcedure(Tokens tokens, int at) {
        return tokens.is(at, "WITH") && tokens.is(at + 2, "AS") && tokens.is(at + 3, "PROCEDURE");
    }

    /** Reads the head that starts at a token. */
    static Head read(Tokens tokens, int first) {
        Verb verb = verbAt(tokens, first);
        if (!NAMING_VERBS.contains(verb)) {
            String type = isAnonymousProcedure(tokens, first) ? "ANONYMOUS PROCEDURE" : "";
            return verb == Verb.NONE ? NONE : new Head(verb, Set.of(), type, null, first + 1);
        }
        Set<HeadModifier> modifiers = EnumSet.noneOf(HeadModifier.class);
        int at = first + 1;
        if (tokens.is(first, "DEFINE")) {
            modifiers.add(HeadModifier.DEFINE);
        } else if (tokens.is(at, "OR") && (tokens.is(at + 1, "REPLACE") || tokens.is(at + 1, "ALTER"))) {
            modifiers.add(tokens.is(at + 1, "ALTER") ? HeadModifier.OR_ALTER : HeadModifier.OR_REPLACE);
        }
        at = condition(tokens, at + (tokens.is(at, "OR") ? 2 : 0), modifiers);
        at += verb == Verb.COMMENT && tokens.is(at, "ON") ? 1 : 0;
        StringJoiner type = new StringJoiner(" ");
        for (int end = typeEnd(tokens, at); at < end; at++) {
            HeadModifier adjective = ADJECTIVES.get(tokens.word(at));
            if (adjective == null) {
                type.add(tokens.word(at));
            } else {
                modifiers.add(adjective);
            }
        }
        at = condition(tokens, at, modifiers);
        boolean nameless = type.toString().equals("SESSION") || tokens.is(at, "SET") || tokens.is(at, "UNSET");
        ObjectName name = nameless ? null : NameParser.read(tokens, at);
        at = name == null ? at : condition(tokens, name.src().last() + 1, modifiers);
        return new Head(verb, Set.copyOf(modifiers), type.toString(), name, at);
    }

    public ObjectType type() {
        return ObjectType.of(typeWords);
    }

    public boolean has(HeadModifier modifier) {
        return modifiers.contains(modifier);
    }

    public boolean is(Verb otherVerb, ObjectType otherType) {
        return verb == otherVerb && type() == otherType;
    }

    /** The verb and type, as in a message: {@code CREATE TASK}. */
    public String words() {
        return verb == Verb.NONE ? "" : (verb + " " + typeWords).strip();
    }

    /** As reports name it: {@code create_dynamic_table}. */
    public String kind() {
        return verb == Verb.NONE ? "text" : words().toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    /** Every type ends in one of a few nouns, so new ones such as {@code CORTEX SEARCH SERVICE} need no entry. */
    private static int typeEnd(Tokens tokens, int first) {
        for (int at = first; at < first + LONGEST_TYPE && tokens.isWord(at); at++) {
            if (TYPES.contains(tokens.word(at)) && !tokens.is(at + 1, ".")) {
                boolean goesOn = LONG_TYPES.contains(tokens.word(at) + " " + tokens.word(at + 1));
                return at + (goesOn && tokens.isName(at + 2) ? 2 : 1);
            }
        }
        return first;
    }

    private static int condition(Tokens tokens, int at, Set<HeadModifier> modifiers) {
        if (tokens.is(at, "IF") && tokens.is(at + 1, "EXISTS")) {
            modifiers.add(HeadModifier.IF_EXISTS);
            return at + 2;
        }
        if (tokens.is(at, "IF") && tokens.is(at + 1, "NOT") && tokens.is(at + 2, "EXISTS")) {
            modifiers.add(HeadModifier.IF_NOT_EXISTS);
            return at + 3;
        }
        return at;
    }

    private static <E extends Enum<E>> Map<String, E> spellings(Set<E> constants, Map<String, E> synonyms) {
        Map<String, E> all = new HashMap<>(synonyms);
        constants.forEach(constant -> all.put(constant.name(), constant));
        return all;
    }
}
