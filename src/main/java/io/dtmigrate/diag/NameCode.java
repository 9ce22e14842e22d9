package io.dtmigrate.diag;

/** DT120 to DT199: names, and the graph that they form. */
public enum NameCode implements Code {
    CYCLE("DT120", Level.ERROR, "Objects read each other in a cycle", """
            None of them can be created first. The message shows the cycle. It often comes from a name that resolves \
            to another schema than its author meant: check the `USE` statements before it, or pass `--schema`."""),
    COLLISION("DT121", Level.ERROR, "Two objects would get one name", """
            Targets ignore letter case in names and allow fewer characters, and most have no place for the database. \
            Two objects are never merged. Give one of them another name with `--map`."""),
    SHARED_SCHEMA("DT122", Level.WARNING, "Several databases have a schema of one name", """
            The database part of a name is dropped, so each of these schemas becomes `database_schema`. A name \
            chosen this way changes when the project gains or loses a database. Pin the names with the `--map` lines \
            in the hint."""),
    SAMPLE_DATA("DT123", Level.WARNING, "The target's sample data is not Snowflake's", """
            Singdata's TPC-H sample is at scale 100, a hundred times TPCH_SF1, so counts and sums differ and a \
            refresh costs more. Use `--map` to read a copy of your own."""),
    RENAMED("DT124", Level.NOTE, "An object was renamed", """
            The target allows only ASCII letters, digits and `_` in the names of schemas and tables. Other letters \
            and digits became their Unicode codes, and any other character `_`. Choose another name with `--map`."""),
    BLOCKED("DT125", Level.WARNING, "A statement waits for another object", """
            It is translated, but something that it needs is `manual`, `unreadable` or itself blocked. It stands in \
            `deploy.sql` as comments until that is settled, in the source or with `--overrides`."""),
    PLACEHOLDER("DT126", Level.WARNING, "A placeholder has no value", """
            It stays as written, so the statement cannot run yet. A lag is never guessed, so a table whose lag is a \
            placeholder has no timer. Pass the value with `--var NAME=VALUE`."""),
    PLACEHOLDER_UNUSED("DT127", Level.NOTE, "A placeholder stands in a part that the target does not need", """
            It is in a database's or a warehouse's name, which the translation leaves out. So it needs no value."""),
    SNOWFLAKE_METADATA("DT128", Level.ERROR, "A query reads Snowflake's own metadata", """
            The `SNOWFLAKE` database and `INFORMATION_SCHEMA` describe a Snowflake account. The target describes \
            itself in other views, with other columns."""),
    SOURCE_GONE("DT129", Level.WARNING, "An object reads what the history drops or renames", """
            On Snowflake it fails at its next refresh or read, so it is held back from `deploy.sql`. Drop it or mend it in \
            the source. If the table is made again outside the project, accept this warning for the reader.""");

    private final Entry entry;

    NameCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
