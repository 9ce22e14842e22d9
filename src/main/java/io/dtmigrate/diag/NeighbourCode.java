package io.dtmigrate.diag;

/** DT6xx: outside catalogs, and the objects around the tables. */
public enum NeighbourCode implements Code {
    LOGIN_NEEDED("DT601", Level.ERROR, "A connection needs a login", """
            Credentials are never copied from the input, and some logins, such as AWS Glue's on Singdata, have no \
            documented form. The output holds a template as comments, filled in as far as the project tells. It has \
            not been run. What reads through the connection is held back from `deploy.sql` until you pass the \
            finished statement with `--overrides`, or point `--map` at copies of the tables."""),
    OUTSIDE_ACCESS("DT602", Level.WARNING, "Access to outside data differs", """
            The target reaches the same tables or files, but under other rules. The message says what can be read or \
            written, and by whom."""),
    OUTSIDE_WRITE("DT603", Level.ERROR, "A statement changes an outside catalog", """
            The target only reads that catalog. Run the statement from an engine that writes to it, such as Athena or \
            Spark, or use `--map` to make the table one of the target's own."""),
    DECLARED_OUTSIDE("DT604", Level.NOTE, "A table stays in its catalog", """
            The statement is Athena or Hive DDL. It gives the columns and types of a table that the project reads \
            through an outside catalog. On DuckDB an empty table with those columns stands in for it."""),
    NOT_DEFINED("DT605", Level.WARNING, "The project does not define an object that a statement uses", """
            The statement names a catalog integration, a stage or a similar object whose definition is not in the \
            input. The translation assumes that one of that name exists on the target."""),
    GRANT_WIDER("DT606", Level.WARNING, "A grant or a revocation reaches further", """
            The target's nearest form covers more objects than the original. On Singdata, `ON ALL TABLES` covers both \
            the tables that exist and those to come."""),
    GRANT_NARROWER("DT607", Level.WARNING, "A privilege is left out", """
            The target has no such privilege, so the role can do less than it could on Snowflake."""),
    LOAD_DIFFERS("DT608", Level.WARNING, "A load can give other rows", """
            The target loads the same files, but lacks an option of the original or treats it in another way. The \
            message says which rows can differ."""),
    SESSION_SETTING("DT609", Level.WARNING, "A session parameter changes values", """
            Queries are translated for Snowflake's default parameters. This statement sets one that changes results, \
            so the queries after it can give other values than they did."""),
    OTHER_COLUMNS("DT610", Level.WARNING, "A listing has other columns", """
            `SHOW`, `DESCRIBE` and the like become the target's own listing of the same objects. It is fit for a \
            person to read, and a program that reads its columns needs changing."""),
    FORM_UNCONFIRMED("DT611", Level.WARNING, "The target's manual does not show this form", """
            The manual describes what the statement does, but not how it is written for this kind of object. The \
            target may reject it. The hint names another form to try."""),
    JOB("DT612", Level.NOTE, "A task is a job, or is off", """
            No target defines tasks in SQL. A task that runs at the end of the history becomes a job in `schedule/`, with \
            all its ALTERs worked in. One that is off gets no job, and its translation stands in `sql/` as comments."""),
    JOB_OFF("DT613", Level.WARNING, "Nothing starts a task", """
            The body has a translation, but the project does not show what starts the task. If it runs on Snowflake, its \
            tables would stop filling on the target. The hint says how to give it a job."""),
    JOB_DIFFERS("DT614", Level.WARNING, "A job runs at other times than its task", """
            The job runs the same statements, but more often, at other hours, or after other outcomes. The message says \
            when. One that names Studio does not concern `schedule/crontab`."""),
    LOAD_SCRIPT("DT615", Level.WARNING, "A load is a script", """
            No one statement on Singdata can name each row's file, or pick files by both a path and a pattern. So this \
            COPY becomes a script in `schedule/` that loads the files one by one. Running `sql/` does not run it.""");

    private final Entry entry;

    NeighbourCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
