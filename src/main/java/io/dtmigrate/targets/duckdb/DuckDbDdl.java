package io.dtmigrate.targets.duckdb;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.AccessDdl;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Ddl;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.MoveDialect;
import io.dtmigrate.targets.ObjectDdl;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DuckDB's statements about schemas, tables and views. */
final class DuckDbDdl implements Ddl {
    private static final String NO_TIMERS =
            "DuckDB has no timers: refresh.sql, or --schedule external, refreshes its tables";

    @Override
    public MoveDialect moves() {
        return new DuckDbMoves();
    }

    @Override
    public boolean isBuiltIn(ObjectName schema) {
        return schema.last().text().equalsIgnoreCase("main");
    }

    @Override
    public Node createSchema(ObjectName schema, @Nullable String comment) {
        return Form.of("CREATE SCHEMA IF NOT EXISTS $1", schema);
    }

    @Override
    public List<Node> dropSchema(ObjectName schema, boolean ifExists) {
        return List.of(Form.of("$1 CASCADE", Forms.drop("SCHEMA", schema, ifExists)));
    }

    @Override
    public List<Node> commentOnSchema(ObjectName schema, String comment) {
        return List.of();
    }

    @Override
    public boolean listsColumns(RelationKind kind) {
        return true;
    }

    @Override
    public List<Node> create(Definition definition, Reporter reporter) {
        List<Node> statements = new ArrayList<>();
        Form head = Forms.create(definition, words(definition.kind()));
        if (definition.query() != null) {
            Form names = Forms.columns(definition.columns(), column -> Form.of("$1", column.name()));
            statements.add(Form.of("$1 $2 AS $3", head, names, definition.query()));
        } else if (definition.origin().cloned() != null) {
            statements.add(
                    Form.of("$1 AS SELECT * FROM $2", head, definition.origin().cloned()));
            definition
                    .origin()
                    .clonedColumns()
                    .forEach(column -> statements.addAll(restoreRules(definition, column, reporter)));
        } else if (definition.origin().like() != null) {
            statements.add(Form.of(
                    "$1 AS SELECT * FROM $2 LIMIT 0", head, definition.origin().like()));
        } else {
            definition.columns().stream()
                    .filter(column -> column.identityStart() != null)
                    .forEach(column -> statements.add(Form.of(
                            "CREATE SEQUENCE IF NOT EXISTS $1 MINVALUE $2 START $2",
                            sequence(definition, column),
                            column.identityStart())));
            statements.add(
                    Form.of("$1 $2", head, Forms.columns(definition.columns(), column -> column(definition, column))));
        }
        if (definition.comment() != null) {
            statements.addAll(comment(definition, null, definition.comment(), reporter));
        }
        statements.addAll(columnComments(definition, reporter));
        if (definition.storage().retentionDays() != null
                || !definition.storage().clusterBy().isEmpty()
                || !definition.storage().partitionBy().isEmpty()
                || definition.storage().iceberg()) {
            Forms.needless(
                    reporter,
                    "retention, layout and Iceberg options are left out: DuckDB keeps this table in its own file");
        }
        return statements;
    }

    private static Form column(Definition definition, ColumnSpec column) {
        String sequence = sequence(definition, column).parts().stream()
                .map(part -> DuckDbQueries.DIALECT.name(part.text()))
                .collect(Collectors.joining("."));
        Node fallback =
                column.identityStart() == null ? column.fallback() : Form.of("NEXTVAL($1)", Literal.of(sequence));
        return Form.of(
                "$1 $2 $3 $4 $5",
                column.name(),
                column.type(),
                column.computed() == null ? null : Form.of("GENERATED ALWAYS AS ($1)", column.computed()),
                column.notNull() ? "NOT NULL" : null,
                fallback == null ? null : Form.of("DEFAULT ($1)", fallback));
    }

    /** A clone is made by a query, which gives its columns no default and lets them be NULL. */
    private static List<Node> restoreRules(Definition clone, ColumnSpec column, Reporter reporter) {
        Form alter = Form.of("ALTER TABLE $1 ALTER COLUMN $2", clone.name().detached(), column.name());
        if (column.identityStart() != null || column.computed() != null) {
            reporter.report(
                    StatementCode.EFFECT_DIFFERS,
                    Src.NONE,
                    "the clone's column " + column.name().text() + " is no longer numbered or computed",
                    "Give it a value in each INSERT.");
        }
        return Stream.<@Nullable Node>of(
                        column.fallback() == null ? null : Form.of("$1 SET DEFAULT ($2)", alter, column.fallback()),
                        column.notNull() ? Form.of("$1 SET NOT NULL", alter) : null)
                .filter(Objects::nonNull)
                .toList();
    }

    private static ObjectName sequence(Definition definition, ColumnSpec column) {
        return definition
                .name()
                .beside(Ident.of(
                        definition.name().last().text() + "_" + column.name().text() + "_seq"));
    }

    @Override
    public List<Node> refresh(Definition definition, Reporter reporter) {
        if (definition.query() == null) {
            return Forms.none(reporter, "DuckDB refreshes a table by running its query, which is not known here");
        }
        return create(definition.detached().withMode(Definition.Mode.REPLACE), reporter);
    }

    @Override
    public List<Node> setSuspended(Definition definition, boolean suspended, Reporter reporter) {
        return Forms.needless(reporter, NO_TIMERS);
    }

    @Override
    public List<Node> reschedule(Definition definition, Reporter reporter) {
        return Forms.needless(reporter, NO_TIMERS);
    }

    @Override
    public List<Node> setRetention(Definition definition, Reporter reporter) {
        return Forms.needless(reporter, "DuckDB keeps no earlier versions of a table");
    }

    @Override
    public List<Node> setChangeTracking(Definition definition) {
        return List.of();
    }

    @Override
    public List<Node> comment(Definition definition, @Nullable Ident column, String comment, Reporter reporter) {
        Form subject = column == null
                ? Form.of("$1 $2", words(definition.kind()), definition.name().detached())
                : Form.of("COLUMN $1.$2", definition.name().detached(), column);
        return List.of(Form.of("COMMENT ON $1 IS $2", subject, Literal.of(comment)));
    }

    @Override
    public List<Node> rename(Definition definition, ObjectName to, Reporter reporter) {
        return definition.name().isBeside(to)
                ? List.of(Form.of("ALTER $1 $2 RENAME TO $3", words(definition.kind()), definition.name(), to.last()))
                : Forms.none(reporter, "DuckDB cannot move a table to another schema");
    }

    @Override
    public List<Node> addColumn(Definition definition, ColumnSpec column, boolean ifAbsent, Reporter reporter) {
        if (column.identityStart() != null || column.computed() != null) {
            return Forms.none(reporter, "DuckDB cannot add a numbered or computed column to a table that exists");
        }
        List<Node> statements = new ArrayList<>();
        statements.add(Form.of(
                "ALTER TABLE $1 ADD COLUMN $2 $3 $4 $5",
                definition.name(),
                ifAbsent ? "IF NOT EXISTS" : null,
                column.name(),
                column.type(),
                Forms.prefixed("DEFAULT", column.fallback())));
        if (column.notNull()) {
            statements.add(Form.of(
                    "ALTER TABLE $1 ALTER COLUMN $2 SET NOT NULL",
                    definition.name(),
                    column.name().detached()));
        }
        if (column.comment() != null) {
            statements.addAll(comment(definition, column.name().detached(), column.comment(), reporter));
        }
        return statements;
    }

    @Override
    public List<Node> retypeColumn(Definition definition, ColumnSpec column, Reporter reporter) {
        return List.of(
                Form.of("ALTER TABLE $1 ALTER COLUMN $2 TYPE $3", definition.name(), column.name(), column.type()));
    }

    @Override
    public List<Node> drop(RelationKind kind, ObjectName name, boolean ifExists) {
        return List.of(Forms.drop(words(kind), name, ifExists));
    }

    @Override
    public List<Node> undrop(ObjectName name, Reporter reporter) {
        return Forms.none(reporter, "DuckDB cannot bring back a dropped table");
    }

    @Override
    public List<Node> truncate(ObjectName name, boolean ifExists, Reporter reporter) {
        return List.of(Form.of("TRUNCATE TABLE $1", name));
    }

    private static String words(RelationKind kind) {
        return kind == RelationKind.VIEW ? "VIEW" : "TABLE";
    }

    @Override
    public LakeDdl lake() {
        return new LakeDdl() {
            @Override
            public Access access() {
                return Access.STAND_IN;
            }
        };
    }

    @Override
    public ObjectDdl objects() {
        return new DuckDbObjects();
    }

    @Override
    public AccessDdl access() {
        return new DuckDbObjects();
    }
}
