package io.dtmigrate.targets.spark;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.SparkCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.source.Location;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.MoveDialect;
import io.dtmigrate.targets.RefreshFacts;
import io.dtmigrate.targets.RefreshRules;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.sparksql.SparkSqlDdl;
import io.dtmigrate.targets.sparksql.SparkSqlMoves;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spark's statements about relations. A dynamic table is a pipeline's materialized view, which is stored as a table. */
final class SparkDdl extends SparkSqlDdl {
    private final boolean iceberg;
    private final SparkTables tables;

    SparkDdl(boolean iceberg) {
        this.iceberg = iceberg;
        tables = new SparkTables(iceberg);
    }

    @Override
    public MoveDialect moves() {
        return new SparkSqlMoves("spark-sql -f", iceberg, false);
    }

    @Override
    public boolean isBuiltIn(ObjectName schema) {
        return !iceberg && schema.parts().size() == 1 && schema.last().text().equalsIgnoreCase("default");
    }

    /** Outside a pipeline, a dynamic table is a plain table that its query fills. */
    @Override
    public List<Node> deploy(Definition definition) {
        return definition.kind() == RelationKind.DYNAMIC_TABLE && definition.query() != null
                ? List.of(tables.firstFill(definition, new Reporter(Tokens.none())))
                : super.deploy(definition);
    }

    @Override
    public void reviewRowChange(Reporter reporter) {
        if (!iceberg) {
            reporter.report(
                    SparkCode.CATALOG_NEEDED,
                    Src.NONE,
                    "Spark cannot change the rows of a Parquet table, so this fails there",
                    "If it must run on Spark, pass --table-format iceberg.");
        }
    }

    @Override
    public List<Finding> caveats(Location firstDynamicTable) {
        return List.of(SparkCode.RECOMPUTED.at(
                firstDynamicTable,
                "each run of the Spark pipeline empties its tables and computes them in full, so readers see no rows"
                        + " meanwhile, and a failed run leaves them empty",
                "If readers cannot wait, keep the tables in Iceberg and schedule refresh.sql instead."));
    }

    @Override
    public LakeDdl lake() {
        return new SparkLake(iceberg);
    }

    @Override
    public List<Node> create(Definition definition, Reporter reporter) {
        if (definition.kind() == RelationKind.VIEW) {
            if (SparkSettings.isInSessionCatalog(definition.name())) {
                reporter.report(
                        StatementCode.REMARK,
                        Src.NONE,
                        "Iceberg's catalog for Glue holds no views, so this one is in Spark's own catalog",
                        "");
            } else {
                needsCatalog(reporter, "holds no views, nor does the one for Glue");
            }
            return List.of(Forms.view(definition));
        }
        if (definition.storage().iceberg() && !iceberg) {
            reporter.report(
                    StatementCode.ICEBERG_PRIVATE,
                    Src.NONE,
                    "this is stored as Parquet, so engines that read its Iceberg files or catalog lose them",
                    "Pass --table-format iceberg to keep it in Iceberg.");
        } else if (definition.storage().iceberg()) {
            reporter.report(
                    StatementCode.REMARK,
                    Src.NONE,
                    "this stays an Iceberg table, with new files in the warehouse that spark-defaults.conf gives its catalog",
                    "Point the engines that read it at that catalog.");
        }
        if (definition.kind() == RelationKind.DYNAMIC_TABLE) {
            return definition.query() == null
                    ? Forms.none(reporter, "Spark cannot clone a materialized view")
                    : List.of(tables.materializedView(definition, reporter));
        }
        List<Node> statements = new ArrayList<>(tables.table(definition, reporter));
        statements.addAll(definition.query() == null ? List.of() : columnComments(definition, reporter));
        return statements;
    }

    @Override
    public RefreshRules refreshRules() {
        return new RefreshRules() {
            @Override
            public void review(Definition definition, RefreshFacts facts, Reporter reporter) {
                facts.of(RefreshFacts.Kind.VIEW)
                        .forEach(view -> reporter.report(
                                StatementCode.EFFECT_DIFFERS,
                                view.at(),
                                "a pipeline does not see through the view " + view.name()
                                        + ", so it can read a dynamic table behind it while that one is empty",
                                "Write the view's query out in this definition."));
            }
        };
    }

    @Override
    public List<Node> refresh(Definition definition, Reporter reporter) {
        return definition.query() == null
                ? Forms.none(reporter, "outside a pipeline, a refresh repeats the query, which is not known here")
                : List.of(Form.of(
                        "INSERT OVERWRITE TABLE $1 BY NAME\n$2",
                        definition.name().detached(),
                        definition.query()));
    }

    @Override
    public List<Node> setSuspended(Definition definition, boolean suspended, Reporter reporter) {
        return Forms.none(
                reporter, "a Spark pipeline has no timer to stop or start: its jobs in schedule/ name the tables");
    }

    @Override
    public List<Node> reschedule(Definition definition, Reporter reporter) {
        return Forms.needless(reporter, "a Spark pipeline has no timers, and the jobs in schedule/ have the last lag");
    }

    @Override
    public List<Node> setRetention(Definition definition, Reporter reporter) {
        var retention = tables.retention(definition, reporter);
        return retention.isEmpty() ? List.of() : setProperties(definition, retention);
    }

    @Override
    public List<Node> setChangeTracking(Definition definition) {
        return List.of();
    }

    @Override
    public List<Node> comment(Definition definition, @Nullable Ident column, String comment, Reporter reporter) {
        if (definition.kind() != RelationKind.VIEW) {
            ObjectName name = definition.name().detached();
            return List.of(
                    column == null
                            ? Form.of("COMMENT ON TABLE $1 IS $2", name, Literal.of(comment))
                            : Form.of("ALTER TABLE $1 ALTER COLUMN $2 $3", name, column, Forms.comment(comment)));
        }
        if (definition.query() == null) {
            return Forms.none(reporter, "Spark sets a view's comments only in its definition, which is not known here");
        }
        return create(definition.withMode(Definition.Mode.REPLACE), reporter);
    }

    @Override
    public List<Node> rename(Definition definition, ObjectName to, Reporter reporter) {
        if (!definition.name().isBeside(to)) {
            return Forms.none(reporter, "Spark cannot move a table or a view to another schema");
        }
        needsCatalog(reporter, "renames nothing");
        return List.of(
                definition.kind() == RelationKind.VIEW
                        ? Form.of("ALTER VIEW $1 RENAME TO $2", definition.name(), to)
                        : Form.of("ALTER TABLE $1 RENAME TO $2", definition.name(), to.last()));
    }

    @Override
    protected List<Node> changingColumnNames(Definition definition, List<Node> statements, Reporter reporter) {
        if (!iceberg) {
            differs(
                    reporter,
                    "Spark cannot rename or drop a column of a Parquet table, so this fails on one",
                    "setup.sql creates the table with its final columns. For one that exists, copy its rows.");
        }
        return statements;
    }

    @Override
    public List<Node> drop(RelationKind kind, ObjectName name, boolean ifExists) {
        return List.of(Forms.drop(kind == RelationKind.VIEW ? "VIEW" : "TABLE", name, ifExists));
    }

    @Override
    public List<Node> undrop(ObjectName name, Reporter reporter) {
        return Forms.none(reporter, "Spark cannot bring a dropped table back");
    }

    private void needsCatalog(Reporter reporter, String limit) {
        if (iceberg) {
            reporter.report(
                    SparkCode.CATALOG_NEEDED,
                    Src.NONE,
                    "Iceberg's Hadoop catalog, which spark-defaults.conf starts with, " + limit,
                    "Give this catalog another type there, such as rest or hive.");
        }
    }
}
