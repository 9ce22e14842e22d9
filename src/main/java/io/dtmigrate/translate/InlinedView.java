package io.dtmigrate.translate;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.link.Reference;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.clauses.Outputs;
import io.dtmigrate.targets.RelationKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A view's translated query, for a target whose dynamic tables cannot read a view. {@link ViewTables} puts it in one. */
public final class InlinedView {
    /** The last part of its name on the target. */
    final Ident name;

    /** In parentheses, and without the author's comments. */
    final Printed query;

    /** The views that it reads, by the keys of their names on the target. */
    final Map<String, InlinedView> views = new LinkedHashMap<>();

    /** The names in {@link #query} that no alias follows. */
    final Set<ObjectName> unaliased = Collections.newSetFromMap(new IdentityHashMap<>(4));

    /** The names of its own CTEs, in upper case. */
    final Set<String> commonTables = new HashSet<>();

    private InlinedView(Query lowered, StatementContext view) {
        name = view.targetName().last().detached();
        query = view.print(new Query.Nested(Src.NONE, lowered));
        for (Reference read : view.linked.reads()) {
            InlinedView inner = view.upstream.shape(read.source()).inlinedQuery();
            if (inner != null) {
                views.put(view.cx.environment().targetName(read.written()).key(), inner);
            }
        }
        if (view.reporter.hasErrors()) {
            return;
        }
        Trees.walk(lowered, node -> {
            if (node instanceof Relation.Table table && table.alias() == null) {
                unaliased.add(table.name());
            } else if (node instanceof Query.CommonTable table) {
                commonTables.add(table.name().key().toUpperCase(Locale.ROOT));
            }
            return true;
        });
    }

    /** Null if it must stay a view. */
    static @Nullable InlinedView of(
            StatementContext view, Query written, List<Ident> names, List<@Nullable Type> types) {
        if (!view.project.linked().feedingDynamicTables().contains(view.linked.version())
                || !view.cx.dependencies().randomCalls().isEmpty()
                || !view.linked.reads().stream().allMatch(read -> canMove(read, view))) {
            return null;
        }
        StatementContext again = view.inliningViews();
        Lowering cx = again.cx;
        Query query = cx.prepare(written);
        if (!names.isEmpty()) {
            query = Outputs.conform(query, names.stream().map(Ident::detached).toList(), types, cx);
        }
        InlinedView inlined = new InlinedView(cx.lower(query), again);
        return again.reporter.hasErrors() ? null : inlined;
    }

    /**
     * Whether a table's name can stand inside the reader. A bare {@code t} could mean a CTE. An outside table, or a view
     * that stays, must draw its warning on the reader's refresh.
     */
    private static boolean canMove(Reference read, StatementContext view) {
        if (read.is(RelationKind.VIEW)) {
            return view.upstream.shape(read.source()).inlinedQuery() != null;
        }
        return (read.source() == null || !read.source().outside())
                && view.naming().parts(read.name()).size() > 1;
    }
}
