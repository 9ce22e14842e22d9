package io.dtmigrate.profile;

import io.dtmigrate.checks.SnowflakeText;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.extract.Extraction;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.targets.Refusal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The rows of a Snowflake account. */
public record AccountData(Database snowflake) implements ProjectData {
    @Override
    public Optional<ZoneId> zone(Consumer<String> problems) {
        Optional<ZoneId> zone;
        try {
            zone = Extraction.timezone(snowflake).map(ZoneId::of);
        } catch (DateTimeException e) {
            zone = Optional.empty();
        }
        if (zone.isEmpty()) {
            problems.accept("the account's zone cannot be read. Translate with --timezone.");
        }
        return zone;
    }

    @Override
    public Map<ObjectId, Profile.Source> columns(List<ObjectId> tables, Settings settings, Consumer<String> problems) {
        Map<ObjectId, Profile.Source> found = new LinkedHashMap<>();
        for (ObjectId table : tables) {
            try {
                Map<String, String> columns = new LinkedHashMap<>();
                snowflake
                        .columns(SnowflakeText.name(table.knownParts()))
                        .forEach(column -> columns.put(column.name(), type(column)));
                found.put(table, new Profile.Source(columns, false));
            } catch (Refusal e) {
                problems.accept("the columns of " + table.text() + " cannot be read: " + e.getMessage());
            }
        }
        return found;
    }

    @Override
    public List<Answer> answers(List<String> queries, Settings settings, Consumer<String> problems) {
        return queries.stream().map(this::answer).toList();
    }

    private Answer answer(String query) {
        try {
            return new Answer(
                    snowflake.rows(query).get(0).stream().map(Long::valueOf).toList(), null);
        } catch (Refusal e) {
            return Answer.failed(String.valueOf(e.getMessage()));
        }
    }

    /** From the driver's name of a type to that of a CREATE TABLE. */
    private static String type(Database.Column column) {
        String name = column.type().toUpperCase(Locale.ROOT);
        return switch (name) {
            case "NUMBER" -> "NUMBER(" + column.precision() + "," + column.scale() + ")";
            case "DOUBLE" -> "FLOAT";
            case "TIMESTAMPNTZ", "TIMESTAMPLTZ", "TIMESTAMPTZ" -> name.replace("TIMESTAMP", "TIMESTAMP_");
            default -> name;
        };
    }
}
