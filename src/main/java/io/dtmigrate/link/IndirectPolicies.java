package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The policies that reach a table by no clause that is translated: by an ALTER inside a block, a procedure or a string, or
 * by a tag on its schema or database.
 */
public final class IndirectPolicies {
    private static final Pattern LINE_COMMENT = Pattern.compile("(?m)^[ \\t]*+(--|//).*");
    private static final Pattern ALTER = Pattern.compile(
            "(?i)\\bALTER\\s++(?:(?:DYNAMIC|ICEBERG|MATERIALIZED)\\s++)?(?:TABLE|VIEW)\\s++(?:IF\\s++EXISTS\\s++)?"
                    + "([\\w$.\"]++)[^;]{0,2000}?\\b(?<!DROP\\s)(?<!UNSET\\s)"
                    + "(?:MASKING|ROW\\s++ACCESS|PROJECTION|AGGREGATION|JOIN)\\s++POLICY\\b");

    /** A statement, and a test for the CREATE of each relation that it protects. */
    private record Reach(Named statement, Predicate<Named> protects) {}

    private final List<Reach> reaches = new ArrayList<>();

    IndirectPolicies(List<Named> statements, Set<String> maskingTags) {
        for (Named statement : statements) {
            if (hidesStatements(statement)) {
                noteAlters(statement);
            }
            if (!maskingTags.isEmpty() && statement.name() != null && setsTag(statement, maskingTags)) {
                noteTag(statement, statement.name());
            }
        }
    }

    /** The first statement that protects what a CREATE makes. */
    public @Nullable Named of(Named creation) {
        for (Reach reach : reaches) {
            if (reach.protects.test(creation)) {
                return reach.statement;
            }
        }
        return null;
    }

    private static boolean hidesStatements(Named statement) {
        Head head = statement.head();
        if (head.type().isRelation()) {
            return head.verb() == Verb.ALTER
                    && (statement.action() instanceof AlterAction.Other
                            || !(statement.scanned().outline() instanceof Statement.Alter));
        }
        return !head.verb().writesRows() && head.verb() != Verb.SELECT;
    }

    private void noteAlters(Named statement) {
        String text = statement.scanned().fragment().text();
        if (!Strings.CI.contains(text, "POLICY")) {
            return;
        }
        Matcher alter = ALTER.matcher(LINE_COMMENT.matcher(text).replaceAll(""));
        while (alter.find()) {
            ObjectName written = NameParser.parse(alter.group(1), Src.NONE);
            reaches.add(new Reach(statement, table -> table.name() != null && mayBe(table.name(), written)));
        }
    }

    /** Either name can have more parts than the other. */
    private static boolean mayBe(ObjectId table, @Nullable ObjectName written) {
        return written != null && (table.endsWith(written) || written.key().endsWith("." + table.text()));
    }

    private void noteTag(Named statement, ObjectId tagged) {
        ObjectType type = statement.head().type();
        reaches.add(new Reach(statement, table -> {
            ObjectId name = table.name();
            if (name == null) {
                return false;
            } else if (type == ObjectType.DATABASE) {
                return name.database().equals(tagged.database());
            }
            // An ALTER that follows its table's CREATE is reported where it stands.
            return type == ObjectType.SCHEMA
                    ? name.schemaName().equals(tagged)
                    : !statement.creates() && name.equals(tagged) && statement.index() < table.index();
        }));
    }

    private static boolean setsTag(Named statement, Set<String> tags) {
        Tokens tokens = statement.scanned().fragment().tokens();
        return IntStream.range(0, tokens.size() - 1)
                .dropWhile(at -> !tokens.is(at, "TAG"))
                .anyMatch(at -> tokens.isName(at)
                        && tokens.is(at + 1, "=")
                        && tags.contains(tokens.ident(at).key()));
    }
}
