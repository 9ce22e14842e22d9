package io.dtmigrate.validate;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Bundled;
import io.dtmigrate.validate.grammar.SingdataLexer;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SingdataValidatorTest {
    private static final String ACCEPTED =
            String.join("\n", Bundled.dataLines(SingdataValidator.class, "accepted.sql"));

    private static List<Finding> check(String sql) {
        return SingdataValidator.check(SourceFile.of("test.sql", sql));
    }

    private static List<String> messages(String sql) {
        return check(sql).stream()
                .map(found -> found.at() + " " + found.message())
                .toList();
    }

    private static List<Finding> checkOnBigStack(String sql) throws Exception {
        FutureTask<List<Finding>> task = new FutureTask<>(() -> check(sql));
        new Thread(null, task, "validator", 16 << 20).start();
        return task.get();
    }

    @Test
    void acceptsEveryDocumentedForm() {
        assertThat(messages(ACCEPTED)).isEmpty();
    }

    static List<String> rejected() {
        return Bundled.dataLines(SingdataValidator.class, "rejected.txt");
    }

    @ParameterizedTest
    @MethodSource("rejected")
    void rejectsAtThePlaceAndSaysWhatToWrite(String line) {
        String[] parts = line.split(" ==> ");
        String[] expected = parts[1].split(" ", 2);

        assertThat(check(parts[0].replace("^", ""))).as(line).singleElement().satisfies(found -> {
            assertThat(found.code().entry().id()).isEqualTo(expected[0]);
            assertThat(found.message() + " " + found.hint()).contains(expected[1]);
            assertThat(found.at().column()).isEqualTo(parts[0].codePointCount(0, parts[0].indexOf('^')) + 1);
        });
    }

    @Test
    void goesOnAfterAnError() {
        assertThat(check("SELECT FROM ';' t;\nSELECT 1;\nSELECT nope(1), nada(2);\nSELEC 1"))
                .extracting(found -> found.at().line())
                .containsExactly(1, 3, 3, 4);
    }

    @Test
    void acceptsAScriptWithNoStatement() {
        assertThat(check("-- nothing\n;/* at all */")).isEmpty();
        assertThat(check("")).isEmpty();
    }

    @Test
    void keepsStringsOutOfMessages() {
        assertThat(check("CREATE STORAGE CONNECTION c TYPE S3 SECRET_KEY 'hunter2'"))
                .singleElement()
                .satisfies(found -> assertThat(found.message() + found.hint()).doesNotContain("hunter2"));
    }

    @Test
    void onlyReservedWordsCannotBeNames() {
        String uses = "CREATE TABLE s.@ (@ INT, b INT); INSERT INTO @ (@) SELECT @, @.@ + 1 AS @, MAX(@), "
                + "CASE @ WHEN @ THEN @ ELSE @ END FROM @ JOIN u AS @ ON @ = @ WHERE (@) > 0 GROUP BY @ ORDER BY @ DESC";
        Stream<String> refused = IntStream.range(1, SingdataLexer.WORD)
                .mapToObj(SingdataLexer.VOCABULARY::getSymbolicName)
                .filter(word -> !check(uses.replace("@", word)).isEmpty());

        assertThat(String.join(" ", refused.toList()))
                .isEqualTo("ALL AND ANY AS BETWEEN CASE CAST CHECK CURRENT_DATE CURRENT_TIMESTAMP DISTINCT ELSE EXISTS "
                        + "FALSE FROM GROUP HAVING IN INTERSECT INTO IS JOIN LATERAL LIKE NOT NULL ON OR ORDER QUALIFY "
                        + "SELECT TABLE THEN TO TRUE TRY_CAST UNION USER VALUES WHEN WHERE WITH");
    }

    @Test
    void noSymbolIsAName() {
        Stream<String> symbols = IntStream.rangeClosed(1, SingdataLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(SingdataLexer.VOCABULARY::getLiteralName)
                .filter(literal -> literal != null)
                .map(literal -> literal.replace("'", ""));

        assertThat(symbols)
                .isNotEmpty()
                .allSatisfy(symbol -> assertThat(check("DROP VIEW " + symbol)).isNotEmpty());
    }

    @Test
    void everyCutOfAScriptEndsInFindingsNotInAnException() {
        for (String statement : ACCEPTED.split(";\n")) {
            for (int end = 0; end < statement.length(); end += 3) {
                assertThat(check(statement.substring(0, end)))
                        .allSatisfy(found -> assertThat(found.hint()).isNotBlank());
            }
        }
    }

    @Test
    void acceptsLongAndDeepStatements() throws Exception {
        assertThat(checkOnBigStack(String.join(
                        ";",
                        "SELECT " + "(".repeat(1_000) + "1" + ")".repeat(1_000),
                        "SELECT " + "abs(".repeat(1_000) + "1" + ")".repeat(1_000),
                        "SELECT " + "CASE WHEN a THEN 1 ELSE ".repeat(500) + "1" + " END".repeat(500),
                        "SELECT * FROM (".repeat(500) + "SELECT 1" + ") t".repeat(500),
                        "SELECT 1 WHERE a = 0" + " OR a BETWEEN 1 AND 2".repeat(50_000),
                        "SELECT a" + " || 'b'".repeat(50_000),
                        "SELECT 1" + " UNION ALL SELECT a FROM t".repeat(5_000),
                        "INSERT INTO t VALUES (0, '')" + ", (1, 'some text')".repeat(200_000))))
                .isEmpty();
    }

    @Test
    void refusesBottomlessNesting() throws Exception {
        assertThat(checkOnBigStack("SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + "; SELECT 1"))
                .extracting(Finding::code)
                .containsExactly(ValidationCode.TOO_DEEP);
    }

    @Test
    void manyThreadsFindTheSame() {
        String script = ACCEPTED + "; SELECT nope(1); SELECT a:b";

        assertThat(IntStream.range(0, 16)
                        .parallel()
                        .mapToObj(run -> messages(script))
                        .distinct())
                .singleElement()
                .satisfies(found -> assertThat(found).hasSize(2));
    }

    @Test
    void unknownSyntaxInAnOverrideIsAWarningAndAnotherMeaningStaysAnError() {
        assertThat(SingdataValidator.checkHandWritten(
                        SourceFile.of("t.sql", "CREATE TABLE t (a INT) SOME NEW CLAUSE; SELECT \"a\" FROM t")))
                .extracting(found -> found.code().entry().id() + " " + found.level())
                .containsExactly("DT508 WARNING", "DT502 ERROR");
    }
}
