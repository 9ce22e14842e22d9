package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.Head;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.targets.RelationKind;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the definition that a statement relies on besides its tables and functions. */
final class Uses {
    private Uses() {}

    /** A stage's storage integration, a load's stage, or a dynamic table's warehouse if that becomes a cluster. */
    static @Nullable Named of(Named statement, ObjectIndex index, Settings settings) {
        Head head = statement.head();
        if (head.is(Verb.CREATE, ObjectType.STAGE)) {
            return index.find(ObjectType.STORAGE_INTEGRATION, statement.option("STORAGE_INTEGRATION"), statement);
        }
        Statement outline = statement.scanned().outline();
        String place = outline instanceof Statement.CopyInto copy
                ? copy.from()
                : outline instanceof Statement.Unload unload ? unload.to() : null;
        if (place != null) {
            ObjectName stage = StagePath.of(place).stage();
            return stage == null
                    ? null
                    : index.find(ObjectType.STAGE, index.name(ObjectType.STAGE, stage, statement), statement);
        }
        Named warehouse = statement.relationKind() == RelationKind.DYNAMIC_TABLE
                        && !settings.vclusters().isEmpty()
                ? index.find(ObjectType.WAREHOUSE, statement.option("WAREHOUSE"), statement)
                : null;
        return warehouse != null && settings.vclusters().containsKey(warehouse.title()) ? warehouse : null;
    }

    /** The policies that a statement puts on a base table. */
    static Stream<Named> policies(Named statement, ObjectIndex index) {
        return statement.head().type() != ObjectType.TABLE
                ? Stream.empty()
                : statement.policies().stream()
                        .map(clause -> index.policy(clause, statement))
                        .filter(Objects::nonNull);
    }
}
