package io.dtmigrate.api;

/**
 * How the target will refresh a dynamic table, going by its manual.
 *
 * @param reason a clause such as "it reads the view SHOP.MART.OPEN_ORDERS"
 */
public record Refresh(Mode mode, String reason) {
    /** {@code INCREMENTAL} says that the engine can. It may still choose a full refresh when that is cheaper. */
    public enum Mode {
        INCREMENTAL,
        FULL,
        UNKNOWN
    }
}
