package io.dtmigrate.jdbc.compare;

import io.dtmigrate.compiler.ConditionColumns;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.source.UnusableException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A value of {@code --where}: {@code [TABLE=]CONDITION}.
 *
 * @param table the last parts of a Snowflake name; without it, any table that has the columns
 * @param sql in Snowflake's SQL
 * @param names the columns that it reads
 */
public record RowCondition(Optional<DottedName> table, String sql, Set<String> names) {
    private static final String NAME = "(?:\"[^\"]*+\"|[\\w$.])++";
    private static final Pattern FOR_TABLE = Pattern.compile("(?s)(" + NAME + ")=(.+)");

    /** In {@code orders=id < 5} the first word is a table, if the pipeline has one. In {@code status='new'} it is a column. */
    public static RowCondition parse(String text, List<Table> tables) {
        try {
            Matcher form = FOR_TABLE.matcher(text.strip());
            if (form.matches()) {
                DottedName table = DottedName.parse(form.group(1));
                boolean exists = tables.stream().anyMatch(each -> each.isNamed(table));
                if (!exists && table.parts().size() > 1) {
                    throw new UnusableException("the pipeline has no table " + table);
                }
                Set<String> names = exists ? ConditionColumns.of(form.group(2)) : Set.of();
                if (!names.isEmpty()) {
                    return new RowCondition(Optional.of(table), form.group(2).strip(), names);
                }
            }
            Set<String> names = ConditionColumns.of(text);
            if (names.isEmpty()) {
                throw new UnusableException("it names no column");
            }
            return new RowCondition(Optional.empty(), text.strip(), names);
        } catch (UnusableException e) {
            throw new UnusableException("--where " + text + ": " + e.getMessage(), e);
        }
    }

    /** One that names its table applies even without the columns, so that Snowflake says which is missing. */
    boolean appliesTo(Table candidate, List<Database.Column> columns) {
        return table.map(candidate::isNamed)
                .orElseGet(() ->
                        columns.stream().map(Database.Column::name).toList().containsAll(names));
    }
}
