package io.dtmigrate.settings;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.UnusableException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and spells {@code dtmigrate-profile.json}. */
public final class ProfileFile {
    public static final String NAME = "dtmigrate-profile.json";

    private final Path path;

    private ProfileFile(Path path) {
        this.path = path;
    }

    /** Throws {@link UnusableException} for a file that is missing or damaged. */
    public static Profile read(Path path) {
        return new ProfileFile(path).read();
    }

    /** The same profile always gives the same text, with a line for each fact. */
    public static String text(Profile profile) {
        ZoneId zone = profile.timezone();
        return object(List.of(
                        "\"format\": 1",
                        "\"timezone\": " + (zone == null ? "null" : quoted(zone.getId())),
                        "\"sample\": " + (profile.sample() == 0 ? "null" : profile.sample()),
                        "\"sources\": " + byName(new TreeMap<>(profile.sources()), ProfileFile::text),
                        "\"tables\": " + byName(new TreeMap<>(profile.tables()), ProfileFile::text)))
                + "\n";
    }

    private static String text(Profile.Source source) {
        return object(List.of(
                "\"inferred\": " + source.inferred(), "\"columns\": " + byName(source.columns(), ProfileFile::quoted)));
    }

    private static String text(Profile.Table table) {
        List<String> fields = new ArrayList<>(List.of("\"sql\": " + quoted(table.sql())));
        new TreeMap<>(table.results())
                .forEach((assumption, result) -> fields.add(quoted(assumption.key()) + ": {\"tested\": "
                        + result.tested() + ", \"breaking\": " + result.breaking() + ", \"expressions\": "
                        + result.expressions().stream()
                                .sorted()
                                .map(ProfileFile::quoted)
                                .collect(Collectors.joining(", ", "[", "]}"))));
        return object(fields);
    }

    private static <T> String byName(Map<String, T> values, Function<T, String> text) {
        return object(values.entrySet().stream()
                .map(entry -> quoted(entry.getKey()) + ": " + text.apply(entry.getValue()))
                .toList());
    }

    private static String object(List<String> fields) {
        return fields.isEmpty() ? "{}" : "{\n  " + String.join(",\n", fields).replace("\n", "\n  ") + "\n}";
    }

    private static String quoted(String text) {
        return '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private Profile read() {
        JsonNode root = parse();
        if (root.path("format").asInt() > 1) {
            throw new UnusableException(
                    path + ": this version of dtmigrate reads format 1 only. A later format needs a later version.");
        } else if (root.path("format").asInt() != 1) {
            throw damaged(": it has no format");
        }
        return new Profile(
                zone(root.path("timezone")),
                root.hasNonNull("sample") ? count(root, "sample") : 0,
                entries(root, "sources", this::source),
                entries(root, "tables", this::table));
    }

    private JsonNode parse() {
        try {
            return new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(FileText.read(path).text());
        } catch (JacksonException e) {
            throw damaged((e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr())
                    + ": this is not valid JSON, as after a merge conflict");
        } catch (IOException e) {
            throw new UnusableException(path + " cannot be read: " + IoErrors.reason(e), e);
        }
    }

    private @Nullable ZoneId zone(JsonNode name) {
        try {
            return name.isMissingNode() || name.isNull() ? null : ZoneId.of(name.asText());
        } catch (DateTimeException e) {
            throw damaged(": its timezone is unknown");
        }
    }

    private Profile.Source source(JsonNode source) {
        return new Profile.Source(
                entries(source, "columns", JsonNode::asText),
                source.path("inferred").asBoolean());
    }

    /** An assumption that this version does not know is passed over. */
    private Profile.Table table(JsonNode table) {
        Map<Assumption, Profile.Result> results = new EnumMap<>(Assumption.class);
        for (Assumption assumption : Assumption.values()) {
            JsonNode result = table.get(assumption.key());
            if (result != null) {
                Set<String> expressions = result.path("expressions")
                        .valueStream()
                        .map(JsonNode::asText)
                        .collect(Collectors.toSet());
                results.put(
                        assumption,
                        new Profile.Result(count(result, "tested"), count(result, "breaking"), expressions));
            }
        }
        return new Profile.Table(table.path("sql").asText(), results);
    }

    private <T> Map<String, T> entries(JsonNode holder, String field, Function<JsonNode, T> value) {
        if (!holder.path(field).isObject()) {
            throw damaged(": \"" + field + "\" must be an object");
        }
        Map<String, T> entries = new LinkedHashMap<>();
        holder.path(field).forEachEntry((name, entry) -> entries.put(name, value.apply(entry)));
        return entries;
    }

    private long count(JsonNode holder, String field) {
        JsonNode number = holder.path(field);
        if (!number.isIntegralNumber() || number.asLong() < 0) {
            throw damaged(": \"" + field + "\" must be a count");
        }
        return number.asLong();
    }

    private UnusableException damaged(String what) {
        return new UnusableException(path + what + ". Run dtmigrate profile again, or remove the file.");
    }
}
