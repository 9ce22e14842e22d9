package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.deploy.Action.Verb;
import io.dtmigrate.jdbc.deploy.Step.Role;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Selector;
import io.dtmigrate.targets.RefreshProbe;
import io.dtmigrate.targets.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of deploy. It plans each object when its turn comes, so that the plan sees what was done upstream, and then
 * carries that out, unless it is a dry run. A failure stops only the object's readers.
 */
public final class Deployment {
    /** Hears what happens, as it happens. */
    public interface Listener {
        void sourceMissing(Table source, String reason);

        /** Comes before the action's statements run. */
        void planned(Step step, Action action);

        /** The engine says that it cannot refresh this dynamic table incrementally. */
        void refreshesInFull(Step step, String answer);

        /** The statement is null if it was one that reads the target or writes the state table. */
        void failed(Step step, @Nullable ScriptStatement statement, String reason, List<String> advice);
    }

    private final Wave wave;
    private final Database database;
    private final TargetView target;
    private final Listener listener;
    private final boolean dryRun;

    /** For each object that is not on the target as it should be, what its readers wait for. */
    private final Map<String, String> broken = new HashMap<>();

    private final Set<String> changed = new HashSet<>();
    private boolean troubled;

    /** Applies the script's settings, and reads the state table. */
    public Deployment(Wave wave, Database database, Listener listener, boolean dryRun) {
        this.wave = wave;
        this.database = database;
        this.listener = listener;
        this.dryRun = dryRun;
        this.target = wave.objects.read(database);
    }

    /** Says whether every selected object is, or in a dry run would be, as the project has it. */
    public boolean run() {
        for (Table source : wave.sources()) {
            try {
                target.columnsOf(source.sql());
            } catch (Refusal e) {
                troubled = true;
                broken.put(source.name(), source.name());
                listener.sourceMissing(source, e.reason());
            }
        }
        for (Step step : wave.steps()) {
            if (step.role == Role.SCHEMA && !dryRun) {
                troubled |= !send(step, step.statements, List.of());
            }
        }
        for (Step step : wave.objects.steps()) {
            if (step.role != Role.SCHEMA && wave.needs(step)) {
                visit(step);
            }
        }
        return !troubled;
    }

    /** The objects that were deployed, and that the project no longer has. */
    public List<Deployed> retired() {
        return target.state.retired(wave.objects.folder);
    }

    /** The blocked tables and views of which the target still has an earlier version. */
    public List<Table> outdated() {
        Set<String> deployed = target.state.deployedNames();
        return wave.leftOut().stream()
                .filter(table -> deployed.contains(table.name()) && exists(table))
                .toList();
    }

    /** The outside tables, and those done by hand, that the target lacks and that no deployed object reads. */
    public List<Table> missingAndUnread() {
        Set<Table> checked = new HashSet<>(wave.sources());
        return wave.objects.folder.all().stream()
                .filter(table ->
                        table.kind() == Table.Kind.EXTERNAL && wave.needs(table.name()) && !checked.contains(table))
                .filter(table -> wave.objects.source(table.name()).isPresent() && !exists(table))
                .toList();
    }

    /** The objects that were not selected, and that read one which this run changed. */
    public List<String> staleReaders() {
        Set<String> deployed = target.state.deployedNames();
        Set<String> readers = Selector.withDownstream(changed, wave.objects.graph());
        return wave.objects.steps().stream()
                .filter(step -> step.role.isDerived()
                        && readers.contains(step.name)
                        && !wave.has(step.name)
                        && deployed.contains(step.name))
                .map(step -> step.name)
                .toList();
    }

    /** The tables that the selected objects start from, and that have no rows on the target. */
    public List<Table> emptySources() {
        List<Table> empty = new ArrayList<>();
        Set<String> read = wave.namesRead();
        for (Table table : wave.objects.folder.all()) {
            try {
                if (read.contains(table.name())
                        && wave.objects.loadedTable(table.name()).isPresent()
                        && target.isEmpty(table.sql())) {
                    empty.add(table);
                }
            } catch (Refusal e) {
                // It is missing, which has been said.
            }
        }
        return empty;
    }

    private boolean exists(Table table) {
        try {
            return !target.columnsOf(table.sql()).isEmpty();
        } catch (Refusal e) {
            return false;
        }
    }

    private void visit(Step step) {
        Optional<String> cause = wave.objects.reads(step.name).stream()
                .filter(broken::containsKey)
                .findFirst()
                .map(broken::get);
        Action action;
        try {
            action = cause.isPresent()
                    ? new Action(Verb.SKIPPED, "it needs " + cause.get())
                    : new StepPlanner(step, target).plan();
        } catch (Refusal e) {
            troubled = true;
            broken.put(step.name, step.name);
            listener.failed(step, null, e.reason(), List.of());
            return;
        }
        if (!wave.has(step.name)) {
            if (action.holdsBack() || action.defines() || !action.changedColumns.isEmpty()) {
                String state = action.verb == Verb.CREATE ? "not on the target" : "not up to date";
                broken.put(step.name, cause.orElse(step.name + ", which is " + state + " and not selected"));
            }
            return;
        }
        listener.planned(step, action);
        if (action.verb == Verb.REFRESH || action.defines() || !action.changedColumns.isEmpty()) {
            changed.add(step.name);
        }
        if (action.holdsBack() || (!dryRun && !carryOut(step, action))) {
            troubled = true;
            broken.put(step.name, cause.orElse(step.name));
        } else if (dryRun) {
            target.assume(step, action);
        } else if (step.role == Role.DYNAMIC_TABLE && action.defines()) {
            target.dialect.refreshProbe(step.target()).ifPresent(probe -> askAboutRefresh(step, probe));
        }
    }

    private void askAboutRefresh(Step step, RefreshProbe probe) {
        try {
            database.configure(probe.setting());
            Matcher answer = probe.answer()
                    .matcher(database.rows(probe.query()).stream()
                            .map(row -> String.join(" ", row))
                            .collect(Collectors.joining("\n")));
            if (answer.find() && answer.group(1) != null) {
                listener.refreshesInFull(step, answer.group(1).strip());
            }
        } catch (Refusal e) {
            // The command is a preview, which an instance may lack. The table is deployed all the same.
        }
    }

    /**
     * The state table gets a row before a CREATE or a fill, and another after it. Wherever a run stops, the next one
     * therefore knows that the name is ours, and that the object may be unfinished.
     */
    private boolean carryOut(Step step, Action action) {
        try {
            target.state.prepare(step);
            if (!send(step, action.clearing, List.of())) {
                return false;
            }
            Map<String, String> facts = new TreeMap<>(action.facts);
            // A table with declared columns is judged by those columns alone, which saves a look-up and a row.
            boolean isDeclared = step.role == Role.TABLE && !facts.containsKey(BaseTablePlanner.QUERY);
            boolean fills =
                    step.role == Role.TABLE && action.statements.stream().anyMatch(ScriptStatement::isInsert);
            if (fills
                    || (action.defines()
                            && (!isDeclared || target.state.find(step).isPresent()))) {
                facts.remove(Deployed.STORED);
                target.state.record(step, facts);
            }
            List<ScriptStatement> statements = new ArrayList<>(action.statements);
            if (statements.stream().noneMatch(ScriptStatement::isSetting)) {
                // Later objects count on a setting, also when its own object is left alone.
                statements.addAll(
                        0,
                        step.statements.stream()
                                .filter(ScriptStatement::isSetting)
                                .toList());
            }
            if (!send(step, step.role == Role.TABLE ? together(step, action, statements) : statements, action.advice)) {
                return false;
            }
            if (isDeclared || step.role == Role.OTHER) {
                facts.put(Deployed.STORED, "");
            } else if (!action.statements.isEmpty() || !facts.containsKey(Deployed.STORED)) {
                facts.put(
                        Deployed.STORED,
                        TargetView.digest(target.describe(step)
                                .orElseThrow(() -> new Refusal(
                                        "its statements ran, and the target does not have " + step.target()))));
            }
            if (facts.containsKey(BaseTablePlanner.EMPTY_SOURCES)
                    && target.isEmpty(step.target().sql())) {
                // Rows that turn up in it later are someone else's.
                facts.remove(BaseTablePlanner.EMPTY_SOURCES);
            }
            target.state.record(step, facts);
            return true;
        } catch (Refusal e) {
            listener.failed(step, null, e.reason(), List.of());
            return false;
        }
    }

    /** Makes one transaction of the changes to a table that exists, or that has defaults. */
    private List<ScriptStatement> together(Step step, Action action, List<ScriptStatement> statements) {
        boolean hasDefaults = step.create.columns().stream()
                .anyMatch(column -> !column.rules().isEmpty());
        boolean alters = !action.changedColumns.isEmpty()
                || statements.stream()
                        .anyMatch(sql ->
                                sql.has(0, "ALTER") || (sql.has(0, "COMMENT") && (hasDefaults || !action.defines())));
        return alters
                ? target.dialect
                        .asOneChange(
                                statements.stream().map(ScriptStatement::text).toList())
                        .map(sql -> List.of(target.statement(sql)))
                        .orElse(statements)
                : statements;
    }

    private boolean send(Step step, List<ScriptStatement> statements, List<String> advice) {
        for (ScriptStatement statement : statements) {
            try {
                if (statement.isSetting()) {
                    database.configure(statement.text());
                } else if (statement.isTransaction()) {
                    database.executeTransaction(statement.text());
                } else {
                    database.execute(statement.text(), statement.isRepeatable());
                }
            } catch (Refusal e) {
                listener.failed(step, statement, e.reason(), advice);
                return false;
            } catch (UnusableException e) {
                listener.failed(step, statement, "there was no answer, so it may or may not have run", List.of());
                throw e;
            }
        }
        return true;
    }
}
