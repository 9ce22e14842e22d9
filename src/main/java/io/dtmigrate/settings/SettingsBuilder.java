package io.dtmigrate.settings;

import io.dtmigrate.diag.Catalogue;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Level;
import io.dtmigrate.settings.ScheduleSettings.Mode;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Zones;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Checks the values of options and collects them, starting from the defaults. A later value beats an earlier one. */
public final class SettingsBuilder {
    private final List<String> targets;
    private final ByName<String> renames = new ByName<>();
    private final ByName<Duration> intervals = new ByName<>();
    private final ByName<Duration> refreshDurations = new ByName<>();
    final Map<String, Location> places = new LinkedHashMap<>();
    final MoveKeys move = new MoveKeys();
    private final Map<String, String> vclusters = new LinkedHashMap<>();
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> functions = new LinkedHashMap<>();
    private final List<String> excludes = new ArrayList<>();
    private final List<Acceptance> accepted = new ArrayList<>();
    private final Set<Emit> emits = EnumSet.noneOf(Emit.class);
    private final List<AssumeEntry> assume = new ArrayList<>();
    private String target;
    private String vcluster = "default";
    private Mode schedule = Mode.MIRROR;
    private @Nullable Duration unreadLag;
    private boolean unreadFollowsUpstream;
    private @Nullable String database;
    private @Nullable String schema;
    private @Nullable ZoneId timezone;
    private boolean zonedTimestamps;
    private boolean decimalIntegers;
    private @Nullable Path profileFile;
    private int recursionDepth;
    private @Nullable String aiModel;
    private @Nullable TableFormat tableFormat;
    private @Nullable Path overrides;

    /** Takes the ids of the targets, of which the first is the default. */
    public SettingsBuilder(List<String> targets) {
        this.targets = targets;
        this.target = targets.get(0);
    }

    /** Takes one value as a flag spells it, or throws {@link UnusableException} to say what is wrong with it. */
    public SettingsBuilder set(Option option, String value) {
        switch (option) {
            case TARGET -> target = oneOf(value, targets);
            case SCHEDULE -> schedule = constant(value, Mode.values(), Mode::key);
            case UNREAD_LAG -> {
                unreadFollowsUpstream = value.equalsIgnoreCase("upstream");
                unreadLag = unreadFollowsUpstream ? null : timer(value);
            }
            case DATABASE -> database = SqlNames.checked(value, 1);
            case SCHEMA -> schema = SqlNames.checked(value, 1);
            case EXCLUDE -> excludes.add(filled(value));
            case TIMEZONE -> timezone = zone(value);
            case TIMESTAMPS ->
                zonedTimestamps = oneOf(value, List.of("ntz", "zoned")).equals("zoned");
            case INTEGERS ->
                decimalIntegers = oneOf(value, List.of("bigint", "decimal")).equals("decimal");
            case RECURSION_DEPTH -> recursionDepth = depth(value);
            case AI_MODEL -> aiModel = filled(value).strip();
            case TABLE_FORMAT -> tableFormat = constant(value, TableFormat.values(), TableFormat::key);
            case ASSUME -> assume.add(AssumeEntry.parse(value));
            case PROFILE_FILE -> profileFile = path(value);
            case OVERRIDES -> overrides = path(value);
            case EMIT -> emits.add(constant(value, Emit.values(), Emit::key));
            case MOVE_STAGE, MOVE_VOLUME, MOVE_LOCATION, MOVE_TABLES -> move.set(option, filled(value));
            default -> setPair(option, value);
        }
        return this;
    }

    private void setPair(Option option, String pair) {
        int sign = SqlNames.equalsSign(pair);
        if (sign < 0 && option == Option.VCLUSTER) {
            vcluster = plainName(pair);
            return;
        }
        if (sign <= 0) {
            throw new UnusableException("a value must have the form " + option.label() + ".");
        }
        String name = filled(pair.substring(0, sign).strip());
        String value = pair.substring(sign + 1);
        switch (option) {
            case MAP -> renames.put(name, SqlNames.checked(value.strip(), 3));
            case VCLUSTER ->
                vclusters.put(
                        SqlNames.identity(SqlNames.checked(name, 1)).toUpperCase(Locale.ROOT),
                        plainName(value.strip()));
            case VAR -> variables.put(name, value);
            case INTERVALS -> intervals.put(name, timer(value));
            case REFRESH_DURATIONS -> refreshDurations.put(name, duration(value));
            case MOVE_WATERMARKS -> move.addWatermark(name, value.strip());
            case FUNCTIONS -> mapFunction("", name, value);
            default -> throw new IllegalArgumentException(option + " takes no pairs");
        }
    }

    void accept(Map<String, String> fields, Location place) {
        String code = fields.getOrDefault("code", "");
        Code.Entry entry =
                Catalogue.find(code).orElseThrow(() -> new UnusableException("there is no diagnostic '" + code + "'."));
        if (entry.level() == Level.NOTE) {
            throw new UnusableException(entry.id() + " is a note, and only warnings and errors can be accepted.");
        }
        String object = fields.get("object");
        if (object != null) {
            SqlNames.checked(object.replace('*', '_'), 3);
        }
        accepted.add(new Acceptance(
                entry.id(), object, fields.get("kind"), fields.get("file"), fields.getOrDefault("reason", ""), place));
    }

    /** Takes {@code NAME=SQL} for one target alone. */
    void mapFunction(String ofTarget, String name, String sql) {
        functions
                .computeIfAbsent(ofTarget.isEmpty() ? "" : oneOf(ofTarget, targets), key -> new LinkedHashMap<>())
                .put(SqlNames.checked(name, 3).toUpperCase(Locale.ROOT), filled(sql.strip()));
    }

    /** The file that an option names, if one does. */
    Optional<Path> profileFile() {
        return Optional.ofNullable(profileFile);
    }

    public Settings build() {
        return build(Profile.NONE);
    }

    Settings build(Profile profile) {
        return build(new AssumeSettings(List.copyOf(assume), profile, false));
    }

    /** With these assumptions in place of those that were set. A zone that was set beats the profile's. */
    Settings build(AssumeSettings assumed) {
        if (overrides != null && !Files.isDirectory(overrides)) {
            throw new UnusableException("overrides: there is no folder " + overrides + ".");
        }
        ScheduleSettings timers = new ScheduleSettings(
                schedule,
                unreadLag,
                unreadFollowsUpstream,
                frozen(intervals.values),
                frozen(refreshDurations.values),
                frozen(places));
        return new Settings(
                target,
                frozen(renames.values),
                vcluster,
                frozen(vclusters),
                timers,
                database,
                schema,
                frozen(variables),
                List.copyOf(excludes),
                timezone == null ? assumed.profile().timezone() : timezone,
                zonedTimestamps,
                decimalIntegers,
                recursionDepth,
                aiModel,
                tableFormat,
                assumed,
                overrides,
                Set.copyOf(emits),
                move.build(),
                List.copyOf(accepted),
                Settings.mappings(functions, target, name -> true),
                target,
                frozen(functions));
    }

    /** Keeps the order, which {@code Map.copyOf} shuffles from run to run. */
    private static <V> Map<String, V> frozen(Map<String, V> map) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }

    private static String oneOf(String value, List<String> known) {
        String word = value.toLowerCase(Locale.ROOT);
        if (!known.contains(word)) {
            throw new UnusableException("unknown value '" + value + "'. " + Spelling.suggest(value, known));
        }
        return word;
    }

    private static <T> T constant(String value, T[] all, Function<T, String> key) {
        List<String> keys = Stream.of(all).map(key).toList();
        return all[keys.indexOf(oneOf(value, keys))];
    }

    private static String filled(String value) {
        if (value.isBlank()) {
            throw new UnusableException("the value is empty.");
        }
        return value;
    }

    private static String plainName(String value) {
        if (!value.matches("[A-Za-z_]\\w*")) {
            throw new UnusableException(
                    "'" + value + "' is not a cluster's name. Use letters, digits and underscores.");
        }
        return value;
    }

    private static Duration duration(String value) {
        return Durations.parse(value)
                .orElseThrow(() -> new UnusableException(
                        "'" + value + "' is not a duration. Write a whole number and a unit, as in '5 minutes'."));
    }

    private static Duration timer(String value) {
        Duration duration = duration(value);
        if (duration.toMinutes() < 1) {
            throw new UnusableException("'" + value + "' is too short. The least is 1 minute.");
        }
        return duration;
    }

    private static int depth(String value) {
        int depth = NumberUtils.toInt(value.strip());
        if (depth < 1 || depth > Settings.MOST_RECURSION_DEPTH) {
            throw new UnusableException(
                    "'" + value + "' is not a whole number from 1 to " + Settings.MOST_RECURSION_DEPTH + ".");
        }
        return depth;
    }

    private static ZoneId zone(String value) {
        try {
            return ZoneId.of(value);
        } catch (DateTimeException e) {
            return Zones.id(value)
                    .map(ZoneId::of)
                    .orElseThrow(() -> new UnusableException(
                            "unknown zone '" + value + "'. Use a name such as America/Los_Angeles or UTC.", e));
        }
    }

    static Path path(String value) {
        try {
            return Path.of(filled(value));
        } catch (InvalidPathException e) {
            throw new UnusableException("'" + value + "' is not a path.", e);
        }
    }

    /** Values by Snowflake name, in which a later spelling of a name replaces an earlier one. */
    private static final class ByName<V> {
        private final Map<String, String> spellings = new LinkedHashMap<>();
        private final Map<String, V> values = new LinkedHashMap<>();

        void put(String name, V value) {
            String earlier = spellings.put(SqlNames.identity(SqlNames.checked(name, 3)), name);
            values.remove(earlier);
            values.put(name, value);
        }
    }
}
