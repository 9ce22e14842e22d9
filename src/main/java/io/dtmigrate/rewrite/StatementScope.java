package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Catalog;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import org.jspecify.annotations.Nullable;

/** The project, as one statement sees it. */
public interface StatementScope extends Catalog {
    /** The target's name for one of the project's tables or functions. */
    ObjectName targetName(ObjectName name);

    /** Whether the statement is a bare SELECT, whose columns no other statement reads. */
    boolean onlyShowsRows();

    /** Whether a name is a view that has a UNION, in its own query or in that of a view behind it. */
    boolean isViewOfUnion(ObjectName name);

    /** The translated query of a view, if it must be written out as a subquery here; else null. */
    @Nullable
    Node inlined(ObjectName view);
}
