package io.dtmigrate.profile;

import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a project's rows are. It is only read. What goes wrong without ending the run is told to {@code problems}. */
public interface ProjectData {
    /** The one row of a query, or why it failed. */
    record Answer(List<Long> counts, @Nullable String failure) {
        static Answer failed(String why) {
            return new Answer(List.of(), why);
        }
    }

    Optional<ZoneId> zone(Consumer<String> problems);

    /** The columns of those tables that are there. */
    Map<ObjectId, Profile.Source> columns(List<ObjectId> tables, Settings settings, Consumer<String> problems);

    /** Runs queries in Snowflake's SQL, each of which gives one row of counts. */
    List<Answer> answers(List<String> queries, Settings settings, Consumer<String> problems);
}
