package io.dtmigrate.rehearse;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.LiveDialect;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An embedded DuckDB that downloads nothing, and reads no file outside the folders that it is given. */
final class Sandbox implements AutoCloseable {
    static final LiveDialect DIALECT = Targets.find("duckdb").orElseThrow().live;

    private static final String ROOM_WITHOUT_DATA = "2GB";

    private final Connection connection;

    /**
     * The database is in memory unless it is to be kept, since a file makes every statement wait for the disk.
     *
     * @param file in a folder of scratch files
     */
    Sandbox(Path file, boolean kept, @Nullable Path data, Settings settings) {
        String zone = settings.timezone() == null ? "UTC" : settings.timezone().getId();
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        properties.setProperty("allow_community_extensions", "false");
        properties.setProperty(
                "extension_directory", file.resolveSibling("extensions").toString());
        properties.setProperty("temp_directory", file.resolveSibling("spill").toString());
        if (data == null) {
            // Only a script that generates rows can need more, and it could take all that the machine has.
            properties.setProperty("memory_limit", ROOM_WITHOUT_DATA);
            properties.setProperty("temp_directory", "");
        }
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:" + (kept ? file : ""), properties);
            execute("SET TimeZone = " + string(zone));
            execute(Stream.of(file.getParent(), data)
                    .filter(Objects::nonNull)
                    .map(folder -> string(folder.toString()))
                    .collect(Collectors.joining(", ", "SET allowed_directories = [", "]")));
            execute("SET enable_external_access = false");
            execute("SET lock_configuration = true");
        } catch (SQLException e) {
            throw new UnusableException("DuckDB cannot be started: " + reason(e), e);
        }
    }

    static String string(String text) {
        return DIALECT.literal(text);
    }

    static String name(List<String> parts) {
        return parts.stream().map(DIALECT::quote).collect(Collectors.joining("."));
    }

    /** The engine's first line, since the rest quotes translated SQL that the user has not seen. */
    static String reason(SQLException failure) {
        List<String> lines = String.valueOf(failure.getMessage()).lines().toList();
        return lines.stream()
                .filter(line -> line.startsWith("Error: "))
                .map(line -> line.substring("Error: ".length()))
                .findFirst()
                .orElse(lines.isEmpty() ? "" : lines.get(0));
    }

    void execute(String script) throws SQLException {
        execute(script, Duration.ZERO);
    }

    /** Stops a statement that runs longer, unless the limit is zero. */
    void execute(String script, Duration limit) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout((int) limit.toSeconds());
            statement.execute(script);
        }
    }

    void execute(String sql, String parameter) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, parameter);
            statement.execute();
        }
    }

    /** The rows of a query, one at a time. The caller closes them. */
    ResultSet open(String sql) throws SQLException {
        Statement statement = connection.createStatement();
        statement.closeOnCompletion();
        return statement.executeQuery(sql);
    }

    long count(List<String> table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT COUNT(*) FROM " + name(table))) {
            rows.next();
            return rows.getLong(1);
        }
    }

    /** The rows of a query, with each value as text. */
    List<List<@Nullable String>> texts(String sql) throws SQLException {
        return query(sql).rows().stream()
                .map(row -> row.stream()
                        .map(value -> value == null ? null : value.toString())
                        .toList())
                .toList();
    }

    RehearsalResult.Result query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                columns.add(rows.getMetaData().getColumnLabel(i));
            }
            List<List<@Nullable Object>> values = new ArrayList<>();
            while (rows.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int i = 1; i <= columns.size(); i++) {
                    Object value = rows.getObject(i);
                    row.add(plain(value instanceof Timestamp ? rows.getObject(i, LocalDateTime.class) : value));
                }
                values.add(row);
            }
            return new RehearsalResult.Result(columns, values);
        }
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return value;
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        } else if (value instanceof OffsetDateTime time) {
            return DateTimeFormatter.ISO_INSTANT.format(time);
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof Blob bytes) {
            return HexFormat.of().withUpperCase().formatHex(bytes.getBytes(1, (int) bytes.length()));
        } else if (value instanceof Array array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : (Object[]) array.getArray()) {
                elements.add(plain(element));
            }
            return elements;
        }
        return value.toString();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
