package io.dtmigrate.targets.duckdb;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.AccessDdl;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.FunctionSpec;
import io.dtmigrate.targets.ObjectDdl;
import io.dtmigrate.targets.ObjectKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DuckDB's macros and listings. It has no users. */
final class DuckDbObjects implements ObjectDdl, AccessDdl {
    @Override
    public boolean hasUsers() {
        return false;
    }

    @Override
    public boolean hasTransactions() {
        return true;
    }

    @Override
    public boolean typesParameters() {
        return false;
    }

    @Override
    public List<Node> function(FunctionSpec spec, Reporter reporter) {
        Form head = Form.of(
                "$1($2)",
                Forms.create(spec.mode(), "MACRO", spec.name()),
                spec.parameters().stream().map(ColumnSpec::name).toList());
        String body =
                spec.result() == null ? "$1 AS TABLE\n  $2" : spec.bodyIsQuery() ? "$1 AS\n  ($2)" : "$1 AS\n  $2";
        return List.of(Form.of(body, head, spec.body()));
    }

    @Override
    public List<Node> drop(ObjectKind kind, ObjectName name, boolean ifExists, Reporter reporter) {
        return kind == ObjectKind.FUNCTION
                ? List.of(Forms.drop("MACRO", name, ifExists))
                : Forms.needless(reporter, "DuckDB has no " + kind.words() + " to drop");
    }

    @Override
    public List<Node> describe(ObjectKind kind, ObjectName name, Reporter reporter) {
        return kind == ObjectKind.TABLE || kind == ObjectKind.DYNAMIC_TABLE || kind == ObjectKind.VIEW
                ? List.of(Form.of("DESCRIBE $1", name))
                : Forms.needless(reporter, "DuckDB does not describe a " + kind.words());
    }

    @Override
    public List<Node> list(ObjectKind kind, @Nullable ObjectName within, @Nullable String pattern, Reporter reporter) {
        return Forms.needless(reporter, "this only lists objects, as SHOW ALL TABLES does on DuckDB");
    }

    @Override
    public List<Node> refreshHistory(List<String> tables, Reporter reporter) {
        return Forms.needless(reporter, "DuckDB keeps no history of refreshes");
    }
}
