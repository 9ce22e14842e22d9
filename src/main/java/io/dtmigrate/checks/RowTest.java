package io.dtmigrate.checks;

/** A condition in Snowflake's SQL, which is true for each of these rows that breaks an assumption. */
public record RowTest(RowSet rows, String condition) {}
