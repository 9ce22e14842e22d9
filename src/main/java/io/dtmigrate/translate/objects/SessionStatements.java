package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Session;
import io.dtmigrate.translate.StatementContext;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Transactions, session variables, and the parameters of a session or an account. */
public final class SessionStatements {
    /** The parameters that change results, with the default that translations assume. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("WEEK_START", "0"),
            Map.entry("WEEK_OF_YEAR_POLICY", "0"),
            Map.entry("TWO_DIGIT_CENTURY_START", "1970"),
            Map.entry("TIMESTAMP_TYPE_MAPPING", "TIMESTAMP_NTZ"),
            Map.entry("TIMESTAMP_DAY_IS_ALWAYS_24H", "FALSE"),
            Map.entry("DEFAULT_NULL_ORDERING", "LAST"),
            Map.entry("DEFAULT_DDL_COLLATION", ""),
            Map.entry("QUOTED_IDENTIFIERS_IGNORE_CASE", "FALSE"),
            Map.entry("ERROR_ON_NONDETERMINISTIC_MERGE", "TRUE"),
            Map.entry("ERROR_ON_NONDETERMINISTIC_UPDATE", "FALSE"),
            Map.entry("STRICT_JSON_OUTPUT", "FALSE"),
            Map.entry("ROWS_PER_RESULTSET", "0"),
            Map.entry("AUTOCOMMIT", "TRUE"),
            Map.entry("SEARCH_PATH", "$current, $public"),
            Map.entry("DATE_OUTPUT_FORMAT", "YYYY-MM-DD"));

    private SessionStatements() {}

    public static void transaction(StatementContext context) {
        switch (context.head().verb()) {
            case COMMIT -> context.omit("each statement commits by itself");
            case ROLLBACK ->
                context.manual(
                        "each statement commits by itself, so nothing can be rolled back",
                        "Write to a clone of the table, and drop the clone to undo.");
            default ->
                context.report(
                        StatementCode.OPTION_LOST,
                        "the transaction is left out, so each write commits by itself, and a failure leaves the earlier ones",
                        "Make the writes safe to repeat, or join them into one MERGE.");
        }
    }

    /** SET needs no output if its values are constants, since they are written in wherever the variables are used. */
    public static void setVariables(StatementContext context) {
        Session session = context.session();
        List<String> unknown = context.statement instanceof Statement.SetVariables set
                ? set.assignments().stream()
                        .map(variable -> variable.column().key())
                        .filter(name -> !session.variables().containsKey(name))
                        .toList()
                : List.of("");
        if (!unknown.isEmpty() && session.tooLong().containsAll(unknown)) {
            context.omit("this value passes Snowflake's limit of 16 KB, so a query that uses it is refused");
        } else if (!unknown.isEmpty()) {
            context.manual(
                    context.targetTitle() + " has no session variables, and this value is not a constant",
                    "Write the value in, or pass it with --var and leave this statement out.");
        }
    }

    /** ALTER SESSION and ALTER ACCOUNT. Returns false for a change to the account that sets no parameters. */
    public static boolean setParameters(StatementContext context) {
        if (context.head().type() != ObjectType.SESSION && !setsOnlyParameters(context)) {
            return false;
        }
        AlterAction action = context.named.action();
        if (action instanceof AlterAction.SetOptions || action instanceof AlterAction.UnsetOption) {
            context.named
                    .clauses()
                    .forEach(option ->
                            parameter(context, option.key(), context.session().text(option), option.src()));
            if (context.reporter.findings().isEmpty()) {
                context.omit("this sets nothing that changes the translated results");
            }
        } else {
            context.manual("these parameters cannot be read", "Check whether one of them changes results.");
        }
        return true;
    }

    private static boolean setsOnlyParameters(StatementContext context) {
        return context.named.action() instanceof AlterAction.SetOptions set
                && set.options().stream()
                        .noneMatch(option -> option.key().contains("POLICY") && !DEFAULTS.containsKey(option.key()));
    }

    /** Warns if a parameter changes results, and returns whether it is one that can. */
    static boolean parameter(StatementContext context, String key, String value, Src at) {
        ZoneId zone = context.settings().timezone();
        boolean isFormat = key.endsWith("_INPUT_FORMAT") || key.endsWith("_OUTPUT_FORMAT");
        String usual = DEFAULTS.getOrDefault(key, isFormat ? "AUTO" : value);
        if (key.equals("TIMEZONE") && (zone == null || !zone.getId().equalsIgnoreCase(value))) {
            context.reporter.report(
                    NeighbourCode.SESSION_SETTING,
                    at,
                    "the zone " + value + " is not set, so dates and hours that follow the zone can differ",
                    "If the project runs in that zone, pass --timezone " + value + ".");
        } else if (!usual.equalsIgnoreCase(value)) {
            context.reporter.report(
                    NeighbourCode.SESSION_SETTING,
                    at,
                    key + " = " + value + " changes results, and queries are translated for its default",
                    "Spell its effect out in the queries that rely on it.");
        }
        return isFormat || key.equals("TIMEZONE") || DEFAULTS.containsKey(key);
    }
}
