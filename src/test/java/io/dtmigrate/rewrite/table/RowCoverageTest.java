package io.dtmigrate.rewrite.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.engine.cases.ValueCase;
import io.dtmigrate.engine.cases.ValueCases;
import io.dtmigrate.rewrite.ConstructsTest;
import io.dtmigrate.rewrite.rules.StandardRules;
import io.dtmigrate.translate.ProtectionsTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Translates the value cases without running them, so it needs no engine. */
class RowCoverageTest {
    @ParameterizedTest
    @ValueSource(strings = {"singdata", "spark", "databricks", "duckdb"})
    void aCaseReachesEveryRow(String target) {
        StandardRules.FUNCTIONS.forgetUses(target);
        // One project for all the cases that share their options is several times quicker than one each.
        ValueCases.all().stream()
                .collect(groupingBy(ValueCase::options, mapping(ValueCase::sql, joining("\n;\n"))))
                .forEach((given, sql) -> {
                    Options.Builder options = Options.builder().target(target);
                    given.forEach(options::set);
                    DtMigrate.translateSql(sql, options.build());
                });
        DtMigrate.translateSql(
                ConstructsTest.MODEL_CALLS + ProtectionsTest.MASK + "SELECT AI_FILTER('Is it late?') AS late",
                Options.builder().target(target).set("ai-model", "any").build());
        DtMigrate.translateSql(
                ConstructsTest.MODEL_CALLS, Options.builder().target(target).build());
        assertThat(StandardRules.FUNCTIONS.names().stream()
                        .flatMap(name -> StandardRules.FUNCTIONS.rows(name, target).stream())
                        .filter(row -> !row.used())
                        .map(FunctionTable.RowSummary::place)
                        .distinct()
                        .collect(joining(" ")))
                .as("rows that no case in fixtures/values reaches on " + target)
                .isEmpty();
    }
}
