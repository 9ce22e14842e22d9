package io.dtmigrate.jdbc;

import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.LocalSpark;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Something that answers SQL, and the little of JDBC that the live commands use, in front of it. */
public interface Backend {
    /** The columns and rows of a result. */
    record Answer(List<Database.Column> columns, List<List<String>> rows) {
        static Answer of(List<List<String>> rows) {
            int width = rows.isEmpty() ? 0 : rows.get(0).size();
            return new Answer(Collections.nCopies(width, new Database.Column("", "STRING", 0, 0)), rows);
        }
    }

    Answer run(String sql) throws SQLException;

    /** Real Spark, with tables in Parquet. Like its Thrift server, it gives no result that has a VARIANT column. */
    static Backend spark(LocalSpark spark) {
        return sql -> {
            Answer answer = onSpark(spark, sql);
            if (answer.columns().stream().anyMatch(column -> column.type().equals("VARIANT"))) {
                throw new SQLException("java.lang.IllegalArgumentException: Unrecognized type name: variant");
            }
            return answer;
        };
    }

    private static Answer onSpark(LocalSpark spark, String sql) throws SQLException {
        try {
            return spark.call(() -> {
                var result = spark.session().sql(sql);
                return new Answer(
                        Stream.of(result.schema().fields())
                                .map(field -> new Database.Column(
                                        field.name(), field.dataType().sql(), 0, 0))
                                .toList(),
                        result.collectAsList().stream()
                                .map(row -> IntStream.range(0, row.size())
                                        .mapToObj(at -> Objects.toString(row.get(at), null))
                                        .toList())
                                .toList());
            });
        } catch (EngineException e) {
            throw new SQLException(e.getMessage());
        }
    }

    /** DuckDB, on a connection that stays open. */
    static Backend duckDb(String url) {
        Connection connection = DuckDb.open(url);
        return sql -> {
            try (Statement statement = connection.createStatement()) {
                List<Database.Column> columns = new ArrayList<>();
                List<List<String>> rows = new ArrayList<>();
                if (statement.execute(sql)) {
                    ResultSet results = statement.getResultSet();
                    ResultSetMetaData described = results.getMetaData();
                    for (int at = 1; at <= described.getColumnCount(); at++) {
                        columns.add(new Database.Column(
                                described.getColumnLabel(at), described.getColumnTypeName(at), 0, 0));
                    }
                    while (results.next()) {
                        List<String> row = new ArrayList<>();
                        while (row.size() < columns.size()) {
                            row.add(results.getString(row.size() + 1));
                        }
                        rows.add(row);
                    }
                }
                return new Answer(columns, rows);
            }
        };
    }

    static Connection connection(Backend backend) {
        Statement statement = FakeTarget.proxy(Statement.class, (self, method, arguments) -> switch (method.getName()) {
            case "execute" -> !backend.run((String) arguments[0]).columns().isEmpty();
            case "executeQuery" -> results(backend.run((String) arguments[0]));
            default -> null;
        });
        return FakeTarget.proxy(
                Connection.class,
                (self, method, arguments) -> method.getName().equals("createStatement") ? statement : null);
    }

    private static ResultSet results(Answer answer) {
        ResultSetMetaData described =
                FakeTarget.proxy(ResultSetMetaData.class, (self, method, arguments) -> switch (method.getName()) {
                    case "getColumnCount" -> answer.columns().size();
                    case "getColumnLabel" ->
                        answer.columns().get((int) arguments[0] - 1).name();
                    case "getColumnTypeName" ->
                        answer.columns().get((int) arguments[0] - 1).type();
                    default -> 0;
                });
        AtomicInteger row = new AtomicInteger(-1);
        return FakeTarget.proxy(ResultSet.class, (self, method, arguments) -> switch (method.getName()) {
            case "next" -> row.incrementAndGet() < answer.rows().size();
            case "getMetaData" -> described;
            case "getString" -> answer.rows().get(row.get()).get((int) arguments[0] - 1);
            case "getLong" -> Long.valueOf(answer.rows().get(row.get()).get((int) arguments[0] - 1));
            default -> null;
        });
    }
}
