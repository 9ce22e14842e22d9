package io.dtmigrate.validate;

import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.validate.Builtin.Kind;
import io.dtmigrate.validate.grammar.SingdataParser;
import io.dtmigrate.validate.grammar.SingdataParser.CallContext;
import io.dtmigrate.validate.grammar.SingdataParser.ExtractContext;
import io.dtmigrate.validate.grammar.SingdataParser.ReferenceContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Checks one call against its function's page in the manual. */
record CallChecks(Faults faults, Token at, String name, CallContext call) {
    private static final Set<String> SKIP_NULLS = Set.of("FIRST_VALUE", "LAST_VALUE", "NTH_VALUE", "FIRST", "LAST");
    private static final Set<String> ORDERED = Set.of("ARRAY_AGG", "COLLECT_LIST", "GROUP_CONCAT", "JSON_ARRAY_AGG");
    private static final Set<String> UNFILTERED = Set.of("MEDIAN", "GROUP_CONCAT");
    private static final Set<String> UNIT_FIRST = Set.of("DATEADD", "TIMESTAMPADD", "DATEDIFF", "TIMESTAMPDIFF");
    private static final List<String> UNITS =
            List.of("YEAR QUARTER MONTH WEEK DAY DAYOFYEAR HOUR MINUTE SECOND MILLISECOND MICROSECOND".split(" ", -1));
    private static final List<String> FIELDS =
            List.of("YEAR QUARTER MONTH WEEK DAY DAYOFWEEK DAYOFWEEK_ISO DAYOFYEAR HOUR MINUTE SECOND".split(" ", -1));

    /** Columns pass, and so do calls with a schema: those are the user's functions. */
    static void check(ReferenceContext reference, Faults faults) {
        if (reference.invocation != null
                && reference.name.start.equals(reference.name.stop)
                && reference.start.getType() != SingdataParser.PLACEHOLDER) {
            String name = reference.start.getText().replace("`", "").toUpperCase(Locale.ROOT);
            new CallChecks(faults, reference.start, name, reference.invocation).checkCall();
        }
    }

    static void check(ExtractContext extract, Faults faults) {
        checkWord("EXTRACT", extract.field, FIELDS, faults);
    }

    private static void checkWord(String function, ParserRuleContext word, List<String> allowed, Faults faults) {
        boolean known = word.start.getType() == SingdataParser.PLACEHOLDER
                || allowed.contains(word.start.getText().toUpperCase(Locale.ROOT));
        if (!known || !word.start.equals(word.stop)) {
            faults.add(
                    ValidationCode.BAD_CALL,
                    word.start,
                    function + " does not take this unit",
                    "Write one of these, without quotes: " + String.join(", ", allowed) + ".");
        }
    }

    private void checkCall() {
        Builtin function = Builtin.named(name);
        if (function == null) {
            String message = RejectionMessages.NOT_SHOWN + "a function " + name;
            String hint = Replacements.advise("function", name, Builtin.names())
                    .orElse("If the function is your own, call it with its schema.");
            if (Replacements.isForeign("function", name)) {
                faults.add(ValidationCode.UNKNOWN_FUNCTION, at, message, hint);
            } else {
                faults.addUnknown(ValidationCode.UNKNOWN_FUNCTION, at, message, hint);
            }
            return;
        }
        checkArguments(function);
        checkAggregateClauses(function.kind());
        checkWindow(function.kind());
    }

    private void checkArguments(Builtin function) {
        int count = call.arguments.size() + (call.position == null ? 0 : 1);
        if (call.all != null) {
            if (!name.equals("COUNT") && !name.equals("STRUCT")) {
                refuse(call.all, "does not take *", "List the columns.");
            }
        } else if (count < function.fewest() || count > function.most()) {
            refuse(at, "takes " + function.arity() + ", not " + count, "See its page in Singdata's manual.");
        } else if (count == 3 && UNIT_FIRST.contains(name)) {
            checkWord(name, call.arguments.get(0), UNITS, faults);
        }
    }

    private void checkAggregateClauses(Kind kind) {
        if (call.distinct != null && kind != Kind.AGGREGATE) {
            refuse(call.distinct, "does not take DISTINCT", "Remove it.");
        } else if (call.distinct != null && call.order != null) {
            refuse(
                    call.distinct,
                    "cannot have both DISTINCT and ORDER BY",
                    "Write ARRAY_SORT(COLLECT_SET(x)), inside ARRAY_JOIN for text.");
        }
        if (call.order != null && !ORDERED.contains(name)) {
            refuse(call.order.start, "does not take ORDER BY", "Use ARRAY_AGG or GROUP_CONCAT for an ordered list.");
        }
        if (call.within != null && !name.equals("FIRST_VALUE") && !name.equals("LAST_VALUE")) {
            faults.add(
                    ValidationCode.SYNTAX,
                    call.within,
                    RejectionMessages.NOT_SHOWN + "WITHIN GROUP after this call",
                    "Put the order inside the call: GROUP_CONCAT(x ORDER BY k SEPARATOR ','), ARRAY_AGG(x ORDER BY k).");
        }
        if (call.position != null && !name.startsWith("SUBSTR")) {
            refuse(call.position, "does not take FROM", "Separate the arguments with commas.");
        }
        if (call.separator != null && !name.equals("GROUP_CONCAT")) {
            refuse(call.separator, "does not take SEPARATOR", "Use GROUP_CONCAT.");
        }
        if (call.filter != null && (kind != Kind.AGGREGATE || UNFILTERED.contains(name))) {
            refuse(call.filter, "does not take FILTER", "Pass CASE WHEN condition THEN x END as the argument.");
        }
    }

    private void checkWindow(Kind kind) {
        if (call.nulls != null && !SKIP_NULLS.contains(name)) {
            refuse(
                    call.nulls,
                    "does not take " + call.nulls.getText().toUpperCase(Locale.ROOT) + " NULLS",
                    "To skip NULLs, write LAST_VALUE(x) IGNORE NULLS with a frame that ends at 1 PRECEDING, or "
                            + "FIRST_VALUE with one that starts at 1 FOLLOWING.");
        }
        if (call.over == null) {
            if (call.within == null && (kind == Kind.WINDOW || kind == Kind.RANKING)) {
                refuse(at, "needs a window", "Add OVER (ORDER BY ...).");
            }
        } else if (kind == Kind.SCALAR || kind == Kind.TABLE) {
            refuse(call.over, "is not a window function", "Put OVER on the aggregate inside it.");
        } else if (kind == Kind.RANKING && call.spec != null && call.spec.order == null) {
            refuse(call.over, "needs ORDER BY in its window", "Add ORDER BY.");
        } else if (kind == Kind.RANKING && call.spec != null && call.spec.bounds != null) {
            refuse(call.spec.bounds.start, "takes no frame", "Remove the frame.");
        }
    }

    private void refuse(Token where, String problem, String hint) {
        faults.add(ValidationCode.BAD_CALL, where, name + " " + problem, hint);
    }
}
