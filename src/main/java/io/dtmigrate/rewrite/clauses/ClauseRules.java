package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.Implementations;

/** Registers the passes and rules for clauses. Order matters: a pass comes after those whose results it needs. */
public final class ClauseRules {
    private ClauseRules() {}

    public static void register(Rulebook rules, Implementations java) {
        rules.reshape(Relation.Derived.class, new SubqueryAliases());
        rules.reshape(Relation.class, new Pivots());
        rules.reshape(Select.class, new DistinctWindows());
        rules.reshape(Select.class, new Stars());
        rules.reshape(Select.class, new AsOfJoins());
        rules.reshape(Select.class, new LateralSubqueries());
        Joins.register(rules);
        rules.reshape(new RollupConstants());
        rules.reshape(Select.class, new Groupings());
        rules.reshape(Query.class, new SortPositions());
        rules.reshape(Query.SetOperation.class, new UnionByName());
        rules.reshape(Query.class, new CommonTables());
        rules.reshape(Query.SetOperation.class, new BranchTypes());
        Writes.register(rules);
        rules.reshape(Select.class, new SubqueriesOverUnions());
        rules.reshape(new GroupedSubqueries());
        rules.reshape(new HavingGuards());
        rules.reshape(new NestedWindows());
        rules.reshape(new QualifyToSubquery());
        rules.reshape(new HavingToSubquery());
        rules.reshape(new GroupKeyUses());

        WindowFunctions.register(java);
        WindowFrames.register(rules);
        ColumnNames.register(rules);
        rules.add(Expr.Star.class, Stars::lower);
        rules.add(Expr.Binary.class, AnyAllComparisons::lower);
        rules.add(Query.Values.class, BranchTypes::values);
        rules.finish(OrderBy.Key.class, NullOrder::finish);
    }

    /** The passes that need all others to have run, as a trial lowering does. */
    public static void registerLast(Rulebook rules) {
        // Once more, since grouping by JSON or by collated text puts new aggregates into ORDER BY.
        rules.reshape(new HavingToSubquery());
        rules.reshape(new ComputedFirst.AfterGrouping());
        rules.reshape(new ComputedFirst());
        rules.shorten(SharedValues::in, BoundOperands::in);
    }
}
