package io.dtmigrate.rewrite.rules;

import io.dtmigrate.ast.Select;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.clauses.ClauseRules;
import io.dtmigrate.rewrite.clauses.Hierarchies;
import io.dtmigrate.rewrite.clauses.OuterMarks;
import io.dtmigrate.rewrite.dates.DateRules;
import io.dtmigrate.rewrite.nested.NestedRules;
import io.dtmigrate.rewrite.numbers.NumberRules;
import io.dtmigrate.rewrite.table.FunctionTable;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.text.TextRules;
import java.util.List;

/** Every pass, rule and function table, in the order in which they are tried. */
public final class StandardRules {
    private static final Implementations JAVA = new Implementations();

    public static final FunctionTable FUNCTIONS = new FunctionTable(
            List.of(
                    "conditionals",
                    "dates",
                    "date-formats",
                    "numbers",
                    "aggregates",
                    "windows",
                    "text",
                    "binary",
                    "regex",
                    "platform",
                    "constructs",
                    "structured",
                    "models",
                    "nested",
                    "arrays"),
            JAVA);

    public static final Rulebook RULES = new Rulebook(FUNCTIONS);

    static {
        RULES.check(RowOrder::check);
        RULES.reshape(Select.class, new OuterMarks());
        RULES.reshape(new Hierarchies());
        NameRules.register(RULES);
        NestedRules.registerKeys(RULES);
        ClauseRules.register(RULES, JAVA);
        NestedRules.register(RULES, JAVA);
        ClauseRules.registerLast(RULES);
        DateRules.register(RULES, JAVA);
        NumberRules.register(RULES, JAVA);
        TextRules.register(RULES, JAVA);
        Casts.register(RULES, FUNCTIONS);
        Calls.register(RULES, FUNCTIONS);
        Refusals.register(RULES);
    }

    private StandardRules() {}
}
