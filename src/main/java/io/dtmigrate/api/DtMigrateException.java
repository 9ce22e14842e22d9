package io.dtmigrate.api;

/** An option or an input cannot be used, so nothing was done. The message is written for the user. */
public final class DtMigrateException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DtMigrateException(String message) {
        super(message);
    }

    DtMigrateException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
