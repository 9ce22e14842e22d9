package io.dtmigrate.project.model;

import java.util.StringJoiner;

/** The identity of a Snowflake object. A part that is not known is empty, and so is the object of a schema's name. */
public record Name(String database, String schema, String object) {
    public Name schemaName() {
        return new Name(database, schema, "");
    }

    /** Whether it is in the SNOWFLAKE database or in an information schema. */
    public boolean isMetadata() {
        return database.equals("SNOWFLAKE") || schema.equals("INFORMATION_SCHEMA");
    }

    public boolean isTpchSample() {
        return database.equals("SNOWFLAKE_SAMPLE_DATA") && schema.startsWith("TPCH_");
    }

    /** The known parts, with dots. */
    public String text() {
        StringJoiner text = new StringJoiner(".");
        for (String part : new String[] {database, schema, object}) {
            if (!part.isEmpty()) {
                text.add(part);
            }
        }
        return text.toString();
    }
}
