package io.dtmigrate.engine.standin;

import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.LocalSpark;
import io.dtmigrate.engine.SparkValues;
import io.dtmigrate.validate.grammar.SingdataParser.ColumnContext;
import io.dtmigrate.validate.grammar.SingdataParser.IdentifierContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.types.StructType;

/** The stand-in's schemas, tables and views, in memory. Spark sees each table as a temporary view of its rows. */
final class Catalog {
    enum Kind {
        TABLE,
        DYNAMIC_TABLE,
        VIEW
    }

    /**
     * @param definitions of a table's columns, or none if it was made from a query
     * @param query in Spark's SQL; empty for a table
     */
    record Relation(
            Kind kind, StructType columns, List<ColumnContext> definitions, String query, List<List<Object>> rows) {
        Relation withRows(List<List<Object>> newRows) {
            return new Relation(kind, columns, definitions, query, newRows);
        }
    }

    private final LocalSpark spark;
    private final Set<String> schemas = new HashSet<>(Set.of("public"));
    private final Map<List<String>, Relation> relations = new HashMap<>();
    private String currentSchema = "public";

    Catalog(LocalSpark spark) {
        this.spark = spark;
    }

    void createSchema(String name, boolean ifNotExists) {
        if (!schemas.add(name) && !ifNotExists) {
            throw new EngineException("The schema " + name + " exists already");
        }
    }

    void dropSchema(String name, boolean ifExists) {
        schemas.remove(ifExists ? name : existing(name));
        List.copyOf(relations.keySet()).stream()
                .filter(key -> key.get(0).equals(name))
                .forEach(this::drop);
    }

    void use(String schema) {
        currentSchema = existing(schema);
    }

    void clear() {
        List.copyOf(relations.keySet()).forEach(this::drop);
        schemas.clear();
        schemas.add("public");
        currentSchema = "public";
    }

    Optional<Relation> find(ParserRuleContext name) {
        return Optional.ofNullable(relations.get(key(name)));
    }

    Relation get(ParserRuleContext name) {
        return find(name).orElseThrow(() -> new EngineException("No table or view is named " + key(name)));
    }

    Relation get(ParserRuleContext name, Kind kind) {
        Relation relation = get(name);
        if (relation.kind() != kind) {
            throw new EngineException(name.getText() + " is a " + relation.kind() + ", not a " + kind);
        }
        return relation;
    }

    void put(ParserRuleContext name, Relation relation) {
        List<String> key = key(name);
        existing(key.get(0));
        if (relation.kind() != Kind.VIEW) {
            var rows = relation.rows().stream()
                    .map(row -> SparkValues.writeRow(row, relation.columns()))
                    .toList();
            Dataset.ofRows(spark.session(), LocalSpark.relation(relation.columns(), rows))
                    .createOrReplaceTempView(sparkName(key));
        }
        relations.put(key, relation);
    }

    void drop(ParserRuleContext name) {
        drop(key(name));
    }

    /** What to write after FROM to read a table or a view. */
    String read(ParserRuleContext name) {
        Relation relation = get(name);
        return relation.kind() == Kind.VIEW ? "(" + relation.query() + ")" : sparkName(key(name));
    }

    /** A column's name without the schema of its table, which Spark does not know. */
    List<IdentifierContext> withoutSchema(ParserRuleContext column) {
        List<IdentifierContext> parts = column.getRuleContexts(IdentifierContext.class);
        boolean hasSchema = parts.size() > 2
                && relations.containsKey(List.of(SparkSpelling.name(parts.get(0)), SparkSpelling.name(parts.get(1))));
        return hasSchema ? parts.subList(1, parts.size()) : parts;
    }

    private void drop(List<String> key) {
        relations.remove(key);
        spark.session().sessionState().catalog().dropTempView(sparkName(key).replace("`", ""));
    }

    private String existing(String schema) {
        if (!schemas.contains(schema)) {
            throw new EngineException("No schema is named " + schema);
        }
        return schema;
    }

    /** A workspace before the schema counts as part of the schema's name. */
    private List<String> key(ParserRuleContext name) {
        List<String> parts = name.getRuleContexts(IdentifierContext.class).stream()
                .map(SparkSpelling::name)
                .toList();
        int last = parts.size() - 1;
        return List.of(last == 0 ? currentSchema : String.join(".", parts.subList(0, last)), parts.get(last));
    }

    private static String sparkName(List<String> key) {
        return "`" + String.join("/", key) + "`";
    }
}
