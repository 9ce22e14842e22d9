package io.dtmigrate.checks;

/** Says why no query can find the rows that break an assumption. */
public final class NoCheckException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NoCheckException(String why) {
        super(why, null, false, false);
    }
}
