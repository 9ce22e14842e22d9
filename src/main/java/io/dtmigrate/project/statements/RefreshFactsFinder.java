package io.dtmigrate.project.statements;

import io.dtmigrate.project.model.Read;
import io.dtmigrate.syntax.Call;
import io.dtmigrate.syntax.Expr;
import io.dtmigrate.syntax.Query;
import io.dtmigrate.syntax.Select;
import io.dtmigrate.syntax.Src;
import io.dtmigrate.syntax.Trees;
import io.dtmigrate.target.RefreshFacts;
import io.dtmigrate.target.RelationKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what in a dynamic table's query bears on its refresh. The query has been lowered. */
final class RefreshFactsFinder {
    private RefreshFactsFinder() {}

    static RefreshFacts find(Job job, Query query) {
        Map<String, Src> views = new LinkedHashMap<>();
        Map<String, Src> outside = new LinkedHashMap<>();
        for (Read read : job.entry.reads) {
            if (read.source != null
                    && read.source.relation == RelationKind.VIEW
                    && read.source.creation.inlined == null) {
                views.putIfAbsent(read.name.text(), read.written.src());
            } else if (read.isOutside) {
                outside.putIfAbsent(read.name.text(), read.written.src());
            }
        }
        List<Src> clocks = new ArrayList<>(job.cx.dependencies().clockReads());
        Set<Src> columns = clocks.isEmpty() ? Set.of() : wholeColumns(query, job);
        Src column = clocks.stream().filter(columns::contains).findFirst().orElse(null);
        clocks.removeAll(columns);
        List<Src> random = job.cx.dependencies().randomCalls();
        return new RefreshFacts(
                views,
                outside,
                column,
                clocks.isEmpty() ? null : clocks.get(0),
                random.isEmpty() ? null : random.get(0),
                query.order() != null
                        ? query.order().src()
                        : query.limit() != null ? query.limit().src() : null);
    }

    /** The calls that are a whole entry of a select list, perhaps under a cast, and that no other expression uses. */
    private static Set<Src> wholeColumns(Query query, Job job) {
        Set<Src> calls = new HashSet<>();
        List<Src> reused = new ArrayList<>();
        Trees.walk(query, node -> {
            if (node instanceof Select.Item item) {
                Expr value = Trees.bare(item.value());
                while (value instanceof Expr.Cast cast) {
                    value = Trees.bare(cast.value());
                }
                if (value instanceof Call) {
                    calls.add(value.src());
                }
            } else if (node instanceof Expr.Column column) {
                reused.add(job.cx.analysis().resolved(column).src());
            }
            return true;
        });
        reused.forEach(calls::remove);
        return calls;
    }
}
