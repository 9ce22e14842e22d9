package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Among.TRUE;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Catalog;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Traces the queries and relations of one statement. */
final class QueryTracer {
    final ProjectTracer project;
    final Catalog catalog;
    final Analysis analysis;

    private final Function<ObjectName, TracedRelation> tables;
    private final ExprTracer values;
    private final Map<Relation, TracedRelation> relations = new IdentityHashMap<>();
    private final Map<Relation, Need> unmatched = new IdentityHashMap<>();
    private Map<String, TracedRelation> commonTables = new HashMap<>();

    /** The relations of the SELECT that is being traced. */
    private List<TracedRelation> inScope = new ArrayList<>();

    /** What the WHERE of that SELECT leaves of each UNION. */
    private UnionBranches.Filter branchFilter;

    private boolean recursive;

    QueryTracer(
            ProjectTracer project, Catalog catalog, Analysis analysis, Function<ObjectName, TracedRelation> tables) {
        this.project = project;
        this.catalog = catalog;
        this.analysis = analysis;
        this.tables = tables;
        branchFilter = project.unions.new Filter();
        values = new ExprTracer(this);
    }

    Flow column(Binding.OfColumn column) {
        String name = column.field().key();
        TracedRelation source =
                column.source() == null ? null : relations.get(column.source().relation());
        return branchFilter.narrowed(source != null ? source.column(name) : firstWith(inScope, name));
    }

    /** What leaves a column of an outer-joined relation NULL, by leaving it no row. Null if that is not known. */
    @Nullable
    Need unmatched(Expr value) {
        return Trees.bare(value) instanceof Expr.Column name
                        && analysis.binding(name) instanceof Binding.OfColumn column
                        && column.source() != null
                ? unmatched.get(column.source().relation())
                : null;
    }

    private static Flow firstWith(List<TracedRelation> sources, String name) {
        return sources.stream()
                .filter(source -> source.names().contains(name))
                .findFirst()
                .map(source -> source.column(name))
                .orElse(Flow.Computed.UNKNOWN);
    }

    /** Makes two values come from one pool. Where both are one function, as {@code MD5(a || b)}, its arguments do. */
    void join(Flow left, Flow right) {
        join(left, right, 0);
    }

    private void join(Flow left, Flow right, int depth) {
        if (left instanceof Flow.Computed a && right instanceof Flow.Computed b) {
            boolean alike = a != b && a.function.equals(b.function) && a.parts.size() == b.parts.size();
            for (int at = 0; alike && depth < 4 && at < a.parts.size(); at++) {
                join(a.parts.get(at), b.parts.get(at), depth + 1);
            }
        } else if (!left.slots.isEmpty() && !right.slots.isEmpty() && !left.slots.equals(right.slots)) {
            Stream.concat(left.slots.stream(), right.slots.stream()).forEach(left.slots.get(0)::join);
            if (recursive) {
                left.mark(Slot.Role.RECURSIVE);
            }
        }
    }

    /** The added rows. They have no names if the statement lists no columns. */
    TracedRelation write(Statement.Write write) {
        if (write instanceof Statement.Insert insert) {
            TracedRelation rows = query(insert.query());
            return TracedRelation.of(insert.columns().stream().map(Ident::key).toList(), rows.flows(), rows.need());
        }
        if (write instanceof Statement.Merge merge) {
            relation(merge.table());
            Need need = relation(merge.source());
            for (Statement.MergeClause clause : merge.clauses()) {
                if (clause.values() != null) {
                    return TracedRelation.of(
                            clause.columns().stream().map(Ident::key).toList(),
                            values.flows(clause.values().items()),
                            need);
                }
            }
        }
        return TracedRelation.UNKNOWN;
    }

    TracedRelation query(Query query) {
        Map<String, TracedRelation> outer = commonTables;
        if (query.with() != null) {
            commonTables = new HashMap<>(outer);
            query.with().tables().forEach(this::define);
        }
        TracedRelation result = body(query.body());
        if (query.order() != null) {
            for (OrderBy.Key key : query.order().keys()) {
                int position = OutputColumns.position(key.value());
                Flow flow = position > 0 && position <= result.flows().size()
                        ? result.flows().get(position - 1)
                        : values.flow(key.value());
                if (query.limit() != null) {
                    flow.mark(Slot.Role.DECIDES_ORDER);
                }
            }
        }
        commonTables = outer;
        return result;
    }

    private void define(Query.CommonTable table) {
        String name = table.name().key();
        boolean outer = recursive;
        if (Reads.isRecursive(table) && table.query().body() instanceof Query.SetOperation union) {
            commonTables.put(name, body(union.branches().get(0)).renamed(table.columns()));
            recursive = true;
        }
        commonTables.put(name, query(table.query()).renamed(table.columns()));
        recursive = outer;
    }

    private TracedRelation body(Query.Body body) {
        if (body instanceof Select select) {
            List<TracedRelation> outer = inScope;
            UnionBranches.Filter outerFilter = branchFilter;
            inScope = new ArrayList<>();
            branchFilter = project.unions.new Filter();
            TracedRelation result = select(select);
            branchFilter = outerFilter;
            inScope = outer;
            return result;
        } else if (body instanceof Query.Nested nested) {
            return query(nested.query());
        } else if (body instanceof Query.SetOperation operation) {
            return united(operation.branches().stream().map(this::body).toList(), operation.operators());
        } else if (body instanceof Query.Values list) {
            List<String> names = analysis.columns(list).keys();
            return united(
                    list.rows().stream()
                            .filter(row -> row.items().size() == names.size())
                            .map(row -> TracedRelation.of(names, values.flows(row.items()), Need.NOTHING))
                            .toList(),
                    List.of());
        }
        return TracedRelation.UNKNOWN;
    }

    private TracedRelation united(List<TracedRelation> branches, List<Query.SetOperator> operators) {
        if (branches.isEmpty()) {
            return TracedRelation.UNKNOWN;
        }
        TracedRelation first = branches.get(0);
        boolean byName = operators.stream().anyMatch(Query.SetOperator::byName);
        boolean isUnion =
                operators.stream().allMatch(operator -> operator.word().equals("UNION"));
        boolean meets = operators.stream().anyMatch(operator -> operator.word().equals("INTERSECT"));
        List<Flow> flows = new ArrayList<>();
        int union = project.unions.next();
        for (int at = 0; at < first.names().size(); at++) {
            List<UnionBranches.Branch> options = new ArrayList<>();
            for (int number = 0; number < branches.size(); number++) {
                TracedRelation branch = branches.get(number);
                int position = byName ? branch.names().indexOf(first.names().get(at)) : at;
                if (position >= 0 && position < branch.flows().size()) {
                    options.add(new UnionBranches.Branch(
                            number,
                            new Flow.Option(branch.need(), branch.flows().get(position))));
                    if (meets) {
                        join(first.flows().get(at), branch.flows().get(position));
                    }
                }
            }
            project.peers.add(options.stream().map(each -> each.option().then()).toList());
            flows.add(
                    isUnion
                            ? project.unions.column(union, options)
                            : first.flows().get(at));
        }
        List<Need> needs = branches.stream().map(TracedRelation::need).toList();
        return TracedRelation.of(
                        first.names(), flows, isUnion ? Need.any(needs) : meets ? Need.all(needs) : first.need())
                .with(Fanout.united(branches));
    }

    private TracedRelation select(Select select) {
        Need joined = select.from() == null ? Need.NOTHING : from(select.from());
        Fanout fanout = Fanout.joined(inScope);
        fanout.noteOnSources(select.having() != null);
        if (select.where() != null) {
            narrow(select.where().condition());
        }
        List<String> names = new ArrayList<>();
        List<Flow> flows = new ArrayList<>();
        List<TracedRelation> starred = new ArrayList<>();
        for (Select.Item item : select.items()) {
            if (item.value() instanceof Expr.Star star) {
                starred.addAll(inScope);
                expand(star, select, (name, flow) -> {
                    Select.Item replacement = OutputColumns.replacement(star, name);
                    if (OutputColumns.keeps(star, name)) {
                        names.add(OutputColumns.renamed(star, name));
                        flows.add(replacement == null ? flow : values.flow(replacement.value()));
                    }
                });
            } else {
                names.add(OutputColumns.key(item));
                flows.add(values.flow(item.value()));
            }
        }
        if (select.groupBy() != null) {
            for (Expr key : select.groupBy().keys()) {
                int position = OutputColumns.position(key);
                (position > 0 && position <= flows.size() ? flows.get(position - 1) : values.flow(key))
                        .mark(Slot.Role.GROUPED);
            }
        }
        Need need = Need.all(filter(select.having()), filter(select.qualify()), filter(select.where()), joined);
        return new TracedRelation(
                names,
                flows,
                name -> starred.size() == 1 ? starred.get(0).others().apply(name) : null,
                need,
                select.groupBy() == null && select.qualify() == null ? fanout : Fanout.NONE);
    }

    /** Finds each {@code column = constant} and {@code column IN (constants)} that a row must pass. */
    private void narrow(Expr condition) {
        Expr test = Trees.bare(condition);
        if (test instanceof Expr.Chain chain && chain.operator() == Operator.AND) {
            chain.operands().forEach(this::narrow);
        } else if (test instanceof Expr.Binary binary && binary.operator() == Operator.EQUAL) {
            narrow(binary.left(), List.of(binary.right()));
        } else if (test instanceof Expr.In in && !in.negated() && in.set() instanceof Expr.Row list) {
            narrow(in.value(), list.items());
        }
    }

    private void narrow(Expr tested, List<Expr> allowed) {
        if (analysis.resolved(tested) instanceof Expr.Column name
                && analysis.binding(name) instanceof Binding.OfColumn column
                && allowed.stream().allMatch(Expr.Literal.class::isInstance)) {
            branchFilter.allow(
                    column(column),
                    values.flows(allowed).stream()
                            .map(Flow::constant)
                            .filter(Objects::nonNull)
                            .toList());
        }
    }

    private void expand(Expr.Star star, Select select, BiConsumer<String, Flow> action) {
        List<Binding.OfColumn> columns = analysis.expansion(star);
        if (columns != null) {
            columns.forEach(column -> action.accept(column.field().key(), column(column)));
            return;
        }
        for (FromSource source : analysis.sources(select)) {
            TracedRelation traced = relations.getOrDefault(source.relation(), TracedRelation.UNKNOWN);
            if (star.covers(source.name())) {
                traced.names().forEach(name -> action.accept(name, traced.column(name)));
            }
        }
    }

    private Need filter(Select.@Nullable Filter filter) {
        return filter == null ? Need.NOTHING : holds(filter.condition());
    }

    private Need holds(Expr condition) {
        if (Trees.bare(condition) instanceof Expr.Chain chain && chain.operator() == Operator.AND) {
            return Need.all(chain.operands().stream().map(this::holds).toList());
        }
        return values.condition(condition).passing(TRUE).ifPossible();
    }

    /** Outer joins come last, since a row survives them with no match. */
    private Need from(From from) {
        List<Need> needs = new ArrayList<>(List.of(relation(from.first())));
        List<Need> optional = new ArrayList<>();
        for (From.Join join : from.joins()) {
            List<TracedRelation> left = List.copyOf(inScope);
            Need rows = relation(join.relation());
            List<Need> matching = new ArrayList<>(List.of(filter(join.on())));
            if (join.match() != null) {
                matching.add(holds(join.match()));
            }
            TracedRelation right = inScope.get(inScope.size() - 1);
            for (String key : join.natural()
                    ? right.names()
                    : join.using().stream().map(Ident::key).toList()) {
                matching.add(values.conditions
                        .equal(firstWith(left, key), right.column(key))
                        .passing(TRUE)
                        .ifPossible());
            }
            matching.add(rows);
            if (join.kind() == From.Kind.LEFT && rows.prevented() != Need.NOTHING) {
                unmatched.put(join.relation(), rows.prevented());
            }
            (join.kind() == From.Kind.LEFT || join.kind() == From.Kind.FULL ? optional : needs).addAll(matching);
        }
        needs.addAll(optional);
        return Need.all(needs);
    }

    private Need relation(Relation relation) {
        if (relation instanceof Relation.Joined joined) {
            return from(joined.from());
        }
        Relation.Alias alias = relation.alias();
        TracedRelation traced = unnamed(relation).renamed(alias == null ? List.of() : alias.columns());
        relations.put(relation, traced);
        inScope.add(traced);
        return traced.need();
    }

    private TracedRelation unnamed(Relation relation) {
        if (relation instanceof Relation.Table table) {
            return analysis.isCommonTable(table)
                    ? commonTables.getOrDefault(table.name().key(), TracedRelation.UNKNOWN)
                    : tables.apply(table.name());
        } else if (relation instanceof Relation.Derived derived) {
            return query(derived.query());
        } else if (relation instanceof Relation.TableCall function) {
            return values.documents.rows(function.call());
        } else if (relation instanceof Relation.Pivot pivot) {
            Need rows = relation(pivot.input());
            Flow cell = values.flow(pivot.aggregate().value());
            Need listed = Need.any(pivot.values().stream()
                    .map(item -> values.conditions
                            .equal(values.flow(pivot.key()), values.flow(item.value()))
                            .passing(TRUE))
                    .toList());
            return reshaped(pivot, name -> cell, Need.all(listed.ifPossible(), rows));
        } else if (relation instanceof Relation.Unpivot unpivot) {
            Need rows = relation(unpivot.input());
            List<Flow> cells = values.flows(
                    unpivot.columns().stream().map(Select.Item::value).toList());
            project.peers.add(cells);
            return reshaped(
                    unpivot,
                    name -> name.equals(unpivot.value().key()) ? Flow.either(cells) : Flow.Computed.UNKNOWN,
                    rows);
        }
        return TracedRelation.UNKNOWN;
    }

    /** A pivot's columns are those of its input, which was traced last, and new ones. */
    private TracedRelation reshaped(Relation relation, Function<String, Flow> added, Need need) {
        TracedRelation input = inScope.remove(inScope.size() - 1);
        List<String> names = analysis.columnsBeforeAlias(relation).keys();
        return TracedRelation.of(
                names,
                names.stream()
                        .map(name -> input.names().contains(name) ? input.column(name) : added.apply(name))
                        .toList(),
                need);
    }
}
