package io.dtmigrate.report;

import java.util.Locale;

/** Wording that the reports share. */
public final class Words {
    private Words() {}

    /** A status or a severity as users see it. */
    public static String of(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
