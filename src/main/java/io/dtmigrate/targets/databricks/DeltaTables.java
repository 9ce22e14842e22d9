package io.dtmigrate.targets.databricks;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.sparksql.SparkSqlDdl;
import io.dtmigrate.targets.sparksql.SparkSqlQueries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a Delta table needs and takes: its properties, its features and its clustering keys. */
final class DeltaTables {
    static final Map<String, String> COLUMN_MAPPING = Map.of("delta.columnMapping.mode", "name");
    static final Map<String, String> TYPE_WIDENING = Map.of("delta.enableTypeWidening", "true");
    private static final int MOST_CLUSTER_KEYS = 4;
    private static final int COLUMNS_WITH_STATISTICS = 32;
    private static final int DEFAULT_LOG_DAYS = 30;
    private static final Pattern NEEDS_COLUMN_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");
    private static final Pattern WITHOUT_STATISTICS = Pattern.compile("BOOLEAN|BINARY|VARIANT|(ARRAY|MAP|STRUCT)<.*");

    private DeltaTables() {}

    /** What to turn on before a column is added. CREATE TABLE does that by itself for a type. */
    static Map<String, String> featuresFor(String column, String type) {
        Map<String, String> features = new LinkedHashMap<>();
        if (type.toUpperCase(Locale.ROOT).contains("TIMESTAMP_NTZ")) {
            features.put("delta.feature.timestampNtz", "supported");
        }
        if (type.toUpperCase(Locale.ROOT).contains("VARIANT")) {
            features.put("delta.feature.variantType-preview", "supported");
        }
        if (NEEDS_COLUMN_MAPPING.matcher(column).find()) {
            features.putAll(COLUMN_MAPPING);
        }
        return features;
    }

    /** Clustering stands for partitions too, since a table cannot have both. */
    static List<Ident> clusterKeys(Definition definition, Reporter reporter) {
        List<Expr> keys = Stream.concat(
                        definition.storage().partitionBy().stream(), definition.storage().clusterBy().stream())
                .toList();
        Map<String, Ident> columns = new LinkedHashMap<>();
        for (Expr key : keys) {
            Ident column = SparkSqlDdl.plainColumn(key);
            if (column != null
                    && hasStatistics(definition.output(), column)
                    && columns.size() < MOST_CLUSTER_KEYS
                    && definition.origin().cloned() == null) {
                columns.putIfAbsent(column.key(), column);
            } else {
                Forms.needless(
                        reporter,
                        "a clustering key is left out, and rows are the same: Delta takes four plain columns, each a"
                                + " number, a text or a time among the first 32");
            }
        }
        return List.copyOf(columns.values());
    }

    /** Delta clusters by a column's least and greatest values, which it keeps only for some. */
    private static boolean hasStatistics(Columns columns, Ident column) {
        Field field = columns.find(column.key());
        return field == null
                || (columns.fields().indexOf(field) < COLUMNS_WITH_STATISTICS
                        && !WITHOUT_STATISTICS
                                .matcher(SparkSqlQueries.spell(field.type()))
                                .matches());
    }

    static Map<String, String> storage(Definition definition, Reporter reporter) {
        Map<String, String> properties = new LinkedHashMap<>(retention(definition, reporter));
        if (definition.storage().changeTracking() && definition.kind() == RelationKind.TABLE) {
            properties.put("delta.enableRowTracking", "true");
        }
        if (definition.columns().stream().anyMatch(column -> column.fallback() != null)) {
            properties.put("delta.feature.allowColumnDefaults", "supported");
        }
        if (definition.output().fields().stream()
                .anyMatch(field -> NEEDS_COLUMN_MAPPING.matcher(field.key()).find())) {
            properties.putAll(COLUMN_MAPPING);
        }
        return properties;
    }

    static Map<String, String> retention(Definition definition, Reporter reporter) {
        Map<String, String> properties = new LinkedHashMap<>();
        Integer days = definition.storage().retentionDays();
        if (days == null) {
            return properties;
        }
        if (days == 0) {
            Forms.needless(reporter, "a retention of 0 is left out, since Delta needs old files while queries run");
        } else if (definition.kind() != RelationKind.TABLE) {
            reporter.report(
                    StatementCode.OPTION_LOST,
                    Src.NONE,
                    "a materialized view on Databricks has no time travel, so the retention is lost",
                    "If earlier versions are needed, copy the rows to a table on a schedule.");
        } else {
            properties.put("delta.deletedFileRetentionDuration", "interval " + days + " days");
            if (days > DEFAULT_LOG_DAYS) {
                properties.put("delta.logRetentionDuration", "interval " + days + " days");
            }
        }
        return properties;
    }
}
