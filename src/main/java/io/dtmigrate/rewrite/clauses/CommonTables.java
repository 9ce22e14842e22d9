package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Reads;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Conversions;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the common table expressions (CTEs) of a WITH clause.
 *
 * <p>Snowflake needs no RECURSIVE keyword and targets do, so it is written exactly when a CTE reads itself. For a
 * target with no column lists, {@code WITH t(a) AS (SELECT 1)} becomes {@code WITH t AS (SELECT 1 AS a)}.
 */
final class CommonTables implements Reshape<Query> {

    @Override
    public boolean applies(Query query, Lowering cx) {
        Query.With with = query.with();
        return with != null
                && (with.recursive()
                        || Loops.any(
                                with.tables(),
                                table -> Reads.isRecursive(table)
                                        || (!table.columns().isEmpty() && !cx.supports(Feature.FULL_COMMON_TABLES))));
    }

    @Override
    public Node apply(Query original, Query query, Lowering cx) {
        Query.With with = Objects.requireNonNull(query.with());
        List<Query.CommonTable> tables = new ArrayList<>();
        boolean recurs = false;
        List<Query.CommonTable> originals =
                Objects.requireNonNull(original.with()).tables();
        for (int at = 0; at < originals.size(); at++) {
            Query.CommonTable written = originals.get(at);
            Query.CommonTable table = with.tables().get(at);
            Query body = table.query();
            List<Ident> names = table.columns();
            if (Reads.isRecursive(written)) {
                Query.SetOperation typed = recursion(written.query(), (Query.SetOperation) body.body(), cx);
                List<Query.CommonTable> plain = withoutRecursion(written, typed, original, cx);
                if (!plain.isEmpty()) {
                    tables.addAll(plain);
                    continue;
                }
                recurs = true;
                body = body.withBody(typed);
            } else if (!cx.supports(Feature.FULL_COMMON_TABLES)) {
                body = Outputs.conformed(body, cx.columns(written.query()), names, List.of(), cx);
                names = List.of();
            }
            tables.add(new Query.CommonTable(table.src(), table.name(), names, body));
        }
        return new Query(
                query.src(), new Query.With(with.src(), recurs, tables), query.body(), query.order(), query.limit());
    }

    /** The plain CTEs that stand for a recursive one; none where it stays, or is refused. */
    private static List<Query.CommonTable> withoutRecursion(
            Query.CommonTable written, Query.SetOperation typed, Query whole, Lowering cx) {
        if (cx.supports(Feature.DEEP_RECURSION)) {
            return List.of();
        }
        Recursion recursion = Recursion.of(written, typed, cx);
        Query query = written.query();
        boolean plain = QueryParts.isNamed(recursion.columns())
                && query.with() == null
                && query.limit() == null
                && typed.operators().stream().allMatch(operator -> operator.all() && !operator.byName());
        Set<String> taken = new HashSet<>();
        Reads.of(whole).tables().forEach(table -> taken.add(table.name().key()));
        Objects.requireNonNull(whole.with())
                .tables()
                .forEach(table -> taken.add(table.name().key().toUpperCase(Locale.ROOT)));
        List<Query.CommonTable> earlier = whole.with().tables().stream()
                .takeWhile(table -> table != written)
                .toList();
        List<Query.CommonTable> counted = plain ? new CountedRecursion(recursion, earlier).tables(taken) : List.of();
        if ((!counted.isEmpty() || !cx.supports(Feature.FULL_COMMON_TABLES))
                && Trees.find(query, Select.class).stream()
                        .anyMatch(select -> cx.analysis().has(select, Analysis.Fact.RANDOM))) {
            cx.warn(
                    "each level of this recursion is read more than once, and can get other random values each time",
                    "Store its random values in a table first, in the source.");
        }
        if (!counted.isEmpty()) {
            return counted;
        } else if (cx.supports(Feature.FULL_COMMON_TABLES)) {
            cx.warn(
                    cx.title() + " fails a recursion of more than 100 rounds",
                    "If it can go deeper, raise spark.sql.cteRecursionLevelLimit.");
        } else if (plain) {
            return UnrolledRecursion.tables(recursion, taken);
        } else if (QueryParts.isNamed(recursion.columns())) {
            cx.refuse("a recursive CTE that is more than a UNION ALL");
        } else {
            QueryParts.refuseUndeclared("a recursive CTE", cx);
        }
        return List.of();
    }

    /**
     * Casts each branch of a recursive CTE to a wide type. Targets take the column types from the anchor branch, so
     * {@code SELECT 1 UNION ALL SELECT n * 10 FROM t} would overflow 32 bits unless the 1 is cast to BIGINT.
     */
    private static Query.SetOperation recursion(Query original, Query.SetOperation union, Lowering cx) {
        List<Query.Body> written = ((Query.SetOperation) original.body()).branches();
        Columns first = OutputColumns.recurring(cx.columns(written.get(0)));
        Columns all = cx.columns(original);
        List<@Nullable Type> types = new ArrayList<>();
        for (int i = 0; !first.open() && i < first.fields().size(); i++) {
            Type type = first.fields().get(i).type();
            Type later = all.fields().get(i).type();
            if (type.isExact() && later.isNumeric() && Conversions.isNeeded(later, type)) {
                cx.warn(
                        "each round of this recursion is rounded to the scale of the first",
                        "Cast the first round's values to the type that later rounds need, in the source.");
            }
            types.add(type.is(Type.Kind.NULL) ? OutputColumns.widest(later) : type);
        }
        List<Query.Body> branches = new ArrayList<>();
        for (Query.Body branch : union.branches()) {
            Columns columns = cx.columns(written.get(branches.size()));
            branches.add(Outputs.conformed(branch, columns, types, cx));
        }
        return new Query.SetOperation(union.src(), branches, union.operators());
    }
}
