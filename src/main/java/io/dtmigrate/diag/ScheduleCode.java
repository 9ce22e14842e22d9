package io.dtmigrate.diag;

/** DT2xx, DT460 and DT461: lags, intervals and staleness. */
public enum ScheduleCode implements Code {
    STALER_THAN_LAG("DT201", Level.NOTE, "Tables can be staler than their lag", """
            Snowflake measures a lag from the base tables. On the target each table, or each script, runs on its own \
            timer, so intervals add up along a path: 5, 5 and 10 minutes can leave the last table 20 minutes behind. \
            `--schedule preserve-lag` chooses intervals that keep every lag. `dtmigrate plan` shows the paths, and \
            what each mode costs."""),
    UNREAD_DOWNSTREAM("DT202", Level.WARNING, "Nothing schedules a DOWNSTREAM table", """
            `TARGET_LAG = DOWNSTREAM` refreshes a table when a dynamic table that reads it is due. With no such \
            reader, Snowflake never refreshes it by itself, so the translation has no timer either. If a task or a \
            person refreshes it today, keep doing that. Otherwise pass `--unread-lag '1 hour'`, or \
            `--unread-lag upstream` for the interval of its slowest input."""),
    PACE_UNKNOWN("DT203", Level.WARNING, "A DOWNSTREAM table waits for an unknown lag", """
            The table takes its pace from a reader whose lag is a placeholder. No interval is guessed, so the table \
            has no timer. Give the placeholder a value with `--var NAME=VALUE`."""),
    UNDER_A_MINUTE("DT204", Level.WARNING, "A lag is shorter than a minute", """
            Snowflake rejects a lag under 60 seconds, and the shortest interval is one minute. The table can be \
            staler than the definition asks. Write `'1 minute'` to accept that."""),
    ROUNDED_DOWN("DT205", Level.NOTE, "An interval was rounded down", """
            Intervals are whole minutes, and under `--schedule external` a period is one that cron repeats evenly. \
            The table refreshes more often than it was asked to, which costs more and changes no values."""),
    SHORTER_THAN_UPSTREAM("DT206", Level.WARNING, "A lag is shorter than one upstream", """
            Snowflake rejects a table whose lag is shorter than that of a dynamic table it depends on, so this \
            script may not be what runs there. `--schedule preserve-lag` speeds up the upstream table to keep the \
            shorter lag. The other modes do not, and the table is no fresher than what it reads."""),
    LAG_NOT_KEPT("DT207", Level.WARNING, "Timers cannot keep a lag", """
            Each table on a path adds at least one minute, or its pinned interval, and its stated refresh duration. \
            Here that sum passes the lag. The tables on the path got their shortest intervals, and the message \
            gives the resulting figure. Lengthen the lag, lift a pin, or use `--schedule external`, where the \
            tables of one period refresh in one ordered run."""),
    SLOW_REFRESH("DT208", Level.WARNING, "A refresh outlasts its interval", """
            By the durations in `dtmigrate.yml`, a refresh is still running when the next is due. Timed refreshes \
            then queue, and a script misses runs. Pin a longer interval, or use a larger cluster. Singdata advises \
            an interval of 1.5 to 2 times the refresh duration."""),
    SHORT_RETENTION("DT209", Level.WARNING, "A source's retention is shorter than its reader's interval", """
            An incremental refresh needs the version of each source that the previous refresh read. This source \
            drops that version first. Raise its retention above the reader's interval, or shorten the interval."""),
    ACROSS_BOUNDARY("DT210", Level.NOTE, "Rows from across a refresh boundary can be older than the lag", """
            `DYNAMIC_TABLE_REFRESH_BOUNDARY` ends a pipeline: the reader's lag does not bind the tables behind it, \
            on Snowflake or in the translation. The worst staleness still counts them, and so passes the lag."""),
    NO_SUCH_TABLE("DT211", Level.WARNING, "A schedule setting names no dynamic table", """
            `dtmigrate.yml` pins an interval, or states a refresh duration, for a name that matches no dynamic \
            table, so the setting has no effect. Write the Snowflake name in one to three parts, with double \
            quotes around a part that is not in upper case there."""),
    NOT_IN_AIRFLOW("DT460", Level.WARNING, "No Airflow DAG refreshes a table", """
            `--emit airflow` writes DAGs for the jobs of an outside scheduler. On Singdata and Databricks, tables have \
            such jobs only with `--schedule external`. On Spark, an override is a definition of the pipeline, which \
            Airflow's operators cannot refresh by itself."""),
    AIRFLOW_BESIDE_TIMERS("DT461", Level.NOTE, "The Airflow DAGs leave refreshes to the tables' timers", """
            Without `--schedule external`, the DAGs hold only the translated tasks and the forced refreshes of tables \
            that read the clock.""");

    private final Entry entry;

    ScheduleCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
