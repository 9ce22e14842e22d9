package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NOT_NULL;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Catalog;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.SampleTables;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Reference;
import io.dtmigrate.rewrite.rules.StandardRules;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.ObjectShape;
import io.dtmigrate.translate.TranslatedProject;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows every query of a project back to the tables that hold rows, and notes on their slots what it asks of them. */
final class ProjectTracer {
    final Map<ObjectId, SourceColumns> sources = new LinkedHashMap<>();

    /** For each query, what gives it a row. */
    final List<Need> goals = new ArrayList<>();

    /** What leads into each branch of a {@code CASE}. */
    final List<Need> branches = new ArrayList<>();

    /** Values that must be of one type, such as the arguments of {@code COALESCE}. */
    final List<List<Flow>> peers = new ArrayList<>();

    final UnionBranches unions = new UnionBranches();

    final ProjectClock clock;

    private final TranslatedProject project;
    private final LinkedProject linked;
    private final Map<ObjectId, List<Linked>> writes = new HashMap<>();
    private final Map<Named, TracedRelation> traced = new HashMap<>();

    ProjectTracer(TranslatedProject project, LocalDateTime now) {
        this.project = project;
        linked = project.context().linked();
        clock = new ProjectClock(now);
        for (Linked statement : linked.statements()) {
            if (List.of(Verb.INSERT, Verb.MERGE)
                            .contains(statement.named().head().verb())
                    && !statement.reads().isEmpty()) {
                writes.computeIfAbsent(id(statement.reads().get(0)), id -> new ArrayList<>())
                        .add(statement);
            }
        }
        for (ObjectVersion object : project.context().timetable().deployOrder()) {
            if (object.kind() != null) {
                relation(object);
            }
        }
        for (Linked statement : linked.statements()) {
            if (statement.named().head().verb() == Verb.SELECT) {
                goals.add(query(statement).need());
            }
        }
    }

    /** Whether an {@code INSERT} or a {@code MERGE} names the table. */
    boolean isWritten(ObjectId table) {
        return writes.containsKey(table);
    }

    private ObjectId id(Reference read) {
        return read.source() == null ? read.name() : id(read.source());
    }

    private ObjectId id(ObjectVersion version) {
        return Objects.requireNonNullElse(linked.last(version), version).id();
    }

    private Columns columns(Reference read) {
        if (read.source() != null) {
            return project.object(read.source()).shape().columns();
        }
        Columns sample =
                read.name().isTpchSample() ? SampleTables.tpch(read.name().object()) : null;
        return project.context().assumed().getOrDefault(read.name(), sample == null ? Columns.UNKNOWN : sample);
    }

    private TracedRelation relation(Reference read) {
        return read.source() == null ? stored(read.name(), columns(read)) : relation(read.source());
    }

    private TracedRelation relation(ObjectVersion version) {
        TracedRelation known = traced.get(version.creation());
        if (known != null) {
            return known;
        }
        ObjectVersion last = Objects.requireNonNullElse(linked.last(version), version);
        boolean isTable = version.kind() == RelationKind.TABLE;
        TracedRelation own =
                isTable ? stored(last.id(), project.object(last).shape().columns()) : TracedRelation.UNKNOWN;
        // A table that is filled from itself finds this.
        traced.put(version.creation(), own);
        Linked creation = linked.creation(version);
        TracedRelation result = query(creation);
        goals.add(result.need());
        if (isTable) {
            if (creation.named().scanned().outline() != null
                    && creation.named().scanned().tree().statement() instanceof Statement.Command command) {
                source(last.id()).declare(command);
            }
            List<TracedRelation> feeds = new ArrayList<>(List.of(result));
            writes.getOrDefault(last.id(), List.of()).forEach(write -> feeds.add(written(write, own)));
            result = fed(own, feeds);
        }
        traced.put(version.creation(), result);
        return result;
    }

    private SourceColumns source(ObjectId id) {
        return sources.computeIfAbsent(id, SourceColumns::new);
    }

    private TracedRelation stored(ObjectId id, Columns columns) {
        SourceColumns table = source(id);
        List<Flow> flows = columns.fields().stream()
                .map(field -> Flow.of(table.slot(field.key(), field.type())))
                .toList();
        return new TracedRelation(
                columns.keys(),
                flows,
                name -> columns.open() ? Flow.of(table.slot(name, Type.UNKNOWN)) : null,
                Need.NOTHING,
                Fanout.of(table));
    }

    private static TracedRelation fed(TracedRelation own, List<TracedRelation> feeds) {
        List<TracedRelation> all = Stream.concat(Stream.of(own), feeds.stream()).toList();
        List<Flow> flows = new ArrayList<>();
        for (String name : own.names()) {
            List<Flow> origins = all.stream()
                    .map(feed -> feed.find(name))
                    .filter(flow -> flow != null && !flow.inputs.isEmpty())
                    .toList();
            flows.add(origins.size() == 1 ? origins.get(0) : Flow.each(origins));
        }
        Need need = Need.all(feeds.stream().map(TracedRelation::need).toList());
        return new TracedRelation(own.names(), flows, own.others(), need, Fanout.united(all));
    }

    /** What a {@code CREATE} or a lone query selects. */
    private TracedRelation query(Linked statement) {
        if (statement.verdict().outcome() == Outcome.UNREADABLE
                || statement.reads().isEmpty()) {
            return TracedRelation.UNKNOWN;
        }
        Statement tree = statement.named().scanned().tree().statement();
        if (tree instanceof Statement.Read read) {
            return tracer(statement, read.query()).query(read.query());
        } else if (!(tree instanceof Statement.Command command)) {
            return TracedRelation.UNKNOWN;
        } else if (command.query() == null) {
            return command.option("CLONE") == null
                    ? TracedRelation.UNKNOWN
                    : relation(statement.reads().get(0));
        } else {
            QueryTracer tracer = tracer(statement, command.query());
            TracedRelation result = tracer.query(command.query());
            for (int at = 0;
                    at < Math.min(command.columns().size(), result.flows().size());
                    at++) {
                TypeName type = command.columns().get(at).type();
                if (type != null) {
                    ExprTracer.convert(result.flows().get(at), tracer.analysis.declared(type), true);
                }
            }
            return result.renamed(
                    command.columns().stream().map(ColumnDefinition::name).toList());
        }
    }

    /** The rows that an {@code INSERT} or a {@code MERGE} adds, under the names of its table's columns. */
    private TracedRelation written(Linked statement, TracedRelation table) {
        if (statement.verdict().outcome() == Outcome.UNREADABLE
                || statement.reads().size() < 2) {
            return TracedRelation.UNKNOWN;
        }
        Statement tree = statement.named().scanned().tree().statement();
        TracedRelation rows =
                tree instanceof Statement.Write write ? tracer(statement, write).write(write) : TracedRelation.UNKNOWN;
        List<String> names = rows.names().isEmpty() ? table.names() : rows.names();
        int count = Math.min(names.size(), rows.flows().size());
        Columns declared = columns(statement.reads().get(0));
        for (int at = 0; at < count; at++) {
            Field field = declared.find(names.get(at));
            if (field != null) {
                ExprTracer.convert(rows.flows().get(at), field.type(), true);
                if (!field.type().nullable()) {
                    rows.flows().get(at).require(NOT_NULL);
                }
            }
        }
        goals.add(rows.need());
        return TracedRelation.of(names.subList(0, count), rows.flows().subList(0, count), rows.need())
                .with(rows.fanout());
    }

    private QueryTracer tracer(Linked statement, Node root) {
        Map<String, Reference> reads = new HashMap<>();
        statement.reads().forEach(read -> reads.put(read.written().key(), read));
        Catalog catalog = new Visible(statement, reads);
        return new QueryTracer(
                this,
                catalog,
                Analysis.of(root, catalog, StandardRules.FUNCTIONS, false),
                name -> reads.containsKey(name.key()) ? relation(reads.get(name.key())) : TracedRelation.UNKNOWN);
    }

    /** The tables, functions and variables that one statement sees. */
    private final class Visible implements Catalog {
        private final Linked statement;
        private final Map<String, Reference> reads;

        Visible(Linked statement, Map<String, Reference> reads) {
            this.statement = statement;
            this.reads = reads;
        }

        @Override
        public Columns columns(ObjectName table) {
            Reference read = reads.get(table.key());
            return read == null ? Columns.UNKNOWN : ProjectTracer.this.columns(read);
        }

        @Override
        public @Nullable Type userFunction(Call call) {
            ObjectShape function = function(call);
            return function == null ? null : function.result();
        }

        @Override
        public @Nullable Routine routine(Call call) {
            ObjectShape function = function(call);
            return function == null ? null : function.routine();
        }

        @Override
        public @Nullable Expr variable(String name) {
            return statement.named().session().variables().get(name);
        }

        private @Nullable ObjectShape function(Call call) {
            for (Reference called : statement.calls()) {
                if (called.source() != null
                        && called.written().key().equals(call.name().key())) {
                    return project.object(called.source()).shape();
                }
            }
            return null;
        }
    }
}
