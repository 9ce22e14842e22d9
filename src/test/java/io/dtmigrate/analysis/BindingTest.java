package io.dtmigrate.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingTest {
    /** Each row gives what the last name of its query stands for. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 1 FROM orders o, customers c WHERE name = 'x'                           | C.NAME
            SELECT 1 FROM orders WHERE orders.price > 1                                    | ORDERS.PRICE
            SELECT 1 FROM orders WHERE "PRICE" > 1                                         | ORDERS.PRICE
            SELECT price * 2 AS twice, twice + 1 FROM orders                               | alias
            SELECT price * 2 AS twice FROM orders WHERE twice > 1                          | alias
            SELECT price * 2 AS price FROM orders WHERE price > 1                          | ORDERS.PRICE
            SELECT UPPER(note) AS note FROM orders GROUP BY note                           | ORDERS.NOTE
            SELECT -price AS price FROM orders ORDER BY price                              | alias
            SELECT 1 FROM orders o WHERE EXISTS (SELECT 1 FROM customers c WHERE id = 1)   | C.ID
            SELECT 1 FROM orders o WHERE EXISTS (SELECT 1 FROM customers c WHERE price = 1) | O.PRICE
            WITH orders AS (SELECT 1 AS n) SELECT n FROM orders                            | ORDERS.N
            SELECT 1 FROM orders o, LATERAL FLATTEN(o.payload) f WHERE value = 1           | F.VALUE
            SELECT 1 FROM customers c, elsewhere e WHERE other = 1                         | E.OTHER
            SELECT FILTER([1, 2], price -> price > 1) FROM orders                          | parameter
            """)
    void aNameIsFoundInTheNearestScope(String sql, String expected) {
        Analysed analysed = Analysed.of(sql);
        List<Expr.Column> names = new ArrayList<>();
        Trees.walk(analysed.query(), node -> {
            if (node instanceof Expr.Column name) {
                names.add(name);
            }
            return true;
        });
        assertThat(describe(analysed.analysis().binding(names.get(names.size() - 1))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM customers                                            | ID NAME
            SELECT * EXCLUDE id FROM customers                                 | NAME
            SELECT * RENAME name AS who FROM customers                         | ID WHO
            SELECT * ILIKE '%am%' FROM customers                               | NAME
            SELECT c.*, o.price FROM orders o, customers c                     | ID NAME PRICE
            SELECT * FROM (SELECT 1 AS n, 2 AS id) JOIN customers USING (id)   | ID N NAME
            SELECT * FROM customers AS c (k, who)                              | K WHO
            WITH c (k) AS (SELECT id FROM customers) SELECT * FROM c           | K
            SELECT * FROM VALUES (1, 'a')                                      | COLUMN1 COLUMN2
            SELECT id AS "Id" FROM customers                                   | Id
            SELECT * FROM TABLE(FLATTEN([1]))                                  | SEQ KEY PATH INDEX VALUE THIS
            """)
    void aQueryHasSnowflakesColumnsInOrder(String sql, String columns) {
        Columns result = Analysed.of(sql).result();
        assertThat(String.join(" ", result.keys())).isEqualTo(columns);
        assertThat(result.open()).isFalse();
    }

    @Test
    void aStarOverAnUndeclaredTableLeavesTheColumnsOpen() {
        assertThat(Analysed.of("SELECT * FROM customers, elsewhere").result().open())
                .isTrue();
    }

    private static String describe(Binding binding) {
        if (binding instanceof Binding.OfColumn column) {
            return column.source().name().key() + "." + column.field().key();
        }
        return binding instanceof Binding.OfAlias
                ? "alias"
                : binding instanceof Binding.OfParameter ? "parameter" : "nothing";
    }

    @Test
    void namesAreFoundAlikeAmongManyJoinsAndColumns() {
        String wide = IntStream.range(0, 300).mapToObj(n -> "c" + n + " INT").collect(Collectors.joining(", "));
        String joins = IntStream.range(0, 40)
                .mapToObj(n -> " LEFT JOIN s.small j" + n + " ON j" + n + ".k = w.c1")
                .collect(Collectors.joining());
        String tables = "CREATE TABLE s.wide (" + wide + ", day DATE); CREATE TABLE s.small (k INT, seen DATE);";
        Projects project = Projects.translate(tables + "SELECT day + 1 AS a, J39.seen + 1 AS b FROM s.wide w" + joins);
        assertThat(project.last().output()).contains("DATE_ADD(day, 1) AS a", "DATE_ADD(J39.seen, 1) AS b");
        assertThat(Projects.translate(tables + "SELECT j7.k FROM s.wide w" + joins + ", s.small \"j7\"")
                        .diagnostics("DT303"))
                .isNotEmpty();
    }
}
