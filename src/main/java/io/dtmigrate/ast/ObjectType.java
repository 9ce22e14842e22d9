package io.dtmigrate.ast;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** The types of Snowflake object that the compiler tells apart. */
public enum ObjectType {
    TABLE,
    DYNAMIC_TABLE,
    EXTERNAL_TABLE,
    EVENT_TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    COLUMN,
    SCHEMA,
    DATABASE,
    FUNCTION,
    PROCEDURE,
    STREAM,
    TASK,
    ALERT,
    STAGE,
    PIPE,
    FILE_FORMAT,
    STORAGE_INTEGRATION,
    CATALOG_INTEGRATION,
    EXTERNAL_VOLUME,
    WAREHOUSE,
    ROLE,
    DATABASE_ROLE,
    USER,
    SESSION,
    ACCOUNT,
    TAG,
    MASKING_POLICY,
    ROW_ACCESS_POLICY,
    /** Any other type, such as {@code CORTEX SEARCH SERVICE}. */
    OTHER,
    /** No type is written, as in {@code TRUNCATE t}. */
    NONE;

    private static final Map<String, ObjectType> BY_WORDS =
            Arrays.stream(values()).collect(Collectors.toMap(ObjectType::words, type -> type));

    public static ObjectType of(String words) {
        return BY_WORDS.getOrDefault(words, OTHER);
    }

    /** As SQL spells it. */
    public String words() {
        return this == NONE ? "" : name().replace('_', ' ');
    }

    /** Whether it is a table, a dynamic table or a view that SQL defines. */
    public boolean isRelation() {
        return this == TABLE || this == DYNAMIC_TABLE || this == VIEW || this == MATERIALIZED_VIEW;
    }

    /** Whether it is a policy that hides values or rows, which some targets write as a function. */
    public boolean isPolicy() {
        return this == MASKING_POLICY || this == ROW_ACCESS_POLICY;
    }
}
