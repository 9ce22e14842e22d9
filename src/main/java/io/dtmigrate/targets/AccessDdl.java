package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Definition.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A target's statements about roles and privileges. None may allow more than its original. The defaults refuse. */
public interface AccessDdl {
    /** Whether the target has users at all. If not, these statements are left out. */
    default boolean hasUsers() {
        return true;
    }

    /** Whether the target has a role of this name, with rights of its own. */
    default boolean isBuiltIn(Ident role) {
        return false;
    }

    default List<Node> role(Mode mode, Ident name, @Nullable String comment, Reporter reporter) {
        return Forms.unknown(reporter, "a role");
    }

    default List<Node> membership(boolean revokes, Ident role, Grant.Grantee member, Reporter reporter) {
        return Forms.unknown(reporter, "granting a role");
    }

    default List<Node> grant(Grant grant, Reporter reporter) {
        return Forms.unknown(reporter, "granting or revoking a privilege");
    }

    /** USAGE on a database. There are no statements if a role needs none to use what is in it. */
    default List<Node> useDatabase(ObjectName catalog, Grant.Grantee grantee) {
        return List.of();
    }

    default List<Node> grantsTo(Grant.Grantee grantee, Reporter reporter) {
        return Forms.unknown(reporter, "SHOW GRANTS");
    }

    default List<Node> grantsOn(ObjectKind kind, ObjectName object, Reporter reporter) {
        return Forms.unknown(reporter, "SHOW GRANTS");
    }
}
