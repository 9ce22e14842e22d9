package io.dtmigrate.targets.databricks;

import io.dtmigrate.targets.QualifiedName;
import io.dtmigrate.targets.sparksql.SparkSqlLive;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Databricks over JDBC. A Delta table takes some changes only after a table feature is turned on. */
final class DatabricksLive extends SparkSqlLive {
    /** It has a driver of its own. */
    @Override
    public boolean describesQueries() {
        return false;
    }

    @Override
    public List<String> addColumn(QualifiedName table, String column, String type, String place) {
        return after(DeltaTables.featuresFor(column, type), table, super.addColumn(table, column, type, place));
    }

    @Override
    public List<String> widen(QualifiedName table, String column, String type) {
        return after(DeltaTables.TYPE_WIDENING, table, super.widen(table, column, type));
    }

    @Override
    public String rename(QualifiedName table, QualifiedName to) {
        return "ALTER TABLE " + table + " RENAME TO " + to;
    }

    @Override
    public boolean replacesTables() {
        return true;
    }

    @Override
    public boolean hasDynamicTables() {
        return true;
    }

    private static List<String> after(Map<String, String> features, QualifiedName table, List<String> statements) {
        Stream<String> settings = features.entrySet().stream()
                .map(feature -> "ALTER TABLE %s SET TBLPROPERTIES ('%s' = '%s')"
                        .formatted(table, feature.getKey(), feature.getValue()));
        return Stream.concat(settings, statements.stream()).toList();
    }
}
