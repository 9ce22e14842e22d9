package io.dtmigrate.ast;

/** The first word of a statement. A synonym counts as its main word: DEFINE as CREATE, and WITH as SELECT. */
public enum Verb {
    ALTER,
    ATTACH,
    BEGIN,
    CALL,
    COMMENT,
    COMMIT,
    COPY,
    CREATE,
    DECLARE,
    DELETE,
    DESCRIBE,
    DROP,
    EXECUTE,
    EXPLAIN,
    GET,
    GRANT,
    INSERT,
    LIST,
    MERGE,
    PUT,
    REMOVE,
    REVOKE,
    ROLLBACK,
    SELECT,
    SET,
    SHOW,
    START,
    TRUNCATE,
    UNDROP,
    UNSET,
    UPDATE,
    USE,
    /** A template that could not be rendered, so that its statement is not known. */
    OTHER,
    /** Text that is no statement. */
    NONE;

    /** Whether it is INSERT, UPDATE, DELETE or MERGE. */
    public boolean writesRows() {
        return this == INSERT || this == UPDATE || this == DELETE || this == MERGE;
    }

    /** Whether it changes or removes rows that a table has. */
    public boolean changesRows() {
        return this == UPDATE || this == DELETE || this == MERGE;
    }
}
