package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectName;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The identity of a Snowflake object. A part that is not known is empty, and so is the object of a schema's name. */
public record ObjectId(String database, String schema, String object) {
    // A record's own comparison goes through method handles, which are slow to start and to run.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectId name
                && object.equals(name.object)
                && schema.equals(name.schema)
                && database.equals(name.database);
    }

    @Override
    public int hashCode() {
        return (database.hashCode() * 31 + schema.hashCode()) * 31 + object.hashCode();
    }

    public ObjectId schemaName() {
        return new ObjectId(database, schema, "");
    }

    /** The names of its schema and of its database. */
    List<ObjectId> containers() {
        return List.of(schemaName(), new ObjectId(database, "", ""));
    }

    public boolean isWhole() {
        return !database.isEmpty() && !schema.isEmpty();
    }

    /** Whether it is in the SNOWFLAKE database or in an information schema. */
    public boolean isMetadata() {
        return database.equals("SNOWFLAKE") || schema.equals("INFORMATION_SCHEMA");
    }

    public boolean isTpchSample() {
        return database.equals("SNOWFLAKE_SAMPLE_DATA") && schema.startsWith("TPCH_");
    }

    /** Whether a name of one to three parts fits it. */
    public boolean endsWith(@Nullable ObjectName written) {
        return written != null && ("." + text()).endsWith("." + written.key());
    }

    public List<String> knownParts() {
        return Stream.of(database, schema, object)
                .filter(part -> !part.isEmpty())
                .toList();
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
