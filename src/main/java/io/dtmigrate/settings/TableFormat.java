package io.dtmigrate.settings;

import java.util.Locale;

/** The values of {@code --table-format}: how Spark stores the project's tables. */
public enum TableFormat {
    PARQUET,
    ICEBERG;

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
