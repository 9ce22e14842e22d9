package io.dtmigrate.api;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.settings.Flags;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.Spelling;
import io.dtmigrate.source.UnusableException;
import java.nio.file.Path;

/** How to translate. Immutable. What is set here beats {@code dtmigrate.yml}, as a flag does. */
public final class Options {
    final Flags flags;

    private Options(Flags flags) {
        this.flags = flags;
    }

    /** No option set, which leaves each to {@code dtmigrate.yml} and then to its default. */
    public static Options defaults() {
        return builder().build();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Collects options. A value that cannot be used throws {@link DtMigrateException} at once. */
    public static final class Builder {
        private Flags flags = Flags.none(Targets.IDS);

        private Builder() {}

        /**
         * Sets any option as the command line spells it: {@code set("schedule", "preserve-lag")}. An option that takes
         * many values collects them; for any other, the last one counts.
         */
        public Builder set(String name, String value) {
            Option option = Option.named(name)
                    .orElseThrow(() -> new DtMigrateException(
                            "unknown option '" + name + "'. " + Spelling.suggest(name, Option.keys())));
            try {
                flags = flags.with(option, value);
            } catch (UnusableException e) {
                throw new DtMigrateException(e);
            }
            return this;
        }

        /** The engine to translate for, such as {@code singdata}. */
        public Builder target(String engine) {
            return set(Option.TARGET.key(), engine);
        }

        /** Renames a database, a schema or a table. */
        public Builder map(String from, String to) {
            return set(Option.MAP.key(), from + "=" + to);
        }

        /** Gives a template or session variable its value. */
        public Builder variable(String name, String value) {
            return set(Option.VAR.key(), name + "=" + value);
        }

        /** The file to read in place of the first input folder's {@code dtmigrate.yml}. */
        public Builder config(Path file) {
            flags = flags.withConfig(file);
            return this;
        }

        public Options build() {
            return new Options(flags);
        }
    }
}
