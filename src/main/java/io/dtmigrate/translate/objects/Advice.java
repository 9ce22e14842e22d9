package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.targets.ObjectKind;
import io.dtmigrate.translate.Protections;
import io.dtmigrate.translate.StatementContext;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to say of each kind of statement that has no translation. */
public final class Advice {
    private static final String FINAL_POLICY = "Put the change into the policy's CREATE.";
    /** Why the target needs nothing for a type of object. */
    private static final Map<String, String> NEEDLESS = Map.ofEntries(
            Map.entry("WAREHOUSE", "statements about a warehouse are left out"),
            Map.entry("RESOURCE MONITOR", "statements about a warehouse are left out"),
            Map.entry("FILE FORMAT", "a file format's options are written into each load that uses it"),
            Map.entry("SEQUENCE", "a column whose default is this sequence gets a numbering of its own"),
            Map.entry("TAG", "a tag only labels objects in Snowflake"),
            Map.entry("CONTACT", "a contact only labels objects in Snowflake"),
            Map.entry("BUDGET", "a budget only watches Snowflake's credits"),
            Map.entry("EXTERNAL VOLUME", "tables are stored by the target itself"));

    private static final String LABEL = "this only labels an object in Snowflake";
    private static final String BLOCK =
            "Write its steps as plain SQL statements, and its loops and branches in a script.";
    private static final String MODELS =
            "Call a model from an external function or from your application, and store its results in a table.";
    private static final String APPS = "Host it outside the warehouse, and connect it by JDBC or the target's SDK.";
    private static final String FILES = "Move files with the target's own client. A stage keeps its name.";

    /**
     * What to do instead. The keys that are tried for {@code CREATE NETWORK POLICY p} are, in order, CREATE NETWORK
     * POLICY, NETWORK POLICY, POLICY and CREATE.
     */
    private static final Map<String, String> HINTS = Map.ofEntries(
            Map.entry("PROCEDURE", BLOCK + " Run that from a scheduled task."),
            Map.entry("CALL", "Run the procedure's statements, or the task that replaces it."),
            Map.entry("BEGIN", BLOCK),
            Map.entry("DECLARE", BLOCK),
            Map.entry("EXECUTE", "Write out the statements that it runs, and add them to the input."),
            Map.entry("ALERT", "Run its condition from a scheduled task, and alert on that task's result."),
            Map.entry("ALTER MASKING POLICY", FINAL_POLICY),
            Map.entry("ALTER ROW ACCESS POLICY", FINAL_POLICY),
            Map.entry("MASKING POLICY", "Give readers a view that masks the column, and grant them that view alone."),
            Map.entry(
                    "ROW ACCESS POLICY", "Give readers a view that filters the rows, and grant them that view alone."),
            Map.entry("PROJECTION POLICY", "Give readers a view without the column, and grant them that view alone."),
            Map.entry("AGGREGATION POLICY", "Give readers a view of the aggregates, and grant them that view alone."),
            Map.entry("POLICY", "Set up the same rule in the target's security settings."),
            Map.entry("NETWORK RULE", "Set up the same rule in the target's network settings."),
            Map.entry("TAG", "Give readers a view that masks each tagged column, and grant them that view alone."),
            Map.entry("USER", "Manage users in the target's console, and then grant them their roles."),
            Map.entry("ROLE", "Change the role in the target's console."),
            Map.entry("ACCOUNT", "Look for the same setting in the target's console."),
            Map.entry("SHARE", "Share the tables again with the target's own sharing, or export them."),
            Map.entry("LISTING", "Share the tables again with the target's own sharing, or export them."),
            Map.entry("SECRET", "Keep it in the secret store of the job that needs it."),
            Map.entry("NOTIFICATION INTEGRATION", "Send the message from the scheduler that runs the job."),
            Map.entry("CATALOG INTEGRATION", "Make the same change to the connection, or create that again."),
            Map.entry("STORAGE INTEGRATION", "Make the same change to the connection, or create that again."),
            Map.entry("INTEGRATION", "Give the job that needs this service its own access to it."),
            Map.entry("SEMANTIC VIEW", "Define its metrics in your BI tool, or as plain views."),
            Map.entry(
                    "CORTEX SEARCH SERVICE",
                    "Index its query's rows with the target's text or vector index, or a search engine."),
            Map.entry("AGENT", MODELS),
            Map.entry("MODEL", MODELS),
            Map.entry("INTELLIGENCE", MODELS),
            Map.entry("FORECAST", MODELS),
            Map.entry("ANOMALY_DETECTION", MODELS),
            Map.entry("CLASSIFICATION", MODELS),
            Map.entry("STREAMLIT", APPS),
            Map.entry("NOTEBOOK", APPS),
            Map.entry("SERVICE", APPS),
            Map.entry("SERVER", APPS),
            Map.entry("POOL", APPS),
            Map.entry("APPLICATION", APPS),
            Map.entry("REPOSITORY", "Check the repository out in CI, and deploy from there."),
            Map.entry("PROJECT", "Translate that project's own folder, and run its deploy.sql."),
            Map.entry("DATA METRIC FUNCTION", "Run its query as a scheduled data-quality check."),
            Map.entry("FUNCTION", "Write it as a SQL function, or host it as an external function."),
            Map.entry(
                    "EXTERNAL TABLE",
                    "Load its files into a table with COPY INTO, or register them in an Iceberg catalog."),
            Map.entry("EVENT TABLE", "The target writes no logs to a table. Read its job history instead."),
            Map.entry("STAGE", "Put the change into the stage's CREATE."),
            Map.entry("FILE FORMAT", "Put the change into the file format's CREATE."),
            Map.entry("PIPE", "Load the files with COPY INTO, or send rows through the target's own SDK."),
            Map.entry("STREAM", "Create the stream again, on a table or a dynamic table."),
            Map.entry("COPY", "Export or copy the files with the target's own COPY or its client."),
            Map.entry("PUT", FILES),
            Map.entry("GET", FILES),
            Map.entry("REMOVE", FILES),
            Map.entry("SHOW", "Run the target's own SHOW, and filter it with WHERE."),
            Map.entry("ATTACH", "Set up the same rule in the target's security settings."));

    private Advice() {}

    /** Omits a statement that the target does not need, and makes any other manual. USE and UNSET only affect names. */
    public static void report(StatementContext context) {
        Head head = context.head();
        int bound = boundName(context);
        if (bound < 0 && (head.verb() == Verb.USE || head.verb() == Verb.UNSET)) {
            return;
        }
        String needless = needless(context);
        if (needless != null) {
            context.omit(needless);
        } else if (bound >= 0) {
            context.reporter.report(
                    StatementCode.NO_EQUIVALENT,
                    new Src(bound, bound + 3),
                    "a bind variable gives this name, so the object is not known",
                    "Write the name in, or read a session variable, as in IDENTIFIER($t), and pass it with --var.");
        } else {
            context.manual(head.words() + " has no translation for " + context.targetTitle(), hint(head));
        }
    }

    /** Where {@code IDENTIFIER(:t)} stands; -1 if nowhere, or in a block or a procedure, which is manual anyway. */
    private static int boundName(StatementContext context) {
        Head head = context.head();
        boolean holdsCode = Set.of(Verb.BEGIN, Verb.DECLARE, Verb.CALL).contains(head.verb())
                || head.type() == ObjectType.PROCEDURE;
        return IntStream.range(0, holdsCode ? 0 : context.tokens.size())
                .filter(at -> NameParser.isBound(context.tokens, at))
                .findFirst()
                .orElse(-1);
    }

    /** Whether an ALTER only takes off tags or policies, or tags a database or a task. */
    public static boolean concernsOnlyLabels(StatementContext context) {
        ObjectType type = context.head().type();
        return removesRules(context)
                || ((type == ObjectType.DATABASE || type == ObjectType.TASK) && sets(context, "TAG"));
    }

    private static boolean removesRules(StatementContext context) {
        return context.statement instanceof Statement.Alter alter
                && !alter.actions().isEmpty()
                && !Protections.altersProtected(context)
                && alter.actions().stream().allMatch(AlterAction.RemoveRule.class::isInstance);
    }

    private static boolean sets(StatementContext context, String key) {
        return context.named.action() instanceof AlterAction.Other other
                ? other.words().startsWith("SET " + key)
                : context.head().verb() == Verb.ALTER && Clause.find(context.named.clauses(), key) != null;
    }

    /** Why the target needs nothing for a statement; null if a person must act. */
    private static @Nullable String needless(StatementContext context) {
        Head head = context.head();
        String type = head.typeWords();
        if (removesRules(context)) {
            return head.type() == ObjectType.DATABASE
                    ? LABEL
                    : "this takes off a tag or a policy, which the translation has not put on";
        }
        if (head.is(Verb.ALTER, ObjectType.FILE_FORMAT)
                || (head.type() == ObjectType.TAG && sets(context, "MASKING POLICY"))) {
            return null;
        }
        if (NEEDLESS.containsKey(type)) {
            return NEEDLESS.get(type);
        }
        if (head.verb() == Verb.LIST || head.verb() == Verb.EXPLAIN) {
            return "this only looks at Snowflake's own files or plans";
        }
        if (head.is(Verb.ALTER, ObjectType.STAGE) && context.named.action() instanceof AlterAction.Refresh) {
            return "a load lists the stage's files by itself";
        }
        if (head.verb() == Verb.COMMENT || sets(context, "TAG")) {
            return LABEL;
        }
        boolean neverCreated = ObjectKind.of(type) == null && !type.isEmpty();
        return head.verb() == Verb.DROP && neverCreated ? "the translation never creates this object" : null;
    }

    /** What to do instead. */
    private static String hint(Head head) {
        String type = head.typeWords();
        String noun = type.substring(type.lastIndexOf(' ') + 1);
        return Stream.of(head.words(), type, noun, head.verb().name())
                .map(HINTS::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("Do this on the target by hand, if it is needed there.");
    }
}
