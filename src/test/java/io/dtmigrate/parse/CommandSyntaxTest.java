package io.dtmigrate.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandSyntaxTest {
    /** A ^ stands before the token that the error must point at. For an early end, that is the last one. */
    static Stream<String> broken() {
        return """
                GRANT SELECT TABLE s.t ^TO ROLE r
                GRANT SELECT ON TABLE s.t ^FROM ROLE r
                GRANT SELECT ON TABLE s.t TO ^ROLE
                GRANT SELECT, ^ON TABLE s.t TO ROLE r
                GRANT SELECT ON TABLE s.t TO ROLE r WITH ^OPTION
                REVOKE ROLE a ^TO USER u
                SHOW ^TABLSE
                SHOW ^DYNAMIC TABLSE IN SCHEMA s
                SHOW TABLES ^LIKE
                ALTER TABLE s.t ADD COLUMN z INT DEFAULT (1 +^)
                ALTER TABLE s.t DROP ^COLUMN
                ALTER TABLE s.t RENAME ^TO
                ALTER TABLE s.^t
                ALTER TABLE t SET ^1
                ALTER DYNAMIC TABLE t SET TARGET_LAG ^=
                ALTER SESSION SET TIMEZONE ^=
                ALTER TASK t ^RESUM
                ALTER TASK t ADD ^AFTER
                ALTER TASK t MODIFY AS SELECT 1 ^+
                EXECUTE ^TASK
                CREATE OR ^REPLCE TABLE t (a INT)
                CREATE FUNCTION s.f(x INT) RETURNS INT banana ^42 AS 'x + 1'
                CREATE FUNCTION s.f(x INT ^RETURNS INT AS 'x + 1'
                CREATE TASK t WAREHOUSE ^w AS SELECT 1
                CREATE TASK t SCHEDULE = ^'1 MINUTE'
                CREATE TASK t SCHEDULE = '1 MINUTE' ^AS
                CREATE TASK t AFTER a AS INSERT INTO u VALUES (1, ^)
                CREATE PIPE p AUTO_INGEST = TRUE COPY ^INTO t FROM @s
                CREATE STAGE s FILE_FORMAT = (TYPE = ^CSV
                COPY INTO t FORM ^@s
                COPY INTO t FROM @s FILE_FORMAT = (TYPE = ^)
                COPY INTO @s FROM (SELECT a, b + ^)
                DROP TABLE a^, b
                SET (a, b) = ^(1, 2, 3)
                SET a = 1 ^+
                BEGIN TRANSACTION ^banana
                COMMIT ^42
                """.lines();
    }

    /** The forms of Snowflake's manual, most of which have no translation. */
    private static final String VALID = """
            GRANT CREATE ROLE, USE AI FUNCTION ai_complete, APPLY ROW ACCESS POLICY ON ACCOUNT TO r
            GRANT CREATE SNOWFLAKE.ML.FORECAST ON SCHEMA d.s TO DATABASE ROLE d.r WITH GRANT OPTION
            GRANT USAGE ON PROCEDURE d.s.p(NUMBER(38, 0), VARCHAR) TO APPLICATION ROLE a
            GRANT APPLY ON ROW ACCESS POLICY p TO ROLE IDENTIFIER($r)
            GRANT FAILOVER ON FAILOVER GROUP g TO USER "a@b.c"
            GRANT USAGE ON SNAPSHOT SET s TO APPLICATION a
            GRANT OWNERSHIP ON FUTURE JOIN POLICIES IN DATABASE d TO ROLE r COPY CURRENT GRANTS
            GRANT OWNERSHIP ON DATA EXCHANGE LISTING l TO ROLE r REVOKE CURRENT GRANTS
            GRANT OWNERSHIP ON SNOWFLAKE.CORE.BUDGET b TO ROLE r
            GRANT ALL INHERITED CALLER PRIVILEGES ON ALL SCHEMAS IN ACCOUNT TO ROLE r
            GRANT REFERENCE_USAGE ON DATABASE d TO SHARE IN APPLICATION PACKAGE p
            GRANT ROLE a, b TO ROLE c WITH GRANT OPTION
            GRANT ROLE a TO USER u FOR INTERVAL '2 DAYS' RESET EXPIRATION
            GRANT ROLE a TO USER u UNTIL '2030-01-01T00:00:00Z'
            GRANT DATABASE ROLE d.r TO SHARE s
            GRANT ROLE a TO USER IDENTIFIER(CURRENT_USER())
            GRANT SERVICE ROLE d.s.v!reader TO ROLE r
            GRANT SNOWFLAKE.CORE.BUDGET ROLE b!ADMIN TO ROLE r
            GRANT {{ privileges }} TO ROLE r
            REVOKE GRANT OPTION FOR SELECT ON ALL TABLES IN SCHEMA s FROM ROLE r CASCADE
            SHOW TERSE TABLES HISTORY LIKE 'a%' IN DATABASE STARTS WITH 'A' LIMIT 10 FROM 'B'
            SHOW TASKS IN SCHEMA s STARTS WITH 'A' ROOT ONLY LIMIT 5
            SHOW WAREHOUSES LIKE 'w' WITH PRIVILEGES USAGE, MODIFY
            SHOW PARAMETERS LIKE 'TIMEZONE' FOR USER u
            SHOW COLUMNS IN TABLE
            SHOW GRANTS TO SERVICE ROLE v!reader LIMIT 5
            SHOW GRANTS TO SHARE s IN APPLICATION PACKAGE p
            SHOW GRANTS OF DATABASE ROLE d.r
            SHOW GRANTS ON FUNCTION f(INT)
            SHOW FUTURE GRANTS IN SCHEMA s
            SHOW OBJECTS OWNED BY APPLICATION a
            SHOW SEMANTIC DIMENSIONS IN v FOR METRIC t.m
            SHOW BACKUPS IN BACKUP SET b
            SHOW SNOWFLAKE.ML.FORECAST
            SHOW BUDGET
            COPY INTO t
            COPY INTO t FILE_FORMAT = (TYPE = CSV) PURGE = TRUE
            COPY INTO t FROM 's3://b/p' CREDENTIALS = (AWS_KEY_ID = 'a' AWS_SECRET_KEY = 'b') ON_ERROR = 'SKIP_FILE_5%'
            COPY INTO t FROM @%t INCLUDE_METADATA = (f = METADATA$FILENAME) VALIDATION_MODE = RETURN_2_ROWS
            COPY INTO t (a, b) FROM (SELECT x.$1, x.$2 FROM '@s/a b' (FILE_FORMAT => 'f', PATTERN => '.*') x)
            COPY INTO t FROM &stage
            COPY INTO t FROM s3://bucket/path
            COPY INTO s3://bucket/path FROM t
            COPY INTO @s/out FROM t PARTITION BY 'd=' || TO_VARCHAR(d) FILE_FORMAT = (TYPE = PARQUET) HEADER
            COPY INTO 's3://b/' FROM (SELECT * FROM t LIMIT 5) PARTITION BY (d) OVERWRITE = TRUE
            COPY FILES INTO @a FROM @b PATTERN = '.*'
            CREATE PIPE p AS (COPY INTO t FROM @s MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE)
            CREATE PIPE p AS COPY INTO t FROM (SELECT $1:a FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')))
            CREATE PIPE p AS COPY INTO t FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) CLUSTER_AT_INGEST_TIME = TRUE
            CREATE FUNCTION f(a INT DEFAULT 1) COPY GRANTS RETURNS TABLE () NOT NULL LANGUAGE JAVA HANDLER = 'h'
            CREATE FUNCTION f() RETURNS INT LANGUAGE PYTHON RUNTIME_VERSION = 3.11 SECRETS = ('k' = d.s.k) AS 'x'
            CREATE FUNCTION f(a ARRAY(INT)) RETURNS INT CALLED ON NULL INPUT VOLATILE MEMOIZABLE COPY = (GRANTS) AS '1'
            CREATE FUNCTION f() RETURNS INT AS BEGIN RETURN 1; END
            CREATE TASK t WITH TAG (a = 'b') TIMEZONE = 'UTC', LOG_LEVEL = 'INFO' FINALIZE = r AS CALL p()
            CREATE TASK t AFTER a, s.b EXECUTE AS USER u WHEN SYSTEM$STREAM_HAS_DATA('s') AS BEGIN CALL p(); END
            CREATE TASK t {{ schedule }} AS SELECT 1
            CREATE TASK t AS INSERT ALL INTO a INTO b SELECT 1
            CREATE TASK t CLONE u
            DEFINE TASK t SCHEDULE = '5 MINUTES' STARTED AS SELECT 1
            ALTER TASK IF EXISTS t REMOVE WHEN
            ALTER TASK t SET EXECUTE AS USER u
            ALTER TASK t UNSET EXECUTE AS USER
            ALTER TASK t UNSET CONTACT support
            EXECUTE TASK t USING CONFIG = $${"a": 1}$$ AWAIT
            EXECUTE TASK t RETRY LAST
            EXECUTE TASK t RETRY GRAPH RUN GROUP 'id'
            ALTER TABLE t ADD COLUMN a INT AS (b + 1) VIRTUAL
            ALTER TABLE t ADD COLUMN IF NOT EXISTS a INT, IF NOT EXISTS b INT
            ALTER TABLE t ADD SEARCH OPTIMIZATION ON EQUALITY(*), SUBSTRING(a)
            ALTER TABLE t DROP SEARCH OPTIMIZATION ON 1, 2
            ALTER TABLE t ADD DATA METRIC FUNCTION m ON (a) EXPECTATION e (VALUE > 0)
            ALTER TABLE t MODIFY DATA METRIC FUNCTION m ON (a) SUSPEND
            ALTER TABLE t ALTER (a UNSET COMMENT, b SET DEFAULT q.NEXTVAL)
            ALTER TABLE t ALTER CONSTRAINT c NOT ENFORCED RELY
            ALTER TABLE t DROP PRIMARY KEY CASCADE
            ALTER TABLE t DROP UNIQUE (a)
            ALTER TABLE t DROP ROW ACCESS POLICY a, ADD ROW ACCESS POLICY b ON (c)
            ALTER TABLE t DROP ALL ROW ACCESS POLICIES
            ALTER TABLE t DROP STORAGE LIFECYCLE POLICY
            ALTER TABLE t SET AGGREGATION POLICY p ENTITY KEY (a) FORCE
            ALTER TABLE t RENAME CONSTRAINT a TO b
            ALTER WAREHOUSE SUSPEND
            CREATE DATABASE d FROM SHARE a.b
            CREATE TAG t ALLOWED_VALUES 'a', 'b'
            USE SECONDARY ROLES ALL
            SET (a, b) = (SELECT 1, 2)
            SET a = SELECT MAX(b) FROM t
            BEGIN WORK NAME t1
            START TRANSACTION NAME t1
            ROLLBACK WORK
            """;

    @ParameterizedTest
    @MethodSource("broken")
    void reportsABrokenCommandAtItsPlace(String marked) {
        assertThatThrownBy(() -> parse(marked.replace("^", "")))
                .isInstanceOfSatisfying(
                        SyntaxException.class,
                        error -> assertThat(error.finding().at().column())
                                .as(error.getMessage())
                                .isEqualTo(marked.indexOf('^') + 1));
    }

    @Test
    void readsValidCommandsWithSllAlone() {
        long retries = SqlParser.retries();
        assertThat(VALID.lines()).allSatisfy(sql -> assertThat(parse(sql)).isNotNull());
        assertThat(SqlParser.retries()).isEqualTo(retries);
    }

    @Test
    void keepsATasksGraphConditionAndBody() {
        Statement.CreateTask task =
                (Statement.CreateTask) parse("CREATE TASK c WAREHOUSE = w AFTER a, s.b WHEN f('s') AS DELETE FROM t");
        assertThat(task.options()).extracting(Clause::key).containsExactly("WAREHOUSE");
        assertThat(task.after()).extracting(ObjectName::key).containsExactly("A", "S.B");
        assertThat(task.when()).isInstanceOf(Call.class);
        assertThat(task.body()).isInstanceOf(Statement.Delete.class);
    }

    @Test
    void keepsWhatAnAlterDoesToATask() {
        assertThat(action("ALTER TASK c REMOVE AFTER a"))
                .isInstanceOfSatisfying(
                        AlterAction.ChangePredecessors.class,
                        change -> assertThat(change.adds()).isFalse());
        assertThat(action("ALTER TASK c REMOVE WHEN")).isEqualTo(new AlterAction.SetCondition(null));
        assertThat(action("ALTER TASK c MODIFY AS SELECT 1"))
                .isInstanceOfSatisfying(
                        AlterAction.SetBody.class, set -> assertThat(set.body()).isInstanceOf(Statement.Read.class));
    }

    private static AlterAction action(String sql) {
        return ((Statement.Alter) parse(sql)).actions().get(0);
    }

    private static Statement parse(String sql) {
        List<Statement> statements = new ArrayList<>();
        Splitter.split(SourceFile.of("", sql), (fragment, tokens) -> statements.add(SqlParser.parse(fragment, tokens)));
        assertThat(statements).hasSize(1);
        return statements.get(0);
    }
}
