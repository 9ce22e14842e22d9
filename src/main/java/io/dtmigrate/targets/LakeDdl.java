package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.rewrite.Reporter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A target's statements about outside Iceberg catalogs. All but a refresh also go into {@code deploy.sql}, so they must
 * be safe to run twice. Statements that come with an error are a template: they stand in the output as comments.
 */
public interface LakeDdl {
    /** What the target does with an outside table. */
    enum Access {
        /** An empty table of its own stands in for it, and no other method here is called. */
        STAND_IN,
        READ,
        READ_AND_WRITE
    }

    default Access access() {
        return Access.READ;
    }

    /** Whether a single outside table is named {@code integration.namespace.table}, instead of as in Snowflake. */
    default boolean readsInPlace() {
        return false;
    }

    /** For a catalog integration. */
    default List<Node> connect(OutsideCatalog catalog, Reporter reporter) {
        return Forms.unknown(reporter, "a catalog integration");
    }

    /** For a catalog-linked database: makes the catalog's tables readable as {@code database.namespace.table}. */
    default List<Node> link(Ident database, OutsideCatalog catalog, Reporter reporter) {
        return Forms.unknown(reporter, "a catalog-linked database");
    }

    /** Makes one outside table readable under a name. */
    default List<Node> expose(ObjectName name, OutsideTable table, Reporter reporter) {
        return Forms.unknown(reporter, "a table of an outside catalog");
    }

    /** Removes what {@link #expose} made, and leaves the table in its catalog. */
    default List<Node> conceal(ObjectName name, OutsideTable table, boolean ifExists, Reporter reporter) {
        return Forms.unknown(reporter, "dropping a table of an outside catalog");
    }

    /** Makes later reads see the catalog's newest snapshot. */
    default List<Node> refresh(ObjectName name, Reporter reporter) {
        return Forms.unknown(reporter, "refreshing a table of an outside catalog");
    }

    /** The catalog for a project's views, where its tables are in one on Glue that holds none. Null if they can stay. */
    default @Nullable String catalogOfViewsOnGlue() {
        return null;
    }
}
