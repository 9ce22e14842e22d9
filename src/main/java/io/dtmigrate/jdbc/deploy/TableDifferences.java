package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.jdbc.deploy.Action.Verb;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.QualifiedName;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.StoredObject;
import io.dtmigrate.targets.StoredObject.StoredColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a table on the target with its columns in the script. New columns, wider types and comments are applied. If
 * anything else differs, nothing is, since a new column beside a missing one may be a rename.
 */
final class TableDifferences {
    /** A fact for each column with a default, an expression or the like. No engine gives these back as they were written. */
    private static final String RULES = "rules of ";

    private static final String PROPERTY = "property ";
    private static final String COLUMNS = "columns";
    private static final String OPTIONS = "options";
    private static final String COMMENTS = "comments";

    private final StepPlanner planner;
    private final Step step;
    private final LiveTarget dialect;
    private final QualifiedName table;
    private final StoredObject stored;
    private final List<DeclaredColumn> declared;
    private final Map<String, String> facts;

    private final List<DeclaredColumn> added = new ArrayList<>();
    private final List<DeclaredColumn> widened = new ArrayList<>();
    private final List<String> newProperties = new ArrayList<>();
    private final List<String> changes = new ArrayList<>();
    private final List<String> conflicts = new ArrayList<>();

    /** The ALTERs that would settle the conflicts, if ALTERs can. */
    private final List<String> remedies = new ArrayList<>();

    /** Whether a conflict is known only from the state table, so that deploy cannot see it being settled. */
    private boolean needsRecord;

    TableDifferences(StepPlanner planner, StoredObject stored) {
        this.planner = planner;
        this.step = planner.step;
        this.dialect = planner.dialect;
        this.table = step.target();
        this.stored = stored;
        this.declared = new ArrayList<>(step.create.columns());
        this.facts = facts(step);
    }

    /** What the state table keeps of a table's definition. */
    static Map<String, String> facts(Step step) {
        Map<String, String> facts = new TreeMap<>();
        StringBuilder comments = new StringBuilder(step.create.comment());
        for (DeclaredColumn column : step.create.columns()) {
            if (!column.isPlain()) {
                facts.put(
                        rulesKey(column),
                        (column.notNull() ? "NOT NULL " : "") + ScriptStatement.digest(column.rules()));
            }
            comments.append(column.comment().isEmpty() ? "" : column.name() + column.comment());
        }
        facts.put(
                COLUMNS,
                step.create.columns().stream()
                        .map(column -> column.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(",")));
        step.create
                .properties()
                .forEach((name, setter) ->
                        facts.put(PROPERTY + name, ScriptStatement.digest(setter.substring(setter.indexOf(" SET ")))));
        facts.put(OPTIONS, ScriptStatement.digest(step.create.options()));
        if (!comments.isEmpty()) {
            facts.put(COMMENTS, ScriptStatement.digest(comments.toString()));
        }
        return facts;
    }

    Action plan() throws Refusal {
        for (DeclaredColumn column : declared) {
            find(column).ifPresentOrElse(present -> compare(column, present), () -> added.add(column));
        }
        compareLayout();
        compareProperties();
        if (isProtected() && recorded(OPTIONS) == null) {
            conflicts.add("nothing shows that it has the project's masks and row filter");
            needsRecord = true;
        }
        boolean appends = added.stream().allMatch(DeclaredColumn::isPlain)
                && declared.subList(declared.size() - added.size(), declared.size())
                        .equals(added);
        List<String> redefinition =
                appends || isProtected() ? List.of() : dialect.redefine(table, step.create.replacing(), keptColumns());
        for (DeclaredColumn column : added) {
            if (!column.isPlain() && redefinition.isEmpty()) {
                conflicts.add("the new column " + column.name() + " needs a value in the old rows");
            }
            changes.add("new column " + column.name());
        }
        return conflicts.isEmpty() ? apply(redefinition) : Action.differs(String.join("; ", conflicts), advice());
    }

    private void compare(DeclaredColumn column, StoredColumn present) {
        String name = column.name();
        if (!planner.target.isSameType(present.type(), column.type())) {
            if (Widening.isWider(present.type(), column.type())) {
                widened.add(column);
                changes.add(name + " widens from " + present.type() + " to " + column.type());
            } else {
                conflicts.add(
                        name + " is " + present.type() + " on the target and " + column.type() + " in the project");
            }
        }
        boolean isRecorded = ("," + recorded(COLUMNS) + ",").contains("," + name.toLowerCase(Locale.ROOT) + ",");
        String before = isRecorded ? recorded(rulesKey(column)) : null;
        String after = facts.getOrDefault(rulesKey(column), "");
        boolean wasNotNull = present.notNull() != null
                ? present.notNull()
                : before == null ? column.notNull() : before.startsWith("NOT NULL");
        if (wasNotNull != column.notNull()) {
            conflicts.add(name + " is NOT NULL only " + (wasNotNull ? "on the target" : "in the project"));
            needsRecord |= present.notNull() == null;
        }
        if (before != null && !withoutNotNull(before).equals(withoutNotNull(after))) {
            conflicts.add("the default, expression or mask of " + name + " changed");
            needsRecord = true;
        }
    }

    private void compareLayout() {
        List<String> shared = new ArrayList<>();
        for (int at = 0; at < stored.columns().size(); at++) {
            String name = stored.columns().get(at).name();
            DeclaredColumn inItsPlace = at < declared.size() ? declared.get(at) : null;
            if (declared.stream().anyMatch(column -> column.isNamed(name))) {
                shared.add(name.toLowerCase(Locale.ROOT));
            } else if (!isAddedByAnExtra(name)) {
                conflicts.add(name + " is only on the target");
                String action = (inItsPlace != null && added.contains(inItsPlace))
                        ? "RENAME COLUMN " + dialect.quote(name) + " TO " + inItsPlace.sql()
                        : "DROP COLUMN " + dialect.quote(name);
                remedies.add("ALTER TABLE " + table + " " + action + ";");
            }
        }
        if (!shared.equals(declared.stream()
                .filter(column -> !added.contains(column))
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList())) {
            conflicts.add("its columns are in another order");
        }
        String options = recorded(OPTIONS);
        if (options != null && !options.equals(facts.get(OPTIONS))) {
            conflicts.add("its clustering, partitions, format or row filter changed");
            needsRecord = true;
        }
    }

    /** A new property is set. A changed one may shorten the time for which old rows are kept, so it is left to a person. */
    private void compareProperties() {
        step.create.properties().forEach((name, setter) -> {
            String before = recorded(PROPERTY + name);
            if ("".equals(before) && !dialect.deletesRows(name)) {
                newProperties.add(setter);
                changes.add("new property " + name);
            } else if (before != null && !before.equals(facts.get(PROPERTY + name))) {
                conflicts.add("its property " + name + " changed");
                remedies.add(setter + ";");
                needsRecord = true;
            }
        });
    }

    private Action apply(List<String> redefinition) throws Refusal {
        List<String> alters = new ArrayList<>(newProperties);
        alters.addAll(redefinition);
        if (redefinition.isEmpty()) {
            widened.forEach(column -> alters.addAll(dialect.widen(table, column.sql(), column.type())));
            added.forEach(
                    column -> alters.addAll(dialect.addColumn(table, column.sql(), column.type(), place(column))));
        }
        boolean recorded = recorded(OPTIONS) != null;
        List<ScriptStatement> extras = redefinition.isEmpty() ? planner.newExtras() : step.extras();
        List<String> comments = Objects.equals(recorded(COMMENTS), facts.get(COMMENTS)) ? List.of() : comments();
        if (changes.isEmpty() && recorded && !(extras.isEmpty() && comments.isEmpty())) {
            changes.add("its comments, grants or properties changed");
        }
        Action action = planner.action(changes.isEmpty() ? Verb.UNCHANGED : Verb.ALTER, String.join("; ", changes));
        action.facts.putAll(facts);
        // A new column's sequence comes before the CREATE in the script, and its comment after it.
        int create = step.statements.indexOf(step.create.statement());
        extras.stream().filter(sql -> step.statements.indexOf(sql) < create).forEach(action.statements::add);
        Stream.concat(alters.stream(), comments.stream())
                .map(planner.target::statement)
                .forEach(action.statements::add);
        extras.stream().filter(sql -> step.statements.indexOf(sql) > create).forEach(action.statements::add);
        Stream.concat(added.stream(), widened.stream())
                .forEach(column -> action.changedColumns.add(column.name().toLowerCase(Locale.ROOT)));
        if (!alters.isEmpty() && !isProtected()) {
            action.advice.add("-- To make the table anew instead, once all writers are stopped:");
            action.advice.addAll(rebuild());
        }
        return action;
    }

    private List<String> advice() throws Refusal {
        List<String> advice = new ArrayList<>();
        if (remedies.size() == conflicts.size()) {
            advice.add("-- Check each of these first: what it drops is lost.");
            advice.addAll(remedies);
        } else if (isProtected()) {
            advice.add(
                    "-- Change this table by ALTER. A copy would hold only what its maker may see, with no protection.");
        } else {
            advice.add("-- This makes the table anew, and keeps the old rows in " + planner.backupName()
                    + ". Stop all writers first.");
            advice.addAll(rebuild());
        }
        if (needsRecord) {
            Map<String, String> settled = new TreeMap<>(facts);
            // The next deploy then still applies these.
            settled.keySet()
                    .removeIf(fact -> fact.equals(COMMENTS)
                            || (fact.startsWith(PROPERTY)
                                    && "".equals(recorded(fact))
                                    && !dialect.deletesRows(fact.substring(PROPERTY.length()))));
            advice.add("-- Then, or after an ALTER of your own, record that this is settled:");
            advice.add(planner.settle(settled));
        }
        return advice;
    }

    /** Plain statements that every target has. Some cannot rename a table, so the rows are copied twice. */
    private List<String> rebuild() throws Refusal {
        String old = planner.backupName();
        String values = kept().map(column ->
                        planner.target.isSameType(find(column).orElseThrow().type(), column.type())
                                ? column.sql()
                                : "CAST(" + column.sql() + " AS " + column.type() + ")")
                .collect(Collectors.joining(", "));
        List<String> statements = new ArrayList<>(
                List.of("CREATE TABLE " + old + " AS SELECT * FROM " + table + ";", "DROP TABLE " + table + ";"));
        step.statements.stream().filter(sql -> !sql.isInsert()).forEach(sql -> statements.add(sql.text() + ";"));
        if (!values.isEmpty()) {
            statements.add(
                    "INSERT INTO " + table + " (" + keptColumns() + ")\nSELECT " + values + " FROM " + old + ";");
        }
        return statements;
    }

    private boolean isProtected() {
        return Stream.concat(
                        declared.stream().flatMap(column -> column.rules().stream()), step.create.options().stream())
                .anyMatch(token -> token.word().equals("MASK") || token.word().equals("FILTER"));
    }

    private List<String> comments() {
        List<String> statements = new ArrayList<>();
        if (!step.create.comment().isEmpty()) {
            statements.add(dialect.comment(table, null, step.create.comment()));
        }
        declared.stream()
                .filter(column -> !column.comment().isEmpty())
                .forEach(column -> statements.add(dialect.comment(table, column.sql(), column.comment())));
        return statements;
    }

    /** Where a new column goes, given that those before it are there by then. */
    private String place(DeclaredColumn column) {
        int at = declared.indexOf(column);
        return added.containsAll(declared.subList(at, declared.size()))
                ? ""
                : at == 0 ? "FIRST" : "AFTER " + declared.get(at - 1).sql();
    }

    private boolean isAddedByAnExtra(String name) {
        return step.extras().stream()
                .filter(sql -> sql.has(0, "ALTER") && sql.words(0).contains(" ADD COLUMN"))
                .anyMatch(sql -> sql.tokens().stream()
                        .skip(sql.name(2).parts().size() * 2L + 2)
                        .anyMatch(token -> token.name().equalsIgnoreCase(name)));
    }

    private Stream<DeclaredColumn> kept() {
        return declared.stream().filter(column -> !added.contains(column) && !column.isComputed());
    }

    private String keptColumns() {
        return kept().map(DeclaredColumn::sql).collect(Collectors.joining(", "));
    }

    private Optional<StoredColumn> find(DeclaredColumn column) {
        return stored.columns().stream()
                .filter(present -> column.isNamed(present.name()))
                .findFirst();
    }

    /** Null if the state table has nothing on this table's definition. */
    private @Nullable String recorded(String fact) {
        Deployed row = planner.row;
        return row != null && row.facts().containsKey(OPTIONS) ? row.fact(fact) : null;
    }

    private static String withoutNotNull(String rules) {
        return rules.isEmpty() ? ScriptStatement.digest(List.of()) : rules.replace("NOT NULL ", "");
    }

    private static String rulesKey(DeclaredColumn column) {
        return RULES + column.name().toLowerCase(Locale.ROOT);
    }
}
