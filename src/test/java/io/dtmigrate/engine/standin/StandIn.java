package io.dtmigrate.engine.standin;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.LocalSpark;
import io.dtmigrate.engine.Rows;
import io.dtmigrate.engine.UnclearException;
import io.dtmigrate.parse.runtime.Branch;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.validate.SingdataTrees;
import io.dtmigrate.validate.SingdataValidator;
import io.dtmigrate.validate.grammar.SingdataParser.StatementContext;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * A model of Singdata's manual under its default settings, on Spark. It is not Singdata. A statement must pass the
 * validator first, and where the manual does not settle a result the stand-in throws {@link UnclearException}.
 */
public final class StandIn implements Engine {
    public static final ZoneId DEFAULT_ZONE = ZoneOffset.ofHours(8);

    private final LocalSpark spark;
    private final Catalog catalog;
    private final Queries queries;

    /** @param zone the value of {@code cz.sql.timezone} */
    public StandIn(ZoneId zone) {
        spark = new LocalSpark(zone);
        catalog = new Catalog(spark);
        queries = new Queries(spark, catalog);
        // The manual promises no alias in GROUP BY or later in its own select list.
        spark.session().conf().set("spark.sql.groupByAliases", "false");
        spark.session().conf().set("spark.sql.lateralColumnAlias.enableImplicitResolution", "false");
        spark.session().conf().set("spark.sql.mapKeyDedupPolicy", "LAST_WIN");
        spark.session().conf().set("spark.sql.variable.substitute", "false");
        // This optimizer rule changes no result, and has a bug with a correlated subquery over a UNION ALL.
        // The bug is Spark's own, so it is no part of a model of Singdata. The tests of the Spark target keep the rule.
        spark.session()
                .conf()
                .set(
                        "spark.sql.optimizer.excludedRules",
                        "org.apache.spark.sql.catalyst.optimizer.PushProjectionThroughUnion");
        Functions.ALL.registerIn(spark);
    }

    @Override
    public void execute(String script) {
        for (StatementContext statement : validated(script)) {
            spark.call(() -> {
                run(statement);
                return statement;
            });
        }
    }

    @Override
    public Rows query(String sql) {
        List<StatementContext> statements = validated(sql);
        if (statements.size() != 1 || statements.get(0).query() == null) {
            throw new EngineException("Not one query: " + sql);
        }
        return spark.call(() -> rows(statements.get(0)));
    }

    @Override
    public Map<String, String> describe(String sql) {
        return LocalSpark.describe(spark.call(
                () -> queries.plan(spelling -> spelling.of(validated(sql).get(0).query()))
                        .plan()));
    }

    @Override
    public void clear() {
        catalog.clear();
    }

    static EngineException notModelled(ParserRuleContext part) {
        StringJoiner words = new StringJoiner(" ", "The stand-in does not model: ", "");
        for (Token token = part.start; token != part.stop; token = Branch.after(token)) {
            words.add(token.getText());
        }
        return new EngineException(words.add(part.stop.getText()).toString());
    }

    private Rows rows(StatementContext statement) {
        return spark.rows(
                queries.plan(spelling -> spelling.of(statement.query())).plan());
    }

    private void run(StatementContext statement) {
        Definitions definitions = new Definitions(queries, catalog);
        Writes writes = new Writes(queries, catalog);
        if (statement.EXPLAIN() != null) {
            throw notModelled(statement);
        } else if (statement.query() != null) {
            rows(statement);
        } else if (statement.create() != null) {
            definitions.create(statement.create());
        } else if (statement.alter() != null) {
            definitions.alter(statement.alter());
        } else if (statement.drop() != null) {
            definitions.drop(statement.drop());
        } else if (statement.refresh() != null && statement.refresh().DYNAMIC() != null) {
            definitions.refresh(statement.refresh().qualifiedName());
        } else if (statement.insert() != null) {
            writes.insert(statement.insert());
        } else if (statement.update() != null) {
            writes.update(statement.update());
        } else if (statement.delete() != null) {
            writes.delete(statement.delete());
        } else if (statement.truncate() != null) {
            writes.truncate(statement.truncate());
        } else if (statement.use() != null) {
            if (statement.use().VCLUSTER() == null && statement.use().WORKSPACE() == null) {
                catalog.use(SparkSpelling.name(statement.use().qualifiedName()));
            }
        } else if (statement.grant() == null && statement.revoke() == null) {
            throw notModelled(statement);
        }
    }

    private static List<StatementContext> validated(String script) {
        List<Finding> faults = SingdataValidator.check(SourceFile.of("statement", script));
        if (!faults.isEmpty()) {
            Finding first = faults.get(0);
            throw new EngineException(first.at() + ": " + first.code().entry().id() + ": " + first.message());
        }
        return SingdataTrees.parse(script);
    }
}
