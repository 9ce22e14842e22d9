package io.dtmigrate.settings;

import io.dtmigrate.source.UnusableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options given on the command line or to the API, which beat {@code dtmigrate.yml}. Immutable. */
public final class Flags {
    private final List<String> targets;
    private final List<Map.Entry<Option, String>> values;
    private final @Nullable Path config;

    /** No flag. Takes the ids of the targets, of which the first is the default. */
    public static Flags none(List<String> targets) {
        return new Flags(targets, List.of(), null);
    }

    private Flags(List<String> targets, List<Map.Entry<Option, String>> values, @Nullable Path config) {
        this.targets = targets;
        this.values = values;
        this.config = config;
    }

    /** A copy with one more value. A value that cannot be used throws {@link UnusableException} at once. */
    public Flags with(Option option, String value) {
        try {
            new SettingsBuilder(targets).set(option, value);
        } catch (UnusableException e) {
            throw new UnusableException(option.key() + ": " + e.getMessage(), e);
        }
        List<Map.Entry<Option, String>> more = new ArrayList<>(values);
        more.add(Map.entry(option, value));
        return new Flags(targets, more, config);
    }

    /** A copy that reads this file in place of the first input folder's {@code dtmigrate.yml}. */
    public Flags withConfig(Path file) {
        return new Flags(targets, values, file);
    }

    /** What the file, the flags and the data's profile say together. */
    public Settings settingsFor(List<Path> inputs) {
        SettingsBuilder settings = collect(inputs);
        Optional<Path> profile =
                settings.profileFile().or(() -> usualProfile(inputs).filter(Files::exists));
        return settings.build(profile.isEmpty() ? Profile.NONE : ProfileFile.read(profile.get()));
    }

    /** The same, with these in place of the user's assumptions and of the stored profile. */
    public Settings settingsFor(List<Path> inputs, AssumeSettings assumed) {
        return collect(inputs).build(assumed);
    }

    /** Where the profile is, or would be. */
    public Optional<Path> profileFile(List<Path> inputs) {
        return collect(inputs).profileFile().or(() -> usualProfile(inputs));
    }

    private static Optional<Path> usualProfile(List<Path> inputs) {
        return inputs.stream().filter(Files::isDirectory).findFirst().map(folder -> folder.resolve(ProfileFile.NAME));
    }

    private SettingsBuilder collect(List<Path> inputs) {
        SettingsBuilder settings = new SettingsBuilder(targets);
        Optional.ofNullable(config)
                .or(() -> ConfigFile.find(inputs))
                .ifPresent(file -> ConfigFile.read(file, settings));
        values.forEach(value -> settings.set(value.getKey(), value.getValue()));
        return settings;
    }
}
