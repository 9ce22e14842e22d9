package io.dtmigrate.jdbc;

import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.Refusal;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A connection that reconnects when it breaks. A statement that the database rejects is a {@link Refusal}; a connection
 * that stays lost is an {@link UnusableException}. Neither keeps the driver's exception, which may hold a secret.
 */
public final class Database implements AutoCloseable {
    /** Reads the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** A column of a table, with its type as the driver names it. */
    public record Column(String name, String type, int precision, int scale) {
        private static final Pattern DECIMAL = Pattern.compile("(?i)DECIMAL\\((\\d+), ?(\\d+)\\)");

        /** From a type as SQL spells it. */
        static Column of(String name, String type) {
            Matcher decimal = DECIMAL.matcher(type);
            return decimal.matches()
                    ? new Column(
                            name, "DECIMAL", Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)))
                    : new Column(name, type, 0, 0);
        }

        /** {@code price DECIMAL(10,2)}. Drivers make up a precision for other types, so only a decimal shows one. */
        public String declaration() {
            String size = type.equalsIgnoreCase("DECIMAL") ? "(" + precision + "," + scale + ")" : "";
            return name.toLowerCase(Locale.ROOT) + " " + type + size;
        }
    }

    private interface Work<T> {
        T on(Statement statement) throws SQLException;
    }

    private static final int ATTEMPTS = 3;
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final LiveDialect dialect;
    private final Driver driver;
    private final Login login;
    private final boolean readOnly;
    private final List<String> settings = new ArrayList<>();
    private @Nullable Connection connection;

    /** Connects at once. */
    Database(LiveDialect dialect, Driver driver, Login login, boolean readOnly) {
        this.dialect = dialect;
        this.driver = driver;
        this.login = login;
        this.readOnly = readOnly;
        try {
            connection();
        } catch (SQLException | RuntimeException e) {
            throw new UnusableException("cannot connect to " + label() + ": " + reason(e));
        }
    }

    public LiveDialect dialect() {
        return dialect;
    }

    /** Runs a {@code SELECT}, a {@code SHOW}, a {@code DESCRIBE} or an {@code EXPLAIN}. */
    public <T> List<T> query(String sql, RowReader<T> reader) throws Refusal {
        return reading(sql, results -> {
            List<T> rows = new ArrayList<>();
            while (results.next()) {
                rows.add(reader.read(results));
            }
            return rows;
        });
    }

    /** The same, with every value as text. */
    public List<List<@Nullable String>> rowsWithNulls(String sql) throws Refusal {
        return query(sql, row -> {
            List<@Nullable String> values = new ArrayList<>();
            int count = row.getMetaData().getColumnCount();
            for (int at = 1; at <= count; at++) {
                values.add(row.getString(at));
            }
            return values;
        });
    }

    /** The same, with NULL as the empty text. */
    public List<List<String>> rows(String sql) throws Refusal {
        return rowsWithNulls(sql).stream()
                .map(row ->
                        row.stream().map(value -> Objects.toString(value, "")).toList())
                .toList();
    }

    /** The columns of a table, a view or a subquery. */
    public List<Column> columns(String table) throws Refusal {
        if (dialect.describesQueries()) {
            return query("DESCRIBE QUERY SELECT * FROM " + table, row -> Column.of(row.getString(1), row.getString(2)));
        }
        return reading("SELECT * FROM " + table + " LIMIT 0", results -> {
            ResultSetMetaData described = results.getMetaData();
            List<Column> columns = new ArrayList<>();
            for (int at = 1; at <= described.getColumnCount(); at++) {
                columns.add(new Column(
                        described.getColumnLabel(at),
                        described.getColumnTypeName(at),
                        described.getPrecision(at),
                        described.getScale(at)));
            }
            return columns;
        });
    }

    /**
     * Runs a statement that changes something.
     *
     * @param repeatable whether it may be sent again when the connection breaks, although it may have run
     */
    public void execute(String sql, boolean repeatable) throws Refusal {
        requireWritable();
        attempt(statement -> statement.execute(sql), repeatable ? ATTEMPTS : 1);
    }

    /** Runs statements from {@code BEGIN} to {@code COMMIT}, once, and rolls them back if one fails. */
    public void executeTransaction(String sql) throws Refusal {
        requireWritable();
        attempt(
                statement -> {
                    try {
                        return statement.execute(sql);
                    } catch (SQLException e) {
                        rollBack();
                        throw e;
                    }
                },
                1);
    }

    /** Runs a {@code SET}, now and on every later connection. */
    public void configure(String sql) throws Refusal {
        attempt(statement -> statement.execute(sql), ATTEMPTS);
        settings.remove(sql);
        settings.add(sql);
    }

    @Override
    public void close() {
        Connection closing = connection;
        connection = null;
        try {
            if (closing != null) {
                closing.close();
            }
        } catch (SQLException | RuntimeException e) {
            // Every statement that succeeded was committed as it ran, so nothing is lost.
        }
    }

    private void requireWritable() {
        if (readOnly) {
            throw new IllegalStateException(label() + " is only read");
        }
    }

    private void rollBack() {
        try (Statement statement = connection().createStatement()) {
            statement.execute("ROLLBACK");
        } catch (SQLException e) {
            // The transaction never began, or the connection is lost, which ends it too.
        }
    }

    private <T> T reading(String sql, RowReader<T> reader) throws Refusal {
        if (!sql.startsWith("SELECT ")
                && !sql.startsWith("SHOW ")
                && !sql.startsWith("DESC")
                && !sql.startsWith("EXPLAIN ")) {
            throw new IllegalArgumentException("not a query");
        }
        return attempt(
                statement -> {
                    try (ResultSet results = statement.executeQuery(sql)) {
                        return reader.read(results);
                    }
                },
                ATTEMPTS);
    }

    private <T> T attempt(Work<T> work, int attempts) throws Refusal {
        for (int attempt = 1; ; attempt++) {
            try (Statement statement = connection().createStatement()) {
                return work.on(statement);
            } catch (SQLException | RuntimeException e) {
                if (!isAboutTheConnection(e) && isAlive()) {
                    throw new Refusal(reason(e));
                }
                // A login that fails is not tried again: that can lock the user out.
                boolean loginFailed = connection == null;
                close();
                if (attempt == attempts || loginFailed) {
                    throw new UnusableException("the connection to " + label() + " was lost: " + reason(e));
                }
                LockSupport.parkNanos(PAUSE.multipliedBy(attempt).toNanos());
            }
        }
    }

    private Connection connection() throws SQLException {
        if (connection == null) {
            connection = connect();
        }
        return connection;
    }

    private Connection connect() throws SQLException {
        Thread thread = Thread.currentThread();
        ClassLoader ours = thread.getContextClassLoader();
        // Drivers find their own resources through the thread's loader.
        thread.setContextClassLoader(driver.getClass().getClassLoader());
        try {
            Connection fresh = driver.connect(login.url(), login.properties());
            if (fresh == null) {
                throw new SQLException("its driver does not understand the URL");
            }
            for (String setting : settings) {
                try (Statement statement = fresh.createStatement()) {
                    statement.execute(setting);
                }
            }
            return fresh;
        } finally {
            thread.setContextClassLoader(ours);
        }
    }

    /** SQL states 08xxx are connection errors. Snowflake's driver gives 58030 when the network fails. */
    private static boolean isAboutTheConnection(Exception failure) {
        String state = failure instanceof SQLException known ? Objects.toString(known.getSQLState(), "") : "";
        return failure instanceof SQLRecoverableException
                || failure instanceof SQLTransientConnectionException
                || state.startsWith("08")
                || state.equals("58030");
    }

    /** Not every driver has {@code isValid}. */
    private boolean isAlive() {
        if (connection == null) {
            return false;
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT 1");
            return true;
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }

    private String reason(Exception failure) {
        return dialect.plainError(login.hide(Objects.toString(failure.getMessage(), failure.toString())))
                .strip();
    }

    private String label() {
        return dialect == SnowflakeLive.DIALECT ? "Snowflake" : "the target";
    }
}
