package io.dtmigrate.diag;

/** DT45x: assumptions about the data, and its profile. */
public enum AssumptionCode implements Code {
    UNCHECKED("DT450", Level.WARNING, "No query can check an assumption here", """
            The expression has its plain form, which is right only for data that keeps the assumption. No query in \
            `checks.sql` can find the rows that break it, as when the expression mixes the columns of a subquery and of \
            the query around it. `status --checks` fails for it. Compute the operand in a CTE, or give the table its \
            exact forms with `--assume TABLE=none`."""),
    PROFILE_STALE("DT451", Level.NOTE, "A table has changed since its profile", """
            The profile's counts are those of another query, so the table gets exact forms, but for what `--assume` \
            states. Run `dtmigrate profile` again."""),
    CONTRADICTED("DT452", Level.WARNING, "The profile found data that breaks an assumption", """
            `--assume` wins over the profile, so the table has plain forms, and they can give other values for the rows \
            that the profile counted. Take the assumption back for this table, or mend the data and profile again."""),
    COLUMNS_INFERRED("DT453", Level.WARNING, "A source's types are inferred from a text file", """
            `dtmigrate profile --data` took them from the values of a CSV or JSON file. The real table can have other \
            types, such as `VARCHAR` for what looks like a date, and the translation depends on them. Add the table's \
            `CREATE TABLE`, or profile on the account or on Parquet files."""),
    NO_SUCH_TABLE("DT454", Level.WARNING, "An assumption names no table", """
            The name before the equals sign of `--assume` fits no table or view that the project has at its end, so the \
            entry has no effect.""");

    private final Entry entry;

    AssumptionCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
