package io.dtmigrate.diag;

/** DT440 to DT449: the project that {@code --emit dbt} writes. */
public enum DbtCode implements Code {
    DISABLED("DT440", Level.WARNING, "A model is disabled in the dbt project", """
            The model has no translation, or would not be safe to build. It stays in `dbt/` with `enabled=false`, under \
            a comment with the reason. dbt refuses a project in which a model reads a disabled one, so its readers are \
            translated and disabled too. Mend the model there and enable them again, or mend the input and translate again."""),
    JINJA_RENDERED("DT441", Level.WARNING, "Jinja was replaced by the SQL that it gives", """
            No form of this Jinja gives the translation every time that it runs. A loop's passes or a macro's calls may \
            need different SQL, or it asks the adapter, which answers otherwise on the target. The SQL that it gives \
            with the project's settings stands in its place, with its `ref` and `source` calls. A later change to the \
            macro, or to a variable that it read, does not reach this model."""),
    SQL_LEFT("DT442", Level.WARNING, "The dbt project still holds Snowflake's SQL", """
            SQL is translated where a model, a snapshot, a singular test, an analysis or a hook runs it. The rest is \
            copied as it is: other macros, generic tests, SQL in settings, and installed packages. A branch that could \
            not be translated starts with `dtmigrate_untranslated()`, which stops dbt if that branch is ever taken."""),
    HOOK_LEFT_OUT("DT443", Level.WARNING, "A hook is left out of the dbt project", """
            The hook cannot be rendered, has no translation, or needs different SQL for different models. It stays as \
            a Jinja comment, which dbt does not run. If it changes rows, its models are disabled."""),
    SETTINGS_CHANGED("DT444", Level.NOTE, "How the dbt project was written", """
            The note says what differs from the input or from `deploy.sql`: settings that only Snowflake's adapter \
            reads, views that became ephemeral, or objects that dbt does not build."""),
    NAMES_MOVED("DT445", Level.WARNING, "The dbt project names its objects otherwise", """
            The project must give the names of `deploy.sql`, which differ from Snowflake's: the target has no databases, \
            two schemas would merge, or `--map` renames them. The message says what was changed, or what dbt cannot express. \
            If environments were told apart by database, give each its own workspace or file in the profile."""),
    NO_ADAPTER("DT446", Level.WARNING, "No dbt project is written for this target", """
            dbt has no materialization that keeps a table up to date on Spark. Use the Spark Declarative Pipeline in \
            the output folder."""),
    ADDS_ROWS_OTHERWISE(
            "DT447", Level.WARNING, "The target's adapter adds rows to an incremental model otherwise", """
            An incremental model's later runs are statements that dbt's adapter writes, and the target's adapter writes \
            other ones than Snowflake's. The message says which rows then differ. The first run is the same.""");

    private final Entry entry;

    DbtCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
