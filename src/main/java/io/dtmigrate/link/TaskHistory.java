package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.TaskState.Activity;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Graph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Replays the statements about tasks and pipes. A last SUSPEND or DROP, also of its schema, turns one off, even where {@link History} takes it
 * for clean-up, since a job that should not run does more harm than a table that nobody needs.
 */
public final class TaskHistory {
    private static final String ENABLE = "SYSTEM$TASK_DEPENDENTS_ENABLE";
    private static final int LONGEST_NAME = 100;

    /** One task as the replay goes on. */
    private static final class Replayed {
        final Named creation;
        final Map<String, TaskState.Setting> options = new LinkedHashMap<>();
        final Set<Key> after = new LinkedHashSet<>();
        List<Scanned> body;
        Activity activity = Activity.NEVER_RESUMED;

        @Nullable
        Expr when;

        @Nullable
        Named unread;

        Replayed(Named creation) {
            this.creation = creation;
            body = creation.scanned().steps();
        }
    }

    private final Map<Key, Replayed> tasks = new LinkedHashMap<>();
    private final Resolver resolver;

    TaskHistory(List<Named> statements, Resolver resolver, History history) {
        this.resolver = resolver;
        for (Named statement : statements) {
            ObjectType type = statement.head().type();
            if (statement.name() != null && (type == ObjectType.TASK || type == ObjectType.PIPE)) {
                replay(statement, Key.of(statement, statement.name()));
            } else if (statement.name() != null
                    && statement.head().verb() == Verb.DROP
                    && history.isCleanUp(statement)) {
                dropContents(statement.name());
            } else if (!tasks.isEmpty()) {
                ObjectId root = enabledRoot(statement, resolver);
                if (root != null) {
                    resumeFrom(key(root));
                }
            }
        }
    }

    /** The task in {@code SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root')}; null for any other statement. */
    public static @Nullable ObjectId enabledRoot(Named statement, Resolver resolver) {
        if (statement.head().verb() != Verb.CALL
                && (statement.head().verb() != Verb.SELECT
                        || statement.scanned().calls().stream()
                                .noneMatch(call -> call.key().equals(ENABLE)))) {
            return null;
        }
        Tokens tokens = statement.scanned().fragment().tokens();
        ObjectName name = tokens.is(1, ENABLE) && tokens.isString(3) && tokens.size() == 5
                ? NameParser.parse(tokens.string(3), Src.NONE)
                : null;
        return name == null ? null : resolver.complete(statement.session().object(name));
    }

    private static Key key(ObjectId task) {
        return new Key(ObjectType.TASK.words(), task);
    }

    /** All tasks of a graph are in one schema. */
    private Key beside(Named statement, ObjectName written) {
        Session session = statement.session().beside(Objects.requireNonNull(statement.name()));
        return key(resolver.complete(session.object(written)));
    }

    private void replay(Named statement, Key key) {
        Replayed task = tasks.get(key);
        if (statement.creates()) {
            if (task == null || !statement.head().has(HeadModifier.IF_NOT_EXISTS)) {
                tasks.put(key, create(statement, task));
            }
        } else if (task != null && statement.head().verb() == Verb.DROP) {
            drop(key, task);
        } else if (task != null && statement.head().verb() == Verb.ALTER) {
            if (statement.scanned().outline() instanceof Statement.Alter alter) {
                alter.actions().forEach(action -> alter(task, action, statement));
            } else {
                task.unread = statement;
            }
        }
    }

    private void drop(Key key, Replayed task) {
        task.activity = Activity.DROPPED;
        tasks.remove(key);
        tasks.put(new Key("DROPPED " + key.space(), key.name()), task);
        tasks.values().forEach(other -> other.after.remove(key));
    }

    /** The clean-up of a schema or a database. After any other DROP of one, {@link History} no longer has its tasks. */
    private void dropContents(ObjectId dropped) {
        new LinkedHashMap<>(tasks).forEach((key, task) -> {
            if (key.name().containers().contains(dropped) && task.activity != Activity.DROPPED) {
                drop(key, task);
            }
        });
    }

    private Replayed create(Named statement, @Nullable Replayed before) {
        Replayed task = new Replayed(statement);
        statement.clauses().forEach(option -> set(task, option, statement));
        if (statement.scanned().outline() instanceof Statement.CreateTask definition) {
            definition.after().forEach(name -> task.after.add(beside(statement, name)));
            task.when = definition.when();
        }
        if (statement.head().type() == ObjectType.PIPE || task.options.remove("STARTED") != null) {
            task.activity = Activity.RUNS;
        } else if (task.options.remove("SUSPENDED") != null) {
            task.activity = Activity.SUSPENDED;
        } else if (before != null && statement.head().has(HeadModifier.OR_ALTER)) {
            task.activity = before.activity;
        }
        return task;
    }

    private void alter(Replayed task, AlterAction action, Named statement) {
        if (action instanceof AlterAction.SetSuspended set) {
            task.activity = set.suspended() ? Activity.SUSPENDED : Activity.RUNS;
        } else if (action instanceof AlterAction.SetOptions set) {
            set.options().forEach(option -> set(task, option, statement));
        } else if (action instanceof AlterAction.UnsetOption unset) {
            if (task.options.remove(unset.key()) != null && unset.key().equals("FINALIZE")) {
                task.after.clear();
            }
        } else if (action instanceof AlterAction.ChangePredecessors change) {
            List<Key> others =
                    change.tasks().stream().map(name -> beside(statement, name)).toList();
            task.after.removeAll(others);
            task.after.addAll(change.adds() ? others : List.of());
        } else if (action instanceof AlterAction.SetCondition set) {
            task.when = set.condition();
        } else if (action instanceof AlterAction.SetBody) {
            task.body = statement.scanned().steps();
        } else if (action instanceof AlterAction.RenameTo
                || (action instanceof AlterAction.Other other && !other.words().matches("(REFRESH|(UN)?SET TAG).*"))) {
            task.unread = statement;
        }
    }

    private void set(Replayed task, Clause option, Named statement) {
        TaskState.Setting setting = new TaskState.Setting(option, statement);
        task.options.put(option.key(), setting);
        if (option.key().equals("PIPE_EXECUTION_PAUSED")) {
            task.activity = setting.text().equalsIgnoreCase("TRUE") ? Activity.SUSPENDED : Activity.RUNS;
        } else if (option.key().equals("FINALIZE")) {
            ObjectName root = option.values(ObjectName.class).stream()
                    .findFirst()
                    .orElseGet(() -> NameParser.parse(setting.text(), Src.NONE));
            task.after.clear();
            task.after.addAll(root == null ? List.of() : List.of(beside(statement, root)));
        }
    }

    private void resumeFrom(Key root) {
        Map<Key, List<Key>> children = new HashMap<>();
        tasks.forEach((key, task) -> task.after.forEach(parent ->
                children.computeIfAbsent(parent, unused -> new ArrayList<>()).add(key)));
        Graph.order(List.of(root), key -> children.getOrDefault(key, List.of())).stream()
                .map(tasks::get)
                .filter(Objects::nonNull)
                .forEach(task -> task.activity = Activity.RUNS);
    }

    /** Each task that exists at the end by its CREATE, predecessors first. */
    Map<Named, TaskState> finalStates(Namespace end, StepLinker linker) {
        Map<Replayed, ObjectVersion> versions = new LinkedHashMap<>();
        for (Replayed task : tasks.values()) {
            ObjectVersion last = end.last(Key.of(task.creation, Objects.requireNonNull(task.creation.name())));
            if (last != null && last.creation() == task.creation) {
                versions.put(task, last);
            }
        }
        List<Replayed> ordered = Graph.order(List.copyOf(versions.keySet()), task -> parents(task, versions));
        Map<Replayed, Replayed> roots = new HashMap<>();
        Set<Replayed> leading = new HashSet<>();
        for (Replayed task : ordered) {
            List<Replayed> parents = parents(task, versions);
            Replayed root = parents.isEmpty() ? task : roots.getOrDefault(parents.get(0), parents.get(0));
            roots.put(task, root);
            task.activity = activity(task, parents, root);
            leading.addAll(task.activity == Activity.RUNS ? parents : List.of());
        }
        Map<Named, TaskState> states = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        for (Replayed task : ordered) {
            ObjectVersion version = Objects.requireNonNull(versions.get(task));
            List<ObjectVersion> after = parents(task, versions).stream()
                    .filter(parent -> parent.activity == Activity.RUNS && task.activity == Activity.RUNS)
                    .map(versions::get)
                    .toList();
            states.put(
                    task.creation,
                    new TaskState(
                            version,
                            jobName(task.creation, names),
                            task.options,
                            task.when,
                            linker.link(task.body, task.creation),
                            roots.getOrDefault(task, task).creation,
                            after,
                            leading.contains(task),
                            task.activity,
                            task.unread));
        }
        return states;
    }

    private List<Replayed> parents(Replayed task, Map<Replayed, ObjectVersion> lasting) {
        return task.after.stream().map(tasks::get).filter(lasting::containsKey).toList();
    }

    private Activity activity(Replayed task, List<Replayed> parents, Replayed root) {
        if (task.activity != Activity.RUNS || task.creation.head().type() == ObjectType.PIPE) {
            return task.activity;
        } else if (parents.size() < task.after.size()) {
            // A predecessor is not in the project, so nothing here can start this.
            return Activity.PREDECESSORS_OFF;
        } else if (parents.isEmpty()) {
            return task.options.containsKey("SCHEDULE") || task.when != null ? Activity.RUNS : Activity.ON_DEMAND;
        } else if (root.activity != Activity.RUNS) {
            return Activity.ROOT_OFF;
        }
        return parents.stream().anyMatch(parent -> parent.activity == Activity.RUNS)
                ? Activity.RUNS
                : Activity.PREDECESSORS_OFF;
    }

    /** The name in {@code schedule/} of a COPY that needs a script: {@code copy_raw_orders_2} for the second into that table. */
    public static String loadName(Linked copy, LinkedProject project) {
        String name = plainName("copy", copy.reads().get(0).name());
        long earlier = project.statements().stream()
                .filter(other ->
                        other.loads() && other.named().index() < copy.named().index())
                .filter(other -> plainName("copy", other.reads().get(0).name()).equals(name))
                .count();
        return name + "_" + (earlier + 1);
    }

    private static String plainName(String kind, ObjectId id) {
        String words = kind + "_" + id.schema() + "_" + id.object();
        return StringUtils.left(words.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_"), LONGEST_NAME);
    }

    private static String jobName(Named creation, Set<String> taken) {
        String plain = plainName(creation.head().typeWords(), Objects.requireNonNull(creation.name()));
        return Texts.unique(plain, "_", taken::add);
    }
}
