package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.jdbc.deploy.Action.Verb;
import io.dtmigrate.jdbc.deploy.Step.Role;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.StoredObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides what to do to one object, from the script, the target's description of it and the state table. */
final class StepPlanner {
    final Step step;
    final TargetView target;
    final LiveTarget dialect;

    /** Null if deploy has never recorded this name. */
    final @Nullable Deployed row;

    StepPlanner(Step step, TargetView target) throws Refusal {
        this.step = step;
        this.target = target;
        this.dialect = target.dialect;
        this.row = target.state.find(step).orElse(null);
    }

    Action plan() throws Refusal {
        if (step.role == Role.OTHER) {
            return opaque();
        }
        StoredObject stored = target.describe(step).orElse(null);
        if (stored != null && row != null && !StateTable.isSameObject(row, step)) {
            return Action.differs(
                    step.target() + " was deployed for another object, " + row.name(),
                    List.of(
                            "-- Give one of them another name with --map. Or, if they are the same object:",
                            settle(Map.of())));
        }
        Action action = step.role == Role.TABLE ? baseTable(stored) : new DerivedPlanner(this).plan(stored);
        if (stored != null) {
            action.facts.put(Deployed.STORED, TargetView.digest(stored));
        }
        return action;
    }

    /** Runs the object's statements as the script has them. */
    Action create(Verb verb, String reason) {
        Action action = action(verb, reason);
        action.statements.addAll(step.statements);
        action.facts.put(Deployed.CREATED, Long.toString(target.state.nextRevision(step)));
        return action;
    }

    /** The same, for an object that the target lacks. */
    Action create() {
        return create(
                Verb.CREATE,
                row != null && row.isFinished() ? "it was deployed, and is gone from the target" : Action.NEW);
    }

    /** The same, after dropping what has the name. The query is tried first, so that a faulty one drops nothing. */
    Action dropAndCreate(StoredObject stored, String reason) {
        Action action = create(Verb.REPLACE, reason);
        step.create
                .query()
                .ifPresent(
                        query -> action.clearing.add(target.statement("SELECT 1 FROM (" + query + ") AS q LIMIT 0")));
        action.clearing.add(target.statement("DROP " + stored.kind() + " IF EXISTS " + step.target()));
        return action;
    }

    /** An action with no statements yet, which records that the object is as the script has it. */
    Action action(Verb verb, String reason) {
        Action action = new Action(verb, reason);
        action.facts.put(Deployed.DEFINITION, step.digest());
        if (!step.extras().isEmpty()) {
            action.facts.put(
                    Deployed.EXTRAS,
                    step.extras().stream().map(ScriptStatement::digest).collect(Collectors.joining(" ")));
        }
        if (row != null && row.facts().containsKey(Deployed.CREATED)) {
            action.facts.put(Deployed.CREATED, row.fact(Deployed.CREATED));
        }
        return action;
    }

    /** The comments, grants and the like that have not run yet. With no record, those that may run twice. */
    List<ScriptStatement> newExtras() {
        Deployed known = row;
        return step.extras().stream()
                .filter(sql -> (known != null && known.isFinished())
                        ? !known.fact(Deployed.EXTRAS).contains(sql.digest())
                        : sql.isRepeatable())
                .toList();
    }

    /** Whether the state table says that deploy made what has this name from a query, and may make it again. */
    boolean wasDerived() {
        return row != null && row.role().isDerived();
    }

    /** For a table whose rows may be the only copy. */
    Action inTheWay(String reason) throws Refusal {
        return Action.differs(
                reason,
                List.of(
                        "-- To keep its rows under another name:",
                        "CREATE TABLE " + backupName() + " AS SELECT * FROM " + step.target() + ";",
                        "-- Then, to make way for the " + step.role + ":",
                        "DROP TABLE " + step.target() + ";"));
    }

    /** A free name for a copy of the table: {@code t_old}, or else {@code t_old2}. The DROP that follows counts on that copy. */
    String backupName() throws Refusal {
        String sql = step.target().sql();
        int end = sql.endsWith(dialect.quote("").substring(1)) ? sql.length() - 1 : sql.length();
        String name = sql.substring(0, end) + "_old" + sql.substring(end);
        for (int copy = 2; target.exists(name); copy++) {
            name = sql.substring(0, end) + "_old" + copy + sql.substring(end);
        }
        return name;
    }

    private Action baseTable(@Nullable StoredObject stored) throws Refusal {
        MovedRows moved = new MovedRows(this);
        Action action = moved.find(stored != null).orElse(null);
        if (action == null && stored != null) {
            action = moved.findReusedColumn(stored).orElse(null);
        }
        if (action == null) {
            action = new BaseTablePlanner(this).plan(stored);
            action.facts.putAll(moved.facts());
        }
        return action;
    }

    /** A statement for a person, which records the object with these facts. */
    String settle(Map<String, String> facts) {
        Map<String, String> all = new TreeMap<>(facts);
        all.putAll(new MovedRows(this).facts());
        return target.state.insert(step, all) + ";";
    }

    /** A stream, a volume or a cluster. {@code IF NOT EXISTS} brings back one that was dropped, and changes no other. */
    private Action opaque() {
        if (row == null || !row.isFinished()) {
            return create(Verb.CREATE, "deploy has no record of it, and keeps it if it exists");
        }
        if (!row.fact(Deployed.DEFINITION).equals(step.digest())) {
            return Action.differs(
                    "its definition changed, and deploy does not replace a "
                            + step.create.kind().toLowerCase(Locale.ROOT),
                    List.of("-- Change it by hand, or drop it. Then record that this is settled:", settle(Map.of())));
        }
        Action action = action(Verb.UNCHANGED, "");
        if (step.create.statement().isRepeatable()) {
            action.statements.add(step.create.statement());
        }
        action.statements.addAll(newExtras());
        return action;
    }
}
