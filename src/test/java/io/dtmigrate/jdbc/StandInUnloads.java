package io.dtmigrate.jdbc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A session on the stand-in for Snowflake that unloads to a folder, in real Parquet. It keeps the rules of the manual's
 * pages "COPY INTO location" and "Data unloading considerations": zoned timestamps and arrays are refused, a plain
 * timestamp is cut to milliseconds, a VARIANT becomes text, no rows make no file, and earlier files stay.
 */
public final class StandInUnloads {
    private static final String FOLDER = "'@shop\\.util\\.outbox/([^']+/)'";
    private static final Pattern SET = Pattern.compile("(?s)SET (\\w+) = \\((.*)\\)");
    private static final Pattern FORMAT =
            Pattern.compile("CREATE OR REPLACE TEMPORARY FILE FORMAT (\\S+) TYPE = PARQUET");
    private static final Pattern REMOVE = Pattern.compile("REMOVE " + FOLDER);
    private static final Pattern COPY = Pattern.compile(
            "(?s)COPY INTO " + FOLDER
                    + " FROM \\((.*)\\) FILE_FORMAT = \\(TYPE = PARQUET\\) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = \\d+");
    private static final Pattern STAGED =
            Pattern.compile("(?s)\\$1:(\"\\w+\")(.*)FROM " + FOLDER + " \\(FILE_FORMAT => '([^']+)'\\)");

    private final StandInAccount account;
    private final Path bucket;
    private final Map<String, String> variables = new HashMap<>();
    private final Set<String> formats = new HashSet<>();

    public StandInUnloads(StandInAccount account, Path bucket) {
        this.account = account;
        this.bucket = bucket;
    }

    /** Runs a script in a new session. {@code meanwhile} runs after the script has read the clock. */
    public void run(String script, Runnable meanwhile) throws IOException, SQLException {
        variables.clear();
        formats.clear();
        for (String text : script.replaceAll("(?m)^--.*", "").split(";\n")) {
            String sql = text.strip();
            Matcher match;
            if (sql.equals("SET dtmigrate_at = (SELECT CURRENT_TIMESTAMP())")) {
                variables.put(
                        "dtmigrate_at::TIMESTAMP_LTZ",
                        "TO_TIMESTAMP_LTZ(" + account.remember().toEpochMilli() + ", 3)");
                meanwhile.run();
            } else if ((match = SET.matcher(sql)).matches()) {
                variables.put(match.group(1), staged(match.group(2)));
            } else if ((match = FORMAT.matcher(sql)).matches()) {
                formats.add(match.group(1));
            } else if ((match = REMOVE.matcher(sql)).matches()) {
                for (Path file : files(match.group(1))) {
                    Files.delete(file);
                }
            } else if ((match = COPY.matcher(sql)).matches()) {
                copy(match.group(1), withValues(match.group(2)));
            } else {
                throw new SQLException("the stand-in does not know: " + sql);
            }
        }
    }

    /** The files in a folder of the stage. */
    public List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(bucket.resolve(folder)))) {
            return files.sorted().toList();
        }
    }

    /** The one value of a query over staged files, as a literal. */
    private String staged(String query) throws IOException, SQLException {
        Matcher staged = STAGED.matcher(query);
        if (!staged.find() || !formats.contains(staged.group(4))) {
            throw new SQLException("no such file format in: " + query);
        }
        String files = files(staged.group(3)).isEmpty()
                ? "(SELECT NULL AS " + staged.group(1) + " LIMIT 0)"
                : "'" + bucket.resolve(staged.group(3)) + "/*.parquet'";
        String value = account.answer(staged.replaceFirst("$1$2FROM " + Matcher.quoteReplacement(files)))
                .rows()
                .get(0)
                .get(0);
        return value == null ? "NULL" : "'" + value + "'";
    }

    private String withValues(String sql) {
        String filled = sql;
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            filled = filled.replace("$" + variable.getKey(), variable.getValue());
        }
        return filled;
    }

    /** Every other row goes to a second file, as when threads unload side by side. */
    private void copy(String folder, String query) throws IOException, SQLException {
        account.load("CREATE OR REPLACE TEMP TABLE unloaded AS " + account.inDuckDb(query));
        List<String> items = new ArrayList<>();
        for (List<String> column : account.answer("SELECT name, type FROM pragma_table_info('unloaded')")
                .rows()) {
            String name = '"' + column.get(0) + '"';
            String type = column.get(1);
            if (type.equals("TIMESTAMP WITH TIME ZONE") || type.endsWith("[]")) {
                throw new SQLException("Error encountered when unloading to PARQUET: " + name + " is " + type);
            }
            items.add(switch (type) {
                        case "TIMESTAMP" -> "DATE_TRUNC('millisecond', " + name + ")";
                        case "JSON" -> "CAST(" + name + " AS VARCHAR)";
                        default -> name;
                    }
                    + " AS " + name);
        }
        long rows = Long.parseLong(
                account.answer("SELECT COUNT(*) FROM unloaded").rows().get(0).get(0));
        Path prefix = Files.createDirectories(bucket.resolve(folder)).resolve("data_" + UUID.randomUUID());
        for (int thread = 0; thread < Math.min(rows, 2); thread++) {
            account.load("COPY (SELECT %s FROM unloaded WHERE rowid %% 2 = %d) TO '%s_0_%2$d_0.snappy.parquet'"
                    .formatted(String.join(", ", items), thread, prefix));
        }
    }
}
