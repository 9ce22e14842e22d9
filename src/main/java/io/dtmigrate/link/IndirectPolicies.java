package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The policies that reach a table by no clause that is translated: by an ALTER inside a block, a procedure or a string, or
 * by a tag on its schema or database.
 */
public final class IndirectPolicies {
    private static final Set<ObjectType> HOLD_CODE =
            Set.of(ObjectType.PROCEDURE, ObjectType.FUNCTION, ObjectType.TASK, ObjectType.ALERT, ObjectType.OTHER);
    private static final Pattern LINE_COMMENT = Pattern.compile("(?m)^[ \\t]*+(--|//).*");
    private static final String POLICY = "(?:MASKING|ROW\\s++ACCESS|PROJECTION|AGGREGATION|JOIN)\\s++POLICY\\b";
    private static final Pattern ANY_POLICY = Pattern.compile("(?i)\\b" + POLICY);

    /**
     * What matters in the text of a block or a procedure: the end of a statement, the opening of an ALTER with its name if
     * that is written out, a policy, and a tag that is set.
     */
    private static final Pattern LANDMARK = Pattern.compile("(?i)(?<end>;)"
            + "|\\b(?<alter>ALTER)\\s++(?:(?:DYNAMIC|ICEBERG|MATERIALIZED|EXTERNAL)\\s++)?(?:TABLE|VIEW)\\b\\s*+"
            + "(?:IF\\s++EXISTS\\s++)?(?:IDENTIFIER\\s*+\\(\\s*+'++)?(?<name>[\\w$.\"]*+)(?<whole>\\s|'++\\s*+\\))?"
            + "|\\b(?:(?<verb>SET|ADD|DROP|UNSET)\\s++)?" + POLICY
            + "|\\bSET\\s++TAG\\b(?=(?<tags>[^;]{0,500}+))");

    /** A statement, and a test for the CREATE of each relation that it protects. */
    private record Reach(Named statement, Predicate<Named> protects) {}

    private final List<Reach> reaches = new ArrayList<>();
    private final Map<Named, List<Finding>> unplaced = new HashMap<>();
    private final List<Named> statements;
    private final Set<String> maskingTags;

    IndirectPolicies(List<Named> statements, Set<String> maskingTags) {
        this.statements = statements;
        this.maskingTags = maskingTags;
        for (Named statement : statements) {
            if (hidesStatements(statement)) {
                noteAlters(statement);
            }
            if (!maskingTags.isEmpty() && statement.name() != null && setsTag(statement)) {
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

    /** Whether a CREATE that could not be read seems to have a policy. */
    public boolean mayProtect(Named creation) {
        return of(creation) != null
                || ANY_POLICY.matcher(creation.scanned().fragment().text()).find()
                || setsTag(creation);
    }

    /** A warning for each policy that a statement puts on a table that is not known, so that no table waits for it. */
    public List<Finding> unplaced(Named statement) {
        return unplaced.getOrDefault(statement, List.of());
    }

    private static boolean hidesStatements(Named statement) {
        Head head = statement.head();
        if (head.type().isRelation()) {
            return head.verb() == Verb.ALTER
                    && (statement.action() instanceof AlterAction.Other
                            || !(statement.scanned().outline() instanceof Statement.Alter));
        }
        return switch (head.verb()) {
            case CREATE, ALTER -> HOLD_CODE.contains(head.type());
            default -> !head.verb().writesRows() && head.verb() != Verb.SELECT && head.verb() != Verb.COMMENT;
        };
    }

    private void noteAlters(Named statement) {
        String text = statement.scanned().fragment().text();
        if (!Strings.CI.contains(text, "POLICY") && maskingTags.isEmpty()) {
            return;
        }
        Matcher found = LANDMARK.matcher(LINE_COMMENT
                .matcher(text)
                .replaceAll(comment -> " ".repeat(comment.group().length())));
        int alter = -1;
        ObjectName table = null;
        boolean isWhole = false;
        while (found.find()) {
            if (found.group("end") != null) {
                alter = -1;
                table = null;
            } else if (found.group("alter") != null) {
                alter = found.start();
                table = NameParser.parse(found.group("name"), Src.NONE);
                isWhole = found.group("whole") != null;
            } else if (protects(found, alter >= 0)) {
                boolean isPlaced = table != null && noteTable(statement, table) && isWhole;
                if (!isPlaced) {
                    noteUnplaced(statement, alter < 0 ? found.start() : alter, found.end());
                }
            }
        }
    }

    /** With no ALTER TABLE before it, as in {@code stmt := stmt || ' SET MASKING POLICY p'}, only SET and ADD count. */
    private boolean protects(Matcher found, boolean inAlter) {
        String tags = found.group("tags");
        if (tags != null) {
            return Stream.of(tags.toUpperCase(Locale.ROOT).split("[^\\w$]+", -1))
                    .anyMatch(maskingTags::contains);
        }
        String verb = found.group("verb");
        return verb == null ? inAlter : Strings.CI.equalsAny(verb, "SET", "ADD");
    }

    /** Returns whether the project creates a relation of that name. */
    private boolean noteTable(Named statement, ObjectName written) {
        ObjectName name = new ObjectName(Src.NONE, statement.session().parts(written), null);
        Predicate<Named> protects = table -> table.name() != null && mayBe(table.name(), name);
        reaches.add(new Reach(statement, protects));
        return statements.stream()
                .anyMatch(other -> other.relationKind() != null && other.creates() && protects.test(other));
    }

    private void noteUnplaced(Named statement, int from, int to) {
        Fragment fragment = statement.scanned().fragment();
        Finding warning = StatementCode.POLICY_LOST.at(
                fragment.file().locate(fragment.start() + from, fragment.start() + to),
                "this sets a policy on a table whose name is built as it runs, or that the project does not create. "
                        + "So that table is not held back, and readers would see all that the policy hides",
                "Add a plain ALTER TABLE to the input for each table that it protects. Then accept DT405 in dtmigrate.yml, with "
                        + "this file and kind: " + statement.head().kind() + ".");
        List<Finding> all = unplaced.computeIfAbsent(statement, unused -> new ArrayList<>());
        if (all.stream().noneMatch(other -> other.at().line() == warning.at().line())) {
            all.add(warning);
        }
    }

    /** Either name can have more parts than the other. */
    private static boolean mayBe(ObjectId table, ObjectName written) {
        return table.endsWith(written) || written.key().endsWith("." + table.text());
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

    private boolean setsTag(Named statement) {
        Tokens tokens = statement.scanned().fragment().tokens();
        return IntStream.range(0, tokens.size() - 1)
                .dropWhile(at -> !tokens.is(at, "TAG"))
                .anyMatch(at -> tokens.isName(at)
                        && tokens.is(at + 1, "=")
                        && maskingTags.contains(tokens.ident(at).key()));
    }
}
