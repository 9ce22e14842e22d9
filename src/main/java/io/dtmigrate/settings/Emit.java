package io.dtmigrate.settings;

import java.util.Locale;

/** What {@code --emit} adds to the output folder. Each kind has a folder of its own name. */
public enum Emit {
    MOVE,
    DBT,
    AIRFLOW;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
