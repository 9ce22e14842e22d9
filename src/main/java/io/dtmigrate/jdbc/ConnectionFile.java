package io.dtmigrate.jdbc;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.UnusableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a connection from where Snowflake's own tools keep it. */
final class ConnectionFile {
    private static final String CONNECTIONS = "connections.toml";
    private static final Set<PosixFilePermission> SHARED =
            Set.of(PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE);

    private ConnectionFile() {}

    /** Its settings, after {@code SNOWFLAKE_CONNECTIONS_NAME_KEY} variables have overridden them. */
    static Map<String, String> read(String name, LoginSources sources) {
        Path folder = folder(sources);
        Path file = Stream.of(CONNECTIONS, "config.toml")
                .map(folder::resolve)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new UnusableException("there is no connections.toml or config.toml in " + folder
                        + ". Set SNOWFLAKE_HOME to its" + " folder, or use --source-url."));
        JsonNode all = file.endsWith(CONNECTIONS) ? parse(file) : parse(file).path("connections");
        if (!all.path(name).isObject()) {
            List<String> known =
                    all.properties().stream().map(Map.Entry::getKey).toList();
            throw new UnusableException(file + " has no connection '" + name + "'. It has: "
                    + (known.isEmpty() ? "none" : String.join(", ", known)) + ".");
        }
        Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.path(name).properties().forEach(setting -> settings.put(setting.getKey(), text(setting.getValue())));
        settings.values().removeIf(String::isEmpty);
        String prefix = prefix(name);
        // SNOWFLAKE_CONNECTIONS_PROD_EU_USER belongs to prod_eu, if that exists, and not to prod.
        List<String> longer = all.properties().stream()
                .map(other -> prefix(other.getKey()))
                .filter(other -> other.length() > prefix.length())
                .toList();
        sources.variables().forEach((variable, value) -> {
            if (variable.startsWith(prefix) && longer.stream().noneMatch(variable::startsWith)) {
                settings.put(variable.substring(prefix.length()).toLowerCase(Locale.ROOT), value);
            }
        });
        return settings;
    }

    /** The driver takes a list, such as the roles to impersonate, with commas. */
    private static String text(JsonNode value) {
        return value.isArray()
                ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
                : value.asText();
    }

    private static String prefix(String connection) {
        return "SNOWFLAKE_CONNECTIONS_" + connection.toUpperCase(Locale.ROOT) + "_";
    }

    private static Path folder(LoginSources sources) {
        Path home = sources.home();
        Path xdg = sources.variable("XDG_CONFIG_HOME").map(Path::of).orElse(home.resolve(".config"));
        return sources.variable("SNOWFLAKE_HOME")
                .map(Path::of)
                .or(() -> Stream.of(
                                home.resolve(".snowflake"),
                                xdg.resolve("snowflake"),
                                home.resolve("Library/Application Support/snowflake"),
                                home.resolve("AppData/Local/snowflake"))
                        .filter(Files::isDirectory)
                        .findFirst())
                .orElse(home.resolve(".snowflake"));
    }

    private static JsonNode parse(Path file) {
        try {
            PosixFileAttributeView access = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (access != null && !Collections.disjoint(access.readAttributes().permissions(), SHARED)) {
                throw new UnusableException(
                        "others can write " + file + ", and so send your login elsewhere. Run chmod 600 on it.");
            }
            return new TomlMapper().readTree(FileText.read(file).text());
        } catch (JacksonException e) {
            // The parser's message is left out: it quotes the file, which may hold a password.
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new UnusableException(file + line + ": this is not valid TOML");
        } catch (IOException e) {
            throw new UnusableException(file + " cannot be read: " + IoErrors.reason(e), e);
        }
    }
}
