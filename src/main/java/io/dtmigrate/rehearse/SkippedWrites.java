package io.dtmigrate.rehearse;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The statements with no translation that may change rows, though they name no table in a way that we parse: a
 * multi-table INSERT, a block of Snowflake Scripting, a CALL. Their Snowflake text shows which tables they write.
 */
final class SkippedWrites {
    private static final Set<Verb> MAY_WRITE = Set.of(
            Verb.INSERT,
            Verb.UPDATE,
            Verb.DELETE,
            Verb.MERGE,
            Verb.TRUNCATE,
            Verb.UNDROP,
            Verb.CALL,
            Verb.EXECUTE,
            Verb.BEGIN,
            Verb.DECLARE,
            Verb.OTHER);
    private static final String NAME = "([\\w$.\"]*)";
    private static final Pattern WRITE = Pattern.compile(
            "(?i)\\b(?:(?<!COPY\\s)INTO|(?<!THEN\\s)UPDATE|DELETE\\s+FROM|TRUNCATE(?:\\s+TABLE)?|(?:CREATE|REPLACE|ALTER|DROP|UNDROP)\\s+TABLE)\\s+(?:IF\\s+(?:NOT\\s+)?EXISTS\\s+)?(?!:)"
                    + NAME + "|save_as_table\\(\\s*['\"]?" + NAME);
    private static final Pattern RUN = Pattern.compile("(?i)\\b(?:CALL|EXECUTE\\s+TASK)\\s+" + NAME);
    private static final Pattern HIDDEN_SQL = Pattern.compile("(?i)\\bEXECUTE\\s+IMMEDIATE\\s+(?![$]{2}|')");

    private final Map<String, List<Named>> tables = new HashMap<>();
    private final Map<String, List<Named>> routines = new HashMap<>();
    private final Map<Named, Set<String>> byTable = new HashMap<>();
    private final List<String> unplaced = new ArrayList<>();

    SkippedWrites(TranslatedProject project) {
        for (Translated statement : project.statements()) {
            Named named = statement.named();
            for (ObjectVersion version : statement.linked().versions()) {
                boolean runs = Set.of(ObjectType.PROCEDURE, ObjectType.TASK)
                        .contains(named.head().type());
                if (runs || version.kind() == RelationKind.TABLE) {
                    (runs ? routines : tables)
                            .computeIfAbsent(version.id().object(), name -> new ArrayList<>())
                            .add(version.creation());
                }
            }
        }
        for (Translated statement : project.statements()) {
            if (statement.outcome().isFailure()
                    && statement.linked().reads().isEmpty()
                    && MAY_WRITE.contains(statement.named().head().verb())) {
                trace(statement.named());
            }
            statement.objects().stream()
                    .filter(object -> object.blockedBy().contains(object.changeCause()))
                    .forEach(object -> add(object.version().creation(), statement.named()));
        }
    }

    /** By a table's CREATE, the skipped statements that write to it. */
    Map<Named, Set<String>> byTable() {
        return byTable;
    }

    /** The skipped statements whose tables cannot be told. */
    List<String> unplaced() {
        return unplaced;
    }

    static String describe(Named statement) {

        return statement.head().words() + " at " + statement.location().fileAndLine();
    }

    private void trace(Named skipped) {
        boolean unknown = false;
        for (Named code : Graph.order(
                List.of(skipped),
                caller -> names(RUN, caller)
                        .flatMap(name -> routines.getOrDefault(name, List.of()).stream())
                        .toList())) {
            names(WRITE, code)
                    .forEach(name -> tables.getOrDefault(name, List.of()).forEach(table -> add(table, skipped)));
            unknown |= names(WRITE, code).anyMatch(name -> name.isEmpty() || name.equals("IDENTIFIER"))
                    || names(RUN, code).anyMatch(name -> !routines.containsKey(name) && !name.startsWith("SYSTEM$"))
                    || HIDDEN_SQL.matcher(text(code)).find();
        }
        if (unknown) {
            unplaced.add("the " + describe(skipped) + " was skipped, and may change the rows of any table");
        }
    }

    private void add(Named table, Named skipped) {
        byTable.computeIfAbsent(table, key -> new TreeSet<>()).add(describe(skipped));
    }

    /** The last part of each name that a pattern finds. It is empty where the name is computed, as in {@code 'INTO ' || t}. */
    private static Stream<String> names(Pattern pattern, Named statement) {
        return pattern.matcher(text(statement))
                .results()
                .map(match -> match.group(1) == null ? match.group(2) : match.group(1))
                .map(name -> name.substring(name.lastIndexOf('.') + 1))
                .map(name -> name.startsWith("\"")
                        ? name.replace("\"", "")
                        : name.replace("\"", "").toUpperCase(Locale.ROOT));
    }

    private static String text(Named statement) {
        return statement.scanned().fragment().text();
    }
}
