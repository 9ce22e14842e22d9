package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.settings.Durations;
import io.dtmigrate.targets.AccessDdl;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Ddl;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.LoadDdl;
import io.dtmigrate.targets.MoveDialect;
import io.dtmigrate.targets.ObjectDdl;
import io.dtmigrate.targets.ProtectionSyntax;
import io.dtmigrate.targets.RefreshRules;
import io.dtmigrate.targets.RelationKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Singdata's statements about schemas, tables, views and dynamic tables. */
final class SingdataDdl implements Ddl {
    private static final Pattern TIMER = Pattern.compile(
            "\\bREFRESH (?:START WITH (?:TIMESTAMP )?'[^']*' )?(?:INTERVAL|EVERY) '?(\\d+)'? ?([A-Z]+)");

    @Override
    public MoveDialect moves() {
        return new SingdataMoves();
    }

    /** Without this, a replaced table keeps its old rows, with NULL in any new column. */
    @Override
    public List<String> preamble() {
        return List.of("SET cz.sql.mv.check.before.replacing.sql = false;");
    }

    @Override
    public boolean isBuiltIn(ObjectName schema) {
        return schema.last().text().equalsIgnoreCase("public");
    }

    @Override
    public Node createSchema(ObjectName schema, @Nullable String comment) {
        return Form.of("CREATE SCHEMA IF NOT EXISTS $1 $2", schema, Forms.comment(comment));
    }

    @Override
    public List<Node> dropSchema(ObjectName schema, boolean ifExists) {
        return List.of(Forms.drop("SCHEMA", schema, ifExists));
    }

    @Override
    public List<Node> commentOnSchema(ObjectName schema, String comment) {
        return List.of(Form.of("ALTER SCHEMA $1 SET $2", schema, Forms.comment(comment)));
    }

    @Override
    public boolean listsColumns(RelationKind kind) {
        return kind != RelationKind.TABLE;
    }

    @Override
    public List<Node> create(Definition given, Reporter reporter) {
        Definition definition = CommentLimit.fit(given, reporter);
        List<Node> statements = new ArrayList<>();
        if (definition.kind() == RelationKind.DYNAMIC_TABLE) {
            statements.add(dynamicTable(definition));
        } else if (definition.kind() == RelationKind.VIEW) {
            statements.add(Forms.view(definition));
        } else {
            table(definition, statements, reporter);
        }
        if (definition.storage().retentionDays() != null) {
            statements.addAll(setRetention(definition, reporter));
        }
        if (definition.storage().changeTracking() && definition.kind() == RelationKind.TABLE) {
            statements.addAll(setChangeTracking(definition));
        }
        if (definition.kind() == RelationKind.DYNAMIC_TABLE
                && definition.refresh().fillsAtCreation()
                && definition.origin().cloned() == null) {
            statements.add(plainRefresh(definition));
        }
        if (!definition.storage().clusterBy().isEmpty()
                || !definition.storage().partitionBy().isEmpty()) {
            Forms.needless(
                    reporter,
                    "clustering and partitioning are left out: Singdata's hash buckets are another layout, and rows are the same");
        }
        if (definition.storage().iceberg()) {
            reporter.report(
                    StatementCode.ICEBERG_PRIVATE,
                    Src.NONE,
                    "this becomes Singdata's own table, so engines that read its Iceberg files or catalog lose them",
                    "Singdata documents outside reads through its Iceberg REST catalog, for Spark on Alibaba OSS only.");
        }
        return statements;
    }

    private static Form dynamicTable(Definition definition) {
        Form head = Form.of(
                "$1 $2",
                Forms.create(definition, "DYNAMIC TABLE"),
                Forms.columns(definition.columns(), Forms::namedColumn));
        Form schedule = definition.refresh().interval() == null
                ? null
                : Form.of(
                        "REFRESH INTERVAL $1 $2 VCLUSTER $3",
                        Literal.of(
                                Long.toString(Forms.count(definition.refresh().interval()))),
                        Forms.unit(definition.refresh().interval()),
                        Ident.of(definition.refresh().cluster()));
        return definition.origin().cloned() != null
                ? Form.of("$1 $2 CLONE $3", head, schedule, cloned(definition))
                : Form.of(
                        "$1\n  $2\n  $3\nAS\n$4",
                        head,
                        Forms.comment(definition.comment()),
                        schedule,
                        definition.query());
    }

    private static Form cloned(Definition definition) {
        return Form.of(
                "$1 $2",
                definition.origin().cloned(),
                Forms.prefixed("TIMESTAMP AS OF", definition.origin().clonedAt()));
    }

    /** Only a table with a column list can have its comments in the CREATE. */
    private void table(Definition definition, List<Node> statements, Reporter reporter) {
        Form head = Forms.create(definition, "TABLE");
        if (definition.query() == null && definition.origin().cloned() == null) {
            Form body = definition.origin().like() == null
                    ? ProtectionSyntax.columns(definition, "IDENTITY($1)")
                    : Forms.prefixed("LIKE", definition.origin().like());
            statements.add(Form.of(
                    "$1 $2 $3 $4",
                    head,
                    body,
                    protection().rowFilter(definition),
                    Forms.comment(definition.comment())));
            return;
        }
        statements.add(
                definition.origin().cloned() == null
                        ? Form.of("$1 AS $2", head, definition.query())
                        : Form.of("$1 CLONE $2", head, cloned(definition)));
        if (definition.comment() != null) {
            statements.addAll(comment(definition, null, definition.comment(), reporter));
        }
        statements.addAll(columnComments(definition, reporter));
    }

    @Override
    public ProtectionSyntax protection() {
        return new ProtectionSyntax(
                "CHANGE COLUMN",
                "UNSET MASK",
                "ROW FILTER",
                false,
                "Grant every reader USE FUNCTION on it, or their queries fail. Row filters are a preview that Singdata turns on by request.");
    }

    @Override
    public RefreshRules refreshRules() {
        return new SingdataRefresh();
    }

    @Override
    public @Nullable Duration timerOf(String words) {
        Matcher timer = TIMER.matcher(words);
        if (timer.find()) {
            return Durations.parse(timer.group(1) + " " + timer.group(2)).orElse(null);
        }
        return words.contains("DYNAMIC TABLE") && !words.matches("(?s).*\\bREFRESH (START|INTERVAL|EVERY)\\b.*")
                ? Duration.ZERO
                : null;
    }

    @Override
    public List<Node> refresh(Definition definition, Reporter reporter) {
        Node refresh = plainRefresh(definition);
        return definition.origin().refresh().isForced() ? SingdataRefresh.forcingFull(refresh) : List.of(refresh);
    }

    private static Node plainRefresh(Definition definition) {
        return Form.of("REFRESH DYNAMIC TABLE $1", definition.name().detached());
    }

    @Override
    public List<Node> setSuspended(Definition definition, boolean suspended, Reporter reporter) {
        return List.of(Form.of("ALTER DYNAMIC TABLE $1 $2", definition.name(), suspended ? "SUSPEND" : "RESUME"));
    }

    @Override
    public List<Node> reschedule(Definition definition, Reporter reporter) {
        if (definition.query() == null) {
            return Forms.none(
                    reporter, "Singdata changes a schedule only by repeating the definition, which is not known here");
        }
        reporter.report(
                StatementCode.REMARK,
                Src.NONE,
                "Singdata changes a schedule by repeating the definition, and keeps the rows",
                "");
        return List.of(dynamicTable(definition.withMode(Definition.Mode.REPLACE)));
    }

    @Override
    public List<Node> setRetention(Definition definition, Reporter reporter) {
        return property(
                definition,
                "data_retention_days",
                Objects.requireNonNull(definition.storage().retentionDays()).toString());
    }

    @Override
    public List<Node> setChangeTracking(Definition definition) {
        return definition.kind() == RelationKind.TABLE
                ? property(
                        definition,
                        "change_tracking",
                        Boolean.toString(definition.storage().changeTracking()))
                : List.of();
    }

    private static List<Node> property(Definition definition, String key, String value) {
        return List.of(Form.of(
                "ALTER TABLE $1 SET PROPERTIES ($2 = $3)",
                definition.name().detached(),
                Literal.of(key),
                Literal.of(value)));
    }

    @Override
    public List<Node> comment(Definition definition, @Nullable Ident column, String comment, Reporter reporter) {
        if (definition.kind() == RelationKind.VIEW) {
            if (definition.query() == null) {
                return Forms.none(
                        reporter, "Singdata sets a view's comments only in its definition, which is not known here");
            }
            return create(definition.withMode(Definition.Mode.REPLACE), reporter);
        }
        return List.of(Form.of(
                "ALTER $1 $2 $3 $4",
                words(definition.kind()),
                definition.name().detached(),
                column == null ? "SET" : Form.of("CHANGE COLUMN $1", column),
                Forms.comment(CommentLimit.fit(comment, reporter))));
    }

    @Override
    public List<Node> rename(Definition definition, ObjectName to, Reporter reporter) {
        if (definition.kind() != RelationKind.TABLE) {
            return Forms.none(reporter, "Singdata's manual shows no way to rename a view or a dynamic table");
        }
        if (!definition.name().isBeside(to)) {
            return Forms.none(reporter, "Singdata cannot move a table to another schema");
        }
        return List.of(Form.of("ALTER TABLE $1 RENAME TO $2", definition.name(), to.last()));
    }

    @Override
    public List<Node> addColumn(Definition definition, ColumnSpec column, boolean ifAbsent, Reporter reporter) {
        if (column.identityStart() != null || column.computed() != null) {
            return Forms.none(reporter, "Singdata cannot add a numbered or computed column to a table that exists");
        }
        if (column.notNull() || column.fallback() != null) {
            reporter.report(
                    StatementCode.EFFECT_DIFFERS,
                    column.src(),
                    "on Singdata an added column is NULL in the old rows, whatever its default, and cannot be NOT NULL",
                    "Fill the old rows with an UPDATE.");
        }
        return List.of(Form.of(
                "ALTER TABLE $1 ADD COLUMN $2 $3 $4 $5 $6",
                definition.name(),
                ifAbsent ? "IF NOT EXISTS" : null,
                column.name(),
                column.type(),
                Forms.prefixed("DEFAULT", column.fallback()),
                Forms.comment(column.comment())));
    }

    @Override
    public List<Node> allowNulls(Definition definition, Ident column, Reporter reporter) {
        return Forms.none(reporter, "Singdata's manual shows no DROP NOT NULL, so only deploy.sql has this change");
    }

    @Override
    public List<Node> retypeColumn(Definition definition, ColumnSpec column, Reporter reporter) {
        return List.of(
                Form.of("ALTER TABLE $1 CHANGE COLUMN $2 TYPE $3", definition.name(), column.name(), column.type()));
    }

    @Override
    public List<Node> drop(RelationKind kind, ObjectName name, boolean ifExists) {
        return List.of(Forms.drop(words(kind), name, ifExists));
    }

    @Override
    public List<Node> undrop(ObjectName name, Reporter reporter) {
        return List.of(Form.of("UNDROP TABLE $1", name));
    }

    @Override
    public List<Node> truncate(ObjectName name, boolean ifExists, Reporter reporter) {
        return List.of(Form.of("TRUNCATE TABLE $1 $2", ifExists ? "IF EXISTS" : null, name));
    }

    private static String words(RelationKind kind) {
        return kind.name().replace('_', ' ');
    }

    @Override
    public LakeDdl lake() {
        return new SingdataLake();
    }

    @Override
    public ObjectDdl objects() {
        return new SingdataObjects();
    }

    @Override
    public AccessDdl access() {
        return new SingdataAccess();
    }

    @Override
    public LoadDdl loads() {
        return new SingdataLoads();
    }
}
