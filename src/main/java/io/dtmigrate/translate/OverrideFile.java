package io.dtmigrate.translate;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Splitter;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.TargetProvider;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;

/**
 * One file of hand-written target SQL.
 *
 * @param last the last version of the object that it stands for
 * @param scoped whether it is in a folder that is named after a target
 */
record OverrideFile(SourceFile file, ObjectVersion last, boolean scoped) {
    static final String TODO = "<<TODO";

    private static final Pattern SOURCE_LINE = Pattern.compile("^-- source: (\\w+)", Pattern.MULTILINE);
    private static final int FINGERPRINT_BYTES = 6;

    /** How far after CREATE a name can stand, as in {@code CREATE OR REPLACE DYNAMIC TABLE IF NOT EXISTS t}. */
    private static final int MOST_OPENING_WORDS = 9;

    /** A statement, and a name among its opening words. */
    private record Mention(Head head, Tokens tokens, ObjectName name) {}

    /** Its tokens in upper case, with single spaces and no comments. */
    String words() {
        StringJoiner words = new StringJoiner(" ");
        Splitter.split(
                file,
                (statement, tokens) -> IntStream.range(0, tokens.size()).forEach(at -> words.add(tokens.text(at))));
        return words.toString().toUpperCase(Locale.ROOT);
    }

    /** What is wrong with it, or in doubt, as the SQL of an object that has this name on the target. */
    List<Finding> faults(ObjectName name, TargetProvider target) {
        int todo = file.text().indexOf(TODO);
        if (todo >= 0) {
            return List.of(StatementCode.OVERRIDE_INVALID.at(
                    file.locate(todo, todo + TODO.length()),
                    "this part of the draft is not translated yet",
                    "Write the target's SQL in its place."));
        }
        if (file.text().isBlank()) {
            return List.of(StatementCode.NO_EQUIVALENT.at(
                    file.locate(0, 0), "this override is empty", "Write it, or remove it."));
        }
        boolean mustCreate = last.kind() != null || last.creation().head().type() == ObjectType.FUNCTION;
        List<Finding> rejected = target.validateOverride(file);
        return rejected.stream().anyMatch(fault -> fault.level() == Level.ERROR)
                        || !mustCreate
                        || !mentions(Verb.CREATE, name).isEmpty()
                ? rejected
                : List.of(StatementCode.OVERRIDE_INVALID.at(
                        file.locate(0, 0),
                        "this override stands for " + last.title() + ", and does not create "
                                + name.key().toLowerCase(Locale.ROOT),
                        "Create it under that name, which its readers use."));
    }

    /** Its text as a script holds it. A comment may end the file, so a missing semicolon gets a line of its own. */
    static String terminated(String text) {
        String stripped = text.strip();
        return stripped.endsWith(";") ? stripped : stripped + "\n;";
    }

    /** Its CREATE TABLE and its ALTERs of the table that has this name on the target. */
    HandWrittenTable table(ObjectName name) {
        List<Mention> creates = mentions(Verb.CREATE, name);
        boolean isTable = creates.size() == 1 && creates.get(0).head().type() == ObjectType.TABLE;
        return new HandWrittenTable(
                isTable ? creates.get(0).tokens() : Tokens.none(),
                isTable ? creates.get(0).name().src().last() + 1 : 0,
                mentions(Verb.ALTER, name).stream().map(Mention::tokens).toList());
    }

    /** The statements about an object. A name with fewer parts counts only with a USE, since it could be in any schema. */
    private List<Mention> mentions(Verb verb, ObjectName name) {
        List<Mention> mentions = new ArrayList<>();
        Set<Verb> verbs = EnumSet.noneOf(Verb.class);
        Splitter.split(file, (statement, tokens) -> {
            verbs.add(statement.head().verb());
            for (int at = 1;
                    statement.head().verb() == verb
                            && at <= MOST_OPENING_WORDS
                            && !tokens.is(at, "AS")
                            && !tokens.is(at, "(")
                            && !tokens.is(at, "LIKE")
                            && !tokens.is(at, "CLONE");
                    at++) {
                ObjectName written = tokens.is(at - 1, ".") ? null : NameParser.read(tokens, at);
                if (written != null) {
                    mentions.add(new Mention(statement.head(), tokens, written));
                }
            }
        });
        String wanted = "." + name.key();
        mentions.removeIf(mention -> {
            String written = "." + mention.name().key();
            return !Strings.CI.endsWith(written, wanted)
                    && !(verbs.contains(Verb.USE) && Strings.CI.endsWith(wanted, written));
        });
        return mentions;
    }

    /** A note that it stands in, or a warning if it was written for another definition. */
    Finding freshness() {
        String line = sourceLine(last);
        Matcher recorded = SOURCE_LINE.matcher(file.text());
        Location at = last.creation().location();
        if (!recorded.find()) {
            return StatementCode.OVERRIDE_STALE.at(
                    at,
                    file.path() + " stands in for this, and does not say which version of it",
                    "Add the line `" + line + "` to that file, so that a later change here is reported.");
        }
        return recorded.group().equals(line)
                ? StatementCode.OVERRIDDEN.at(at, file.path() + " stands in for this", "")
                : StatementCode.OVERRIDE_STALE.at(
                        at,
                        "this has changed since " + file.path() + " was written for it",
                        "Bring that file up to date, and then change its source line to `" + line + "`.");
    }

    /** The comment with a digest of an object's CREATE and of all its ALTERs, whatever their spacing. */
    static String sourceLine(ObjectVersion last) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (ObjectVersion version = last; version != null; version = version.previous()) {
                digest.update(version.statement()
                        .scanned()
                        .fragment()
                        .text()
                        .replaceAll("\\s+", " ")
                        .getBytes(StandardCharsets.UTF_8));
            }
            return "-- source: " + HexFormat.of().formatHex(digest.digest(), 0, FINGERPRINT_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
