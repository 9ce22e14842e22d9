package io.dtmigrate.diag;

/** DT5xx: SQL that Singdata's manual does not allow, or that Singdata reads as something else. */
public enum ValidationCode implements Code {
    SYNTAX("DT501", Level.ERROR, "Not Singdata syntax", """
            The statement has no form in Singdata's manual. The check is a strict grammar written from that manual, \
            not Singdata's own parser, so it also refuses forms that the manual leaves out. It stops at a statement's \
            first syntax error and goes on after the next `;`."""),
    MISREAD("DT502", Level.ERROR, "Singdata reads this text as something else", """
            The text can run on Singdata, with another meaning. `"a"` is a string, not a name. `'it''s'` is two \
            strings joined, so the quote is lost. A backslash before most characters is dropped. A function body in \
            quotes is a constant."""),
    UNKNOWN_FUNCTION("DT503", Level.ERROR, "A function is not in Singdata's manual", """
            A call without a schema must name a function that has a page in Singdata's manual. Singdata finds a \
            user's function only by its schema, as in `util.clean(x)`, and such calls are not checked."""),
    BAD_CALL("DT504", Level.ERROR, "A call does not fit its Singdata function", """
            The function exists, but not with this number of arguments, this date unit or this clause. For example, \
            `LAG` takes no `IGNORE NULLS`, and one aggregate cannot have both `DISTINCT` and `ORDER BY`."""),
    UNKNOWN_TYPE("DT505", Level.ERROR, "A type is not a Singdata type", """
            Singdata's manual does not show a type of this name or size. Snowflake's `NUMBER`, `VARIANT`, `DATETIME` \
            and `TIME` are among those."""),
    NOT_ALLOWED("DT506", Level.ERROR, "Singdata does not allow this combination", """
            Each part is Singdata syntax, but its manual rules them out together or in this place. Examples are \
            `OR REPLACE` with `IF NOT EXISTS`, a subquery in a join condition, and a refresh interval under a minute."""),
    TOO_DEEP("DT507", Level.ERROR, "A statement is nested too deeply to check", """
            Parentheses, calls or subqueries are nested thousands of levels deep. Split the statement into views."""),
    UNCONFIRMED("DT508", Level.WARNING, "An override has SQL that the target's manual does not show", """
            The override is deployed as you wrote it. Our grammar covers the manual, not all that the engine takes, \
            and the rest of that statement was not checked. Try it on the target, and then accept this warning.""");

    private final Entry entry;

    ValidationCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
