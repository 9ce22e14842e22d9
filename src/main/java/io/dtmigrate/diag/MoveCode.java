package io.dtmigrate.diag;

/** DT430 to DT434: the scripts of {@code --emit move}. */
public enum MoveCode implements Code {
    NO_BUCKET("DT430", Level.WARNING, "The scripts that move the rows have no bucket", """
            Snowflake writes the files through a stage, and the target reads them through a volume or at a location. \
            Until `dtmigrate.yml` names these, the scripts use `dtmigrate_move` for each."""),
    TYPES_UNKNOWN("DT431", Level.WARNING, "Rows are moved without their types", """
            Each column is converted by its type on the way. Where the project does not give the type, the column is \
            unloaded as it is: a `VARIANT` arrives as text, a timestamp can lose what is finer than a millisecond, \
            and Snowflake refuses a zoned one. Add the table's `CREATE TABLE` to the input; `extract` fetches it."""),
    NOT_MOVED("DT432", Level.WARNING, "A table's rows are not moved", """
            The pipeline needs the table, and `move/` leaves it out. Settle the cause that the message names, or copy \
            its rows yourself."""),
    MOVE_DIFFERS("DT433", Level.WARNING, "A moved table needs attention", """
            The rows are moved, and the message says what is left: a numbering that starts again, a stream that \
            shows the load as new rows, or a table that cannot be read as of the same instant as the others."""),
    MOVE_SETTING("DT434", Level.ERROR, "A key for moving rows does not fit the project", """
            An entry under `move-tables` or `move-watermarks` names no table, or no column that can serve as a \
            watermark: an exact number, a date or a timestamp. The scripts are written without that entry.""");

    private final Entry entry;

    MoveCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
