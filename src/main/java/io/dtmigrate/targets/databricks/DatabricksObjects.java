package io.dtmigrate.targets.databricks;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.FunctionSpec;
import io.dtmigrate.targets.ObjectDdl;
import io.dtmigrate.targets.ObjectKind;
import java.util.List;

/** Databricks' SQL functions, and the statements that drop or describe an object. */
final class DatabricksObjects implements ObjectDdl {
    static String words(ObjectKind kind) {
        return switch (kind) {
            case DYNAMIC_TABLE -> "MATERIALIZED VIEW";
            case STAGE -> "VOLUME";
            default -> kind.name();
        };
    }

    @Override
    public List<Node> function(FunctionSpec spec, Reporter reporter) {
        return List.of(Forms.function(spec));
    }

    @Override
    public List<Node> drop(ObjectKind kind, ObjectName name, boolean ifExists, Reporter reporter) {
        return kind == ObjectKind.FUNCTION || kind == ObjectKind.STAGE
                ? List.of(Forms.drop(words(kind), name, ifExists))
                : ObjectDdl.super.drop(kind, name, ifExists, reporter);
    }

    @Override
    public List<Node> describe(ObjectKind kind, ObjectName name, Reporter reporter) {
        return switch (kind) {
            case TABLE, DYNAMIC_TABLE, VIEW -> List.of(Form.of("DESCRIBE TABLE $1", name));
            case SCHEMA, FUNCTION, STAGE -> List.of(Form.of("DESCRIBE $1 $2", words(kind), name));
            default -> ObjectDdl.super.describe(kind, name, reporter);
        };
    }

    @Override
    public List<Node> definition(ObjectName relation, Reporter reporter) {
        return List.of(Form.of("SHOW CREATE TABLE $1", relation));
    }
}
