package io.dtmigrate.input.dbt;

import io.dtmigrate.input.KnownColumns;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;

/**
 * A column from {@code adapter.get_columns_in_relation}, as dbt-snowflake gives it.
 *
 * @param hint what would settle its type
 */
record DbtColumn(KnownColumns.Described column, String hint) implements TemplateObject {
    boolean hasType() {
        return !column.type().isEmpty();
    }

    boolean isText() {
        return type().equals("VARCHAR");
    }

    DbtColumn ofAnyLength() {
        return new DbtColumn(
                new KnownColumns.Described(
                        column.name(), column.type(), KnownColumns.LONGEST_TEXT, 0, column.collation()),
                hint);
    }

    String dataType() {
        if (isText()) {
            String collation = column.collation().isEmpty() ? "" : " COLLATE " + SqlText.literal(column.collation());
            return "character varying(" + column.precision() + ")" + collation;
        }
        return isExact() ? "NUMBER(" + column.precision() + "," + column.scale() + ")" : type();
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "name", "column" -> column.name();
            case "quoted" -> SqlText.quotedName(column.name());
            case "dtype" -> type();
            case "data_type" -> dataType();
            case "char_size" -> isText() ? (Object) column.precision() : None.NONE;
            case "numeric_precision" -> isExact() ? (Object) column.precision() : None.NONE;
            case "numeric_scale" -> isExact() ? (Object) column.scale() : None.NONE;
            default -> method(name);
        };
    }

    private Callable method(String name) {
        return call -> switch (name) {
            case "is_string" -> isText();
            case "is_numeric" -> isExact();
            case "is_float" -> type().equals("FLOAT");
            case "is_number" -> isExact() || type().equals("FLOAT");
            // On Snowflake, every integer is a NUMBER.
            case "is_integer" -> false;
            case "string_size" -> attribute("char_size");
            default -> throw new TemplateFault("the attribute " + name + " of a column is not supported");
        };
    }

    private boolean isExact() {
        return type().equals("NUMBER");
    }

    private String type() {
        if (!hasType()) {
            throw new TemplateFault(
                    "it asks for the type of the column " + column.name() + ", which is not known", hint);
        }
        return column.type();
    }
}
