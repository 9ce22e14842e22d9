package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.DeclaredTypes;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that the profile has for a table that the project never declares. */
public final class ProfiledColumns {
    private static final Pattern NUMBER = Pattern.compile("NUMBER\\((\\d\\d?), ?(\\d\\d?)\\)");

    private ProfiledColumns() {}

    public static @Nullable Columns of(ObjectId table, Settings settings) {
        Profile profile = settings.assume().profile();
        Profile.Source source =
                profile.sources().isEmpty() ? null : profile.sources().get(table.text());
        return source == null
                ? null
                : Columns.of(source.columns().entrySet().stream()
                        .map(column -> new Field(column.getKey(), type(column.getValue(), settings)))
                        .toList());
    }

    /** The same, but null unless a target has every type, so that a table can be made of them. */
    public static @Nullable Columns ofKnownTypes(ObjectId table, Settings settings) {
        Columns columns = of(table, settings);
        return columns == null
                        || columns.fields().stream()
                                .anyMatch(field -> field.type().isUnknown())
                ? null
                : columns;
    }

    private static Type type(String name, Settings settings) {
        Matcher number = NUMBER.matcher(name);
        return DeclaredTypes.of(
                number.matches()
                        ? TypeName.of("NUMBER", Integer.valueOf(number.group(1)), Integer.valueOf(number.group(2)))
                        : TypeName.of(name),
                settings.decimalIntegers());
    }
}
