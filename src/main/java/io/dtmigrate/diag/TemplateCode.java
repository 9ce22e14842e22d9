package io.dtmigrate.diag;

/** DT020 to DT049: templates, and the settings of dbt, DCM and migration tools. */
public enum TemplateCode implements Code {
    UNRENDERED("DT020", Level.ERROR, "A template cannot be rendered", """
            The file is a Jinja template, and the SQL that it stands for is not known: it decides by a variable with \
            no value, asks the database, calls a package that is not installed, has a fault, or passes a limit. The \
            whole file is `manual`, and the rest of the project is translated. Give the variable with `--var`. For \
            dbt, run `dbt deps` to install packages, or `dbt compile` to write `target/manifest.json`."""),
    BAD_SETTINGS("DT021", Level.ERROR, "A project's settings file cannot be read", """
            A file such as `dbt_project.yml`, a dbt properties file or `schemachange-config.yml` is not valid. The \
            project was translated without it, so names, lags and variables that it sets are missing. The message \
            shows no text of the file, because such files hold passwords."""),
    PROJECT_KIND("DT022", Level.NOTE, "A folder was read as a dbt or DCM project", """
            The note names the target or configuration whose values were used. Choose another with \
            `--var target.name=NAME`."""),
    TARGET_UNKNOWN("DT023", Level.WARNING, "The project's target is not known", """
            Names and even queries of a dbt or DCM project can differ by environment, and the project does not say \
            which one is meant. The message says what was done instead. Choose with `--var target.name=NAME`. For \
            dbt without a `profiles.yml`, also give `--database` and `--schema`."""),
    EXPRESSION_KEPT("DT024", Level.WARNING, "A Jinja expression stays as written", """
            An expression in double braces could not be worked out, so it stays in the SQL as a placeholder. The \
            file's plain variables were still filled in."""),
    LEFT_OUT("DT025", Level.NOTE, "A file is not part of what its tool deploys", """
            A disabled dbt model, a Flyway undo script, or a migration that a later baseline replaces builds nothing \
            on a new database, so it is not translated."""),
    SAME_VERSION("DT026", Level.WARNING, "Two migrations have the same version", """
            schemachange and Flyway both refuse this. The two were replayed in path order, which may not be the order \
            in which they ran. Renumber one, or leave one out with `--exclude`."""),
    CLIENT_COMMAND("DT027", Level.NOTE, "A SnowSQL command became a comment", """
            Lines such as `!set`, `!define` and `!source` speak to the SnowSQL client and are not SQL. `!define` gives \
            its variable a value. `!source` is not followed: each file of the input is translated once, in path order."""),
    UNKNOWN_REFERENCE("DT030", Level.WARNING, "A dbt ref or source is not in the project", """
            The project has no model, seed or source of this name; it may come from a package or another project. The \
            name that dbt would give it by default was used, and that table must exist on the target. Check the name, \
            and correct it with `--map`."""),
    FROM_MANIFEST("DT031", Level.WARNING, "A dbt model's SQL was taken from the manifest", """
            The model could not be rendered, so the SQL that `dbt compile` stored in `target/manifest.json` was used. \
            The model's file is unchanged since then, but macros, variables and the results of its queries may not \
            be. Run `dbt compile` again if in doubt."""),
    FIRST_RUN_ONLY("DT032", Level.WARNING, "An incremental dbt model is translated as its first run", """
            The translation builds the whole table once, as `dbt run --full-refresh` does. Nothing adds rows to it \
            afterwards. Make the model a dynamic table, or schedule its load on the target."""),
    CONFIG_NOT_CARRIED("DT033", Level.WARNING, "A dbt setting is not carried over", """
            The setting changes what dbt builds on Snowflake, and the translated statement lacks it. The message says \
            what can differ."""),
    NO_PROJECT_FILE("DT034", Level.WARNING, "dbt models were found without their project", """
            These files call `config`, `ref` or `source`, but the input holds no `dbt_project.yml` above them. They \
            were read as dbt models, without the folder settings and variables of that file. Give the project's own \
            folder as the input."""),
    MACROS_UNREADABLE("DT035", Level.WARNING, "A file of macros cannot be read", """
            A Jinja tag in it is not closed, so its macros are missing. Templates that call them are `manual`, and a \
            macro that would have changed dbt's naming does not apply."""),
    MODEL_IS_SCRIPT("DT036", Level.WARNING, "A dbt model is not a query", """
            The file lies among the models but starts with a statement such as `CREATE`, which dbt cannot build. Its \
            Jinja was rendered and its statements were translated as written. dbt's name and settings for the model do \
            not apply."""),
    UNION_NOT_CAST("DT037", Level.WARNING, "A column of union_relations is not cast", """
            `dbt_utils.union_relations` casts each column to the type that it has in the first relation. That type is \
            not known, so the translation leaves the cast out. The values differ only if a later relation has another \
            type, as when decimals are rounded to the first one's integers. Declare the sources before the project."""),
    OTHER_ADAPTER("DT038", Level.WARNING, "A dbt project's profile is not for Snowflake", """
            No target of the profile has `type: snowflake`. If the models are written for another engine, or are \
            translated already, their translation can mean something else. If the profile only serves for tests, pass \
            `--var target.type=snowflake`.""");

    private final Entry entry;

    TemplateCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
