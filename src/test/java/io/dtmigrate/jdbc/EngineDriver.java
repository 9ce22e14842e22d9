package io.dtmigrate.jdbc;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.EngineException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Puts one of the tests' engines behind JDBC, as far as a rehearsal uses it. It opens no socket. */
public final class EngineDriver {
    /** One method of a JDBC interface. */
    private interface Answer {
        Object to(String method, Object argument) throws SQLException;
    }

    private EngineDriver() {}

    public static Database open(String target, Engine engine) {
        return open(target, engine, sql -> sql);
    }

    /** A statement that changes something passes through {@code onTheWay}, which may throw a wrapped SQLException. */
    public static Database open(String target, Engine engine, UnaryOperator<String> onTheWay) {
        Statement statement = proxy(Statement.class, (method, sql) -> {
            try {
                if (method.equals("execute")) {
                    engine.execute(onTheWay.apply((String) sql));
                    return false;
                }
                return method.equals("executeQuery") ? results(engine, (String) sql) : null;
            } catch (EngineException e) {
                throw new SQLException(e.getMessage());
            } catch (IllegalStateException e) {
                throw e.getCause() instanceof SQLException lost ? lost : new SQLException(e);
            }
        });
        Connection connection = proxy(Connection.class, (method, none) -> method.equals("close") ? null : statement);
        Driver driver = proxy(Driver.class, (method, url) -> connection);
        return new Database(Targets.find(target).orElseThrow().live, driver, new Login("jdbc:engine:"), false);
    }

    private static ResultSet results(Engine engine, String sql) {
        if (sql.endsWith(" LIMIT 0")) {
            List<Map.Entry<String, String>> columns =
                    List.copyOf(engine.describe(sql).entrySet());
            ResultSetMetaData described = proxy(ResultSetMetaData.class, (method, at) -> switch (method) {
                case "getColumnCount" -> columns.size();
                case "getColumnLabel" -> columns.get((Integer) at - 1).getKey();
                case "getColumnTypeName" -> columns.get((Integer) at - 1).getValue();
                default -> 0;
            });
            return proxy(ResultSet.class, (method, none) -> method.equals("getMetaData") ? described : null);
        }
        List<List<Object>> rows = engine.query(sql).values();
        int[] position = {-1};
        return proxy(ResultSet.class, (method, at) -> switch (method) {
            case "next" -> ++position[0] < rows.size();
            case "getMetaData" ->
                proxy(ResultSetMetaData.class, (count, none) -> rows.get(0).size());
            case "getString" -> Objects.toString(rows.get(position[0]).get((Integer) at - 1), null);
            default -> null;
        });
    }

    private static <T> T proxy(Class<T> type, Answer answer) {
        return type.cast(Proxy.newProxyInstance(
                EngineDriver.class.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> answer.to(method.getName(), arguments == null ? null : arguments[0])));
    }
}
