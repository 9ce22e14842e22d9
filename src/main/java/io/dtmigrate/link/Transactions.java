package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.diag.StatementCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the writes between a BEGIN and a ROLLBACK. They must not run on a target, where each statement commits by itself. */
final class Transactions {
    private Transactions() {}

    static Map<Named, Verdict> rolledBack(List<Named> statements) {
        Map<Named, Verdict> verdicts = new HashMap<>();
        List<Named> uncommitted = null;
        for (Named statement : statements) {
            if (uncommitted == null) {
                uncommitted = statement.opensTransaction() ? new ArrayList<>() : null;
                continue;
            }
            switch (statement.head().verb()) {
                case INSERT, UPDATE, DELETE, MERGE, COPY, TRUNCATE -> uncommitted.add(statement);
                case COMMIT, CREATE, ALTER, DROP, UNDROP, GRANT, REVOKE, COMMENT ->
                    uncommitted = statement.head().type() == ObjectType.SESSION ? uncommitted : null;
                case ROLLBACK -> {
                    String message =
                            "the ROLLBACK at " + statement.location() + " undoes this, and a translation would stay";
                    uncommitted.forEach(write -> verdicts.put(
                            write,
                            Verdict.manual(StatementCode.NO_EQUIVALENT.at(
                                    write.location(), message, "Try it on a clone of the table."))));
                    uncommitted = null;
                }
                default -> {}
            }
        }
        return verdicts;
    }
}
