package io.dtmigrate.properties;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged SQL breaks no {@link Promises promise}. {@code -Dseed=2 -Drounds=50000} tries more. */
class DamagedSqlTest {
    private static final List<String> STRAYS = List.of(
            "(",
            ")",
            "()",
            ",",
            ";",
            ".",
            "'",
            "\"",
            "$$",
            "/*",
            "*",
            "::",
            "[",
            "''",
            "NULL",
            "-1",
            "1e999",
            "99999999999999999999",
            "\u2019",
            "\0",
            " -- remark\n",
            " /* remark */ ",
            "\nSELECT ",
            "\nCREATE TABLE ");

    private final Random random = new Random(Long.getLong("seed", 1));
    private final List<Spacing> files =
            Samples.files().stream().map(Spacing::of).toList();
    private final List<Spacing> queries =
            Samples.queries().stream().map(Spacing::of).toList();

    @Test
    void randomDamageToTheFixtures() {
        List<String> faults = new ArrayList<>();
        for (int round = 0; round < Integer.getInteger("rounds", 3000); round++) {
            String sql = damaged(pick(round % 3 == 0 ? files : queries));
            String target = pick(Promises.TARGETS);
            try {
                Promises.broken(sql, target).forEach(broken -> faults.add(target + ": " + broken + "\n" + sql + "\n"));
            } catch (RuntimeException e) {
                faults.add(target + ": " + e + " at " + List.of(e.getStackTrace()) + "\n" + sql + "\n");
            }
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }

    /** Each of these once broke a promise. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k FROM (VALUES (1), (2), x)",
                "SELECT 1 / ()",
                "SELECT a FROM t LIMIT a",
                "SELECT GROUPING() FROM t",
                "SELECT ARRAY_SORT(ARRAY_UNION_AGG([x, 7])) FROM t",
                "SELECT CURRENT_TIME(.0)",
                "SELECT ROW_NUMBER() OVER (PARTITION BY k) FROM t",
                "SELECT 1::NUMBER(10, 100), 1::NUMBER(39), 1::NUMBER(0)",
                "CREATE TABLE t CLONE AT (OFFSET => -1)",
                "CREATE TABLE t (a INT); ALTER TABLE t RENAME COLUMN -1 TO b; ALTER TABLE t RENAME TO 1",
                "SELECT \"\" FROM t",
                "SELECT DATE 'never', TIMESTAMP 'Q4'",
                "CREATE TABLE t (at TIMESTAMP_NTZ); INSERT INTO t VALUES ('Q4')",
                "CREATE SCHEMA\nCREATE SCHEMA shop",
                "CREATE OR\nCREATE TABLE t (a INT)",
                "CREATE FUNCTION f(x INT) RETURNS INT AS 'x'; SELECT f(1)",
                "CREATE FUNCTION f(x INT) RETURNS TABLE (a INT) AS 'SELEKT'; SELECT * FROM TABLE(f(1))",
            })
    void earlierFindings(String sql) {
        for (String target : Promises.TARGETS) {
            assertThat(Promises.broken(sql, target)).as(target).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP COLUMN a CASCADE", "ADD COLUMN b INT ODD (1)", "SET 'odd'"})
    void aChangeThatIsNotUnderstoodIsNotLeftOutInSilence(String change) {
        assertThat(Projects.translate("CREATE TABLE t (a INT); ALTER TABLE t " + change)
                        .last()
                        .status())
                .isEqualTo(Status.MANUAL);
    }

    private String damaged(Spacing sample) {
        List<String> tokens = new ArrayList<>(sample.tokens());
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            List<String> span = tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(4)));
            switch (random.nextInt(8)) {
                case 0 -> Collections.fill(span, "");
                case 1 -> tokens.set(at, String.join(" ", span));
                case 2 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
                case 3 -> tokens.set(at, pick(STRAYS));
                case 4 -> tokens.set(at, tokens.get(at) + pick(STRAYS));
                case 5 -> tokens.set(at, tokens.get(at).replaceFirst("(?s)(?<=^.{" + random.nextInt(9) + "}).", ""));
                default -> tokens.set(at, oneLike(tokens.get(at)));
            }
        }
        return new Spacing(tokens, sample.gaps()).withGaps((number, gap) -> gap);
    }

    /** Another word, number or string: the statement may still parse, and so reach the later passes. */
    private String oneLike(String token) {
        List<String> others = pick(queries).tokens().stream()
                .filter(other -> sort(other) == sort(token))
                .toList();
        return others.isEmpty() ? token : pick(others);
    }

    private static int sort(String token) {
        return token.isEmpty() ? 0 : Character.getType(token.charAt(0));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
