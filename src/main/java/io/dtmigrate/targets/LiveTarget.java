package io.dtmigrate.targets;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How {@code deploy} reads and changes one engine's objects. Column names and comments are given as SQL spells them. */
public interface LiveTarget extends LiveDialect {
    /** Runs a query on the target. Every value is text, and NULL is the empty text. */
    interface Lookup {
        List<List<String>> rows(String sql) throws Refusal;
    }

    /** A table or a view. Nothing means that it surely does not exist: any doubt is a refusal. */
    Optional<StoredObject> describe(QualifiedName name, Lookup target) throws Refusal;

    /** A function, with its overloads. */
    Optional<StoredObject> describeFunction(QualifiedName name, Lookup target) throws Refusal;

    /**
     * Adds a column that is NULL in the rows that exist.
     *
     * @param place {@code FIRST} or {@code AFTER a}; empty for the end
     */
    default List<String> addColumn(QualifiedName table, String column, String type, String place) {
        return List.of(("ALTER TABLE " + table + " ADD COLUMN " + column + " " + type + " " + place).strip());
    }

    /** Changes a column's type to a wider one. */
    default List<String> widen(QualifiedName table, String column, String type) {
        return List.of("ALTER TABLE " + table + " ALTER COLUMN " + column + " TYPE " + type);
    }

    /** Renames a table within its schema. */
    default String rename(QualifiedName table, QualifiedName to) {
        return "ALTER TABLE " + table + " RENAME TO " + quote(to.fromEnd(0));
    }

    /** Sets the comment of a column, or with no column that of the table. */
    String comment(QualifiedName table, @Nullable String column, String comment);

    /**
     * Statements that redefine a table and keep its rows, to be run {@link #asOneChange}. An engine that has them uses
     * them for every new column that is more than a name and a type at the end.
     *
     * @param replace the table's {@code CREATE OR REPLACE TABLE}
     * @param columns those whose values are kept, with commas
     */
    default List<String> redefine(QualifiedName table, String replace, String columns) {
        return List.of();
    }

    /** One text that runs all these statements about a table, or none of them. Nothing if the engine cannot. */
    default Optional<String> asOneChange(List<String> statements) {
        return Optional.empty();
    }

    /** Replaces a plain table's rows with a query's. Without such a statement, the table is created again. */
    Optional<String> overwrite(QualifiedName table, String query);

    /** Whether every table takes {@code CREATE OR REPLACE TABLE}. */
    default boolean replacesTables() {
        return true;
    }

    /** Whether the target has an object that refreshes itself. If not, a dynamic table is stored as a plain one. */
    default boolean hasDynamicTables() {
        return true;
    }

    /** Whether such an object has its rows as soon as it is created or replaced. */
    default boolean fillsAtCreation() {
        return true;
    }

    /** Whether setting this table property can delete rows. */
    default boolean deletesRows(String property) {
        return false;
    }

    /** Nothing if the engine cannot be asked. */
    default Optional<RefreshProbe> refreshProbe(QualifiedName dynamicTable) {
        return Optional.empty();
    }
}
