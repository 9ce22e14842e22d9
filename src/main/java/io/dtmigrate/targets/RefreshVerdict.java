package io.dtmigrate.targets;

/**
 * Whether the target can refresh a query by the changes in its sources, going by its manual.
 *
 * @param reason a clause such as "it calls GROUP_CONCAT, which ..."
 */
public record RefreshVerdict(Outlook outlook, String reason) {
    public static final RefreshVerdict INCREMENTAL =
            new RefreshVerdict(Outlook.INCREMENTAL, "the manual lists all that the query uses as incremental");

    /** From the best to the worst. */
    public enum Outlook {
        INCREMENTAL,
        UNKNOWN,
        FULL,
        /** Only a full refresh gives the right rows, so our scripts demand one. */
        FORCED_FULL
    }

    public static RefreshVerdict full(String reason) {
        return new RefreshVerdict(Outlook.FULL, reason);
    }

    public static RefreshVerdict unknown(String reason) {
        return new RefreshVerdict(Outlook.UNKNOWN, reason);
    }

    /** The worse of the two, and this one if they are level. */
    public RefreshVerdict or(RefreshVerdict other) {
        return other.outlook.compareTo(outlook) > 0 ? other : this;
    }

    public boolean isFull() {
        return outlook == Outlook.FULL || isForced();
    }

    public boolean isForced() {
        return outlook == Outlook.FORCED_FULL;
    }
}
