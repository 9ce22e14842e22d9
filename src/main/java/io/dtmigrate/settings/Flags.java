package io.dtmigrate.settings;

import io.dtmigrate.source.UnusableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options given on the command line or to the API, which beat {@code dtmigrate.yml}. Immutable. */
public final class Flags {
    public static final Flags NONE = new Flags(List.of(), null);

    private final List<Map.Entry<Option, String>> values;
    private final @Nullable Path config;

    private Flags(List<Map.Entry<Option, String>> values, @Nullable Path config) {
        this.values = values;
        this.config = config;
    }

    /** These and one more value. One that cannot be used throws {@link UnusableException} at once. */
    public Flags with(Option option, String value) {
        try {
            new SettingsBuilder().set(option, value);
        } catch (UnusableException e) {
            throw new UnusableException(option.key() + ": " + e.getMessage(), e);
        }
        List<Map.Entry<Option, String>> more = new ArrayList<>(values);
        more.add(Map.entry(option, value));
        return new Flags(more, config);
    }

    /** These, with a file to read in place of the first input folder's. */
    public Flags withConfig(Path file) {
        return new Flags(values, file);
    }

    /** What the file and the flags say together. */
    public Settings settingsFor(List<Path> inputs) {
        SettingsBuilder settings = new SettingsBuilder();
        Optional.ofNullable(config)
                .or(() -> ConfigFile.find(inputs))
                .ifPresent(file -> ConfigFile.read(file, settings));
        values.forEach(value -> settings.set(value.getKey(), value.getValue()));
        return settings.build();
    }
}
