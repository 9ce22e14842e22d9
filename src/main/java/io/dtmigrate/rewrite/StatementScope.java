package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Catalog;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The project, as one statement sees it. */
public interface StatementScope extends Catalog {
    /** The target's name for one of the project's tables or functions. */
    ObjectName targetName(ObjectName name);

    /** Whether the statement is a bare SELECT, whose columns no other statement reads. */
    boolean onlyShowsRows();

    /** Whether a name is a view that has a UNION, in its own query or in that of a view behind it. */
    boolean isViewOfUnion(ObjectName name);

    /** Whether a session variable's value passes Snowflake's limit. */
    boolean isTooLong(String variable);

    /** The name of the CTE that stands for a view, if the view must be written out here; else null. */
    @Nullable
    Ident inlined(ObjectName view);

    /** The translated queries of those CTEs, and of the views that they read, each after those that it needs. */
    List<Query.CommonTable> inlinedViews();

    /** Whether the body of a SQL function must stand in the place of its call. */
    boolean inlinesFunctions();
}
