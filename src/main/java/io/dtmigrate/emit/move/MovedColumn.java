package io.dtmigrate.emit.move;

import io.dtmigrate.analysis.Type;

/**
 * A column on its way through a file. All but booleans and floats travel as text, since Snowflake's own Parquet types
 * cut timestamps to milliseconds, refuse zoned ones, and are not the same in every file.
 *
 * @param key its name on Snowflake
 * @param field its name in the files
 */
record MovedColumn(String key, String field, Type type) {
    /** Snowflake's expression for what the files hold of a value. */
    String unloaded(String value) {
        return switch (type.kind()) {
            case INTEGER, NUMBER -> "TO_VARCHAR(" + value + ")";
            case FLOAT -> "CAST(" + value + " AS DOUBLE)";
            case BINARY -> "HEX_ENCODE(" + value + ")";
            case DATE -> "TO_VARCHAR(" + value + ", 'YYYY-MM-DD')";
            // A target with no TIME type compares text, in which a fraction has no zeros at its end.
            case TIME -> "RTRIM(RTRIM(TO_VARCHAR(" + value + ", 'HH24:MI:SS.FF6'), '0'), '.')";
            case NTZ -> "TO_VARCHAR(" + value + ", 'YYYY-MM-DD HH24:MI:SS.FF6')";
            case LTZ, TZ ->
                "TO_VARCHAR(CONVERT_TIMEZONE('UTC', " + value + "), 'YYYY-MM-DD\"T\"HH24:MI:SS.FF6') || 'Z'";
            // TO_JSON takes no structured array or object.
            case VARIANT, OBJECT, ARRAY, MAP, STRUCT -> "TO_JSON(CAST(" + value + " AS VARIANT))";
            case VECTOR -> "TO_JSON(CAST(" + value + " AS ARRAY))";
            case TEXT, BOOLEAN, NULL, UNKNOWN, INTERVAL -> value;
        };
    }

    /** Snowflake's expression for a watermark's value, from the text that {@link #unloaded} gave. */
    String readBack(String text) {
        return switch (type.kind()) {
            case DATE -> "TO_DATE(" + text + ", 'YYYY-MM-DD')";
            case NTZ -> "TO_TIMESTAMP_NTZ(" + text + ", 'YYYY-MM-DD HH24:MI:SS.FF6')";
            case LTZ, TZ ->
                "TO_TIMESTAMP_TZ(REPLACE(" + text + ", 'Z', '+00:00'), 'YYYY-MM-DD\"T\"HH24:MI:SS.FF6TZH:TZM')";
            default -> "CAST(" + text + " AS NUMBER(38, " + type.scale() + "))";
        };
    }

    boolean canBeWatermark() {
        return type.isExact() || type.isTimestamp() || type.is(Type.Kind.DATE);
    }

    /** Whether its values are known to arrive whole. */
    boolean survives() {
        return (type.element() != null || type.isStructured())
                ? fitsJson(type)
                : !type.isUnknown() && !type.is(Type.Kind.INTERVAL);
    }

    /** JSON has no exact form for the timestamps or bytes inside an array or a map. */
    private static boolean fitsJson(Type part) {
        if (part.element() != null) {
            return fitsJson(part.element());
        }
        return part.isStructured()
                ? part.members().stream().allMatch(member -> fitsJson(member.type()))
                : part.isNumeric() || part.isJson() || part.is(Type.Kind.TEXT) || part.is(Type.Kind.BOOLEAN);
    }
}
