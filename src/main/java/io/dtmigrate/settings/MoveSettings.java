package io.dtmigrate.settings;

import io.dtmigrate.source.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys for {@code --emit move}. The stage, the volume and the location are three ways to one folder in a bucket.
 *
 * @param stage on Snowflake, as SQL spells it
 * @param volume on Singdata
 * @param location a URL or a path, for the other targets, with no slash at the end
 * @param tables empty for those that the pipeline needs
 */
public record MoveSettings(
        @Nullable String stage,
        @Nullable String volume,
        @Nullable String location,
        List<Choice> tables,
        List<Watermark> watermarks) {

    /**
     * Tables, as {@code --select} names them.
     *
     * @param place in {@code dtmigrate.yml}; null for an option given through the API
     */
    public record Choice(String selector, @Nullable Location place) {}

    /**
     * A column whose values grow as rows arrive.
     *
     * @param column as Snowflake stores its name
     */
    public record Watermark(Choice tables, String column) {}
}
