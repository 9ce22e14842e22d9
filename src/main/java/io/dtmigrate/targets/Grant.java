package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Reach;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A GRANT or REVOKE of privileges, with the target's names.
 *
 * @param privileges in Snowflake's words, with ALL spelled out
 * @param object the object, or the schema that holds the objects
 */
public record Grant(
        boolean revokes,
        List<String> privileges,
        ObjectKind kind,
        Reach reach,
        ObjectName object,
        Grantee grantee,
        boolean passesOn) {
    /** A role or a user. */
    public record Grantee(Ident name, boolean isUser) {}

    /** The target's own privileges, from a table with keys such as {@code TABLE SELECT}. It reports those that have none. */
    public List<String> translate(Map<String, String> table, String target, Reporter reporter) {
        List<String> lost = privileges.stream()
                .filter(privilege -> !table.containsKey(kind + " " + privilege))
                .toList();
        if (!lost.isEmpty()) {
            reporter.report(
                    revokes ? StatementCode.NOT_NEEDED : NeighbourCode.GRANT_NARROWER,
                    Src.NONE,
                    target + "'s manual shows no privilege like " + String.join(", ", lost) + " on a " + kind.words(),
                    revokes ? "" : "If the role needs it, grant a wider privilege by hand.");
        }
        return privileges.stream()
                .map(privilege -> table.get(kind + " " + privilege))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
