package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.source.UnusableException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Columns that the user names, as {@code [TABLE=]COLUMN[,COLUMN...]}.
 *
 * @param table the last parts of a Snowflake name; without it, any table that has the columns
 */
public record ColumnChoice(Optional<DottedName> table, List<String> columns) {
    private static final Pattern FORM = Pattern.compile("(?:((?:\"[^\"]*+\"|[^=\"])++)=)?(.+)");
    private static final Pattern ITEM = Pattern.compile("(?:\"[^\"]*+\"|[^,\"])++");

    /** Reads a value of a flag. A table that it names must be one of these. */
    public static ColumnChoice parse(String flag, String text, List<Table> tables) {
        Matcher form = FORM.matcher(text);
        List<String> columns = !form.matches()
                ? List.of()
                : ITEM.matcher(form.group(2))
                        .results()
                        .map(MatchResult::group)
                        .map(column -> DottedName.parse(column.strip()).last())
                        .toList();
        if (columns.isEmpty()) {
            throw new UnusableException(flag + ": a value must have the form [TABLE=]COLUMN[,COLUMN...]");
        }
        ColumnChoice choice =
                new ColumnChoice(Optional.ofNullable(form.group(1)).map(DottedName::parse), columns);
        if (choice.table.isPresent() && tables.stream().noneMatch(choice::isFor)) {
            throw new UnusableException(flag + ": the pipeline has no table " + choice.table.get());
        }
        return choice;
    }

    boolean isFor(Table candidate) {
        return table.map(candidate::isNamed).orElse(true);
    }
}
