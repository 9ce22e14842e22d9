package io.dtmigrate.diag;

/** DT4xx: statements, objects and their options. */
public enum StatementCode implements Code {
    NO_EQUIVALENT("DT401", Level.ERROR, "A statement has no translation", """
            The target has no statement with the same effect. The original stands in the output as comments, and the \
            hint says what to do instead."""),
    NOT_NEEDED("DT402", Level.NOTE, "A statement is not needed on the target", """
            It sets up something that the target does not have or need, such as a warehouse or the current role. The \
            original stands in the output as comments."""),
    OPTION_DROPPED("DT403", Level.NOTE, "An option is left out", """
            The target has no such option. It affects only cost, storage or bookkeeping, so rows and access are the \
            same."""),
    OPTION_LOST("DT404", Level.WARNING, "An option is lost", """
            The target has no such option, or dtmigrate does not know it. The message says what can differ."""),
    POLICY_LOST("DT405", Level.WARNING, "A masking or access policy is lost", """
            The policy limits what readers see, and the translation has none. The hint says why. So the object is held back from \
            `deploy.sql`. Protect it on the target in another way, then accept this warning for the object under \
            `accept` in `dtmigrate.yml`. An `ALTER` that builds its table's name as it runs holds no table back."""),
    KEY_DROPPED("DT406", Level.NOTE, "A key constraint is left out", """
            Snowflake does not enforce keys, so a table can hold duplicates. Targets enforce a key or let their \
            optimizer trust it, which would fail a load or change a result."""),
    CLEAN_UP("DT407", Level.NOTE, "A DROP or SUSPEND is clean-up", """
            Nothing later in the project undoes it, so it is taken for a tear-down script. It is translated in \
            `sql/`, and ignored by `deploy.sql` and `rehearse`. In a versioned migration it takes effect."""),
    FULL_REFRESH("DT408", Level.NOTE, "A table may refresh in full", """
            The rows are the same, but each refresh costs more. On Singdata, `EXPLAIN REFRESH DYNAMIC TABLE` tells \
            whether a table refreshes incrementally."""),
    REFRESH_RISK("DT409", Level.WARNING, "A table may not refresh correctly", """
            Singdata refreshes a table by the changes in its sources. Its manual does not promise right results for \
            a query over a view or an outside table, or for one whose rows depend on the clock or on chance. For the \
            clock, a job in `schedule/` forces full refreshes. `--schedule external` runs every refresh from those jobs, \
            which settles the warning."""),
    ICEBERG_PRIVATE("DT410", Level.WARNING, "An Iceberg table becomes the target's own table", """
            Its rows are the same, but its files are no longer at the same place or in the same catalog. Engines \
            that read those files lose them."""),
    EFFECT_DIFFERS("DT411", Level.WARNING, "A statement's effect differs", """
            The translation is the nearest statement that the target has. The message says how its effect differs."""),
    REMARK("DT412", Level.NOTE, "How a statement was translated", """
            The target reaches the same rows in another way. The message says how."""),
    NOT_VALID("DT413", Level.ERROR, "A translation failed validation", """
            The target's strict grammar refused the translated statement, so it is not in the output. Please report \
            it with the statement."""),
    ACCEPTED("DT414", Level.NOTE, "A warning or an error was accepted", """
            `accept` in `dtmigrate.yml` accepts it. A warning then does not make the statement `review`, or hold it back. An \
            error counts as done by hand: the statement stays `manual`, and what reads its object is deployed."""),
    ZONED_TIMESTAMPS("DT415", Level.WARNING, "Timestamps have a zone", """
            Under `--timestamps zoned`, Snowflake's timestamps without a zone become instants. They show the same \
            wall clock only while every writer and reader uses one zone, with no daylight saving."""),
    OVERRIDDEN("DT416", Level.NOTE, "An object is written by hand", """
            A file under `--overrides` stands in for its translation. The file's `-- source:` line records which \
            Snowflake definition it was written for."""),
    OVERRIDE_STALE("DT417", Level.WARNING, "An override no longer fits the project", """
            The Snowflake definition has changed since the override was written, or the project has no object of the \
            file's name. Bring the file up to date, and give it the new `-- source:` line."""),
    SUPERSEDED("DT418", Level.NOTE, "Later history undoes a statement", """
            Its object is dropped or replaced before the end, and nothing that lasts was made from it. So `deploy.sql` does \
            not need it, and what would be an error or a warning is a note. It matters only if you run the `sql/` folder."""),
    SAME_WORK("DT419", Level.NOTE, "A statement belongs to an object that is done by hand", """
            The object's CREATE is `manual`, or an override stands in for it. That is one item of work, so the statements \
            that change the object are notes. Give the hand-made object the state that they leave."""),
    UNUSED_SETTING("DT420", Level.WARNING, "An entry under accept matches nothing", """
            No diagnostic has its code at its object, kind and file. Mend the entry, or remove it if the cause is gone."""),
    OVERRIDE_INVALID("DT421", Level.ERROR, "An override does not create its object", """
            It must have a CREATE with the object's name on the target, and no `<<TODO` left from a draft. Otherwise the \
            object's readers would be deployed over nothing."""),
    NOT_INCREMENTAL("DT422", Level.WARNING, "A table that must refresh incrementally will not", """
            Its source says `REFRESH_MODE = INCREMENTAL`, and the target will compute it in full. The rows are the same, \
            but a refresh can take longer than the table's interval. The message names the cause."""),
    POLICY_TRANSLATED("DT423", Level.WARNING, "A policy becomes a mask or a row filter", """
            The policy is now a function on the table's column or rows. Snowflake asks which role a session has chosen, \
            and the target asks which roles a user holds. Read the table as a user of each kind before you open it to all."""),
    READS_PROTECTED("DT424", Level.WARNING, "Rows are copied from a table with a mask or a row filter", """
            The copy has no policy of its own, as on Snowflake. It holds what the user who fills it may see, and shows \
            that to all of its readers. Give that user the same roles as on Snowflake.""");

    private final Entry entry;

    StatementCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
