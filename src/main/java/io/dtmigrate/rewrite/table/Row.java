package io.dtmigrate.rewrite.table;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PlainForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One row of a function table: {@code targets [if guards] => action}, then any {@code warn:}, {@code note:} and
 * {@code zone} lines.
 *
 * @param assumption null unless the row is a plain form
 * @param usedBy the targets for which it has matched a call, so that tests can find a row that no case reaches
 */
record Row(
        String place,
        List<String> targets,
        List<Guard> guards,
        String action,
        Implementations.CallRule rule,
        List<String> remarks,
        @Nullable RowAssumption assumption,
        Set<String> usedBy) {
    private static final String HINT = "hint: ";

    static Row parse(TableText.RowText text, Implementations java) {
        List<String> remarks = new ArrayList<>();
        StringBuilder joined = new StringBuilder();
        for (String line : text.lines()) {
            if (line.startsWith("warn: ")
                    || line.startsWith("note: ")
                    || line.startsWith(HINT)
                    || line.startsWith(RowAssumption.ASSUME)
                    || line.startsWith(RowAssumption.BREAKS)
                    || line.equals("zone")) {
                remarks.add(line);
            } else if (remarks.isEmpty()) {
                joined.append(joined.isEmpty() || joined.charAt(joined.length() - 1) == '(' ? "" : " ")
                        .append(line);
            } else {
                remarks.set(remarks.size() - 1, remarks.get(remarks.size() - 1) + " " + line);
            }
        }
        String[] sides = joined.toString().split(" +=> ", 2);
        if (sides.length < 2) {
            throw new IllegalArgumentException(text.place() + ": a row needs =>");
        }
        if (remarks.stream().anyMatch(remark -> remark.startsWith("warn"))
                && hint(remarks, "").isEmpty()) {
            throw new IllegalArgumentException(text.place() + ": a warning needs a hint that says what to do");
        }
        String[] head = sides[0].split(" +if ", 2);
        List<Guard> guards = head.length == 1
                ? List.of()
                : List.of(head[1].split(", ", -1)).stream().map(Guard::parse).toList();
        return new Row(
                text.place(),
                List.of(head[0].split(" +", -1)),
                guards,
                sides[1],
                rule(sides[1], guards, hint(remarks, Lowering.BY_HAND), java),
                remarks,
                RowAssumption.parse(text.place(), remarks),
                ConcurrentHashMap.newKeySet());
    }

    Guard.Answer test(Invocation call) {
        Guard.Answer answer = Guard.Answer.YES;
        for (int i = 0; i < guards.size(); i++) {
            Guard.Answer own = guards.get(i).test(call);
            if (own == Guard.Answer.NO) {
                return own;
            }
            answer = own == Guard.Answer.UNKNOWN ? own : answer;
        }
        // The rows after a plain form are right without it, so an unknown type only skips it.
        boolean skipped = answer == Guard.Answer.UNKNOWN && assumption != null;
        return skipped ? Guard.Answer.NO : answer;
    }

    /** Whether it has the guard {@code x is UNKNOWN}, which declares it right for every type. */
    boolean isForUnknown() {
        return guards.stream()
                .anyMatch(guard -> !guard.negated() && guard.choices().contains("UNKNOWN"));
    }

    @Nullable
    Expr apply(Invocation call) {
        Lowering cx = call.cx();
        PlainForm plain = assumption == null ? null : assumption.form(call);
        if (assumption != null && plain == null) {
            return null;
        } else if (plain != null && !cx.plainForms().allows(plain)) {
            cx.plainForms().offer(plain);
            return null;
        }
        Expr result = rule.apply(call);
        if (result == null) {
            return null;
        } else if (plain != null) {
            cx.plainForms().offer(plain);
        }
        String target = cx.target().rows().get(0);
        if (!usedBy.contains(target)) {
            usedBy.add(target);
        }
        for (int i = 0; i < remarks.size(); i++) {
            String remark = remarks.get(i);
            if (remark.equals("zone")) {
                cx.dependencies().useZone(cx.place());
            } else if (remark.startsWith("warn")) {
                cx.warn(message(remark, cx), hint(remarks, ""));
            } else if (remark.startsWith("note")) {
                cx.note(message(remark, cx));
            }
        }
        return result;
    }

    private static String message(String remark, Lowering cx) {
        return remark.substring(remark.indexOf(' ') + 1).replace("$TARGET", cx.title());
    }

    private static String hint(List<String> remarks, String otherwise) {
        return remarks.stream()
                .filter(remark -> remark.startsWith(HINT))
                .map(remark -> remark.substring(HINT.length()))
                .findFirst()
                .orElse(otherwise);
    }

    private static Implementations.CallRule rule(String action, List<Guard> guards, String hint, Implementations java) {
        String[] words = action.split(" ", 2);
        return switch (words[0]) {
            case "same" -> call -> plain(call, call.call());
            case "rename" -> call -> plain(call, call.call().renamed(words[1]));
            case "cast" -> Row::cast;
            case "java" -> java.rule(words[1]);
            case "refuse" ->
                call -> call.cx()
                        .refuse(
                                QueryCode.NO_FUNCTION,
                                FunctionTable.title(call.call(), call.cx()) + " has no translation for "
                                        + call.cx().title() + ": " + words[1],
                                hint);
            default -> new TemplateRule(action, guards);
        };
    }

    /**
     * The call as written, with its OVER and DISTINCT. Null if it has other modifiers, which targets place differently.
     */
    private static @Nullable Expr plain(Invocation call, Call named) {
        if (named.withinGroup() != null
                || named.has(Call.Modifier.IGNORE_NULLS)
                || named.has(Call.Modifier.FROM_LAST)) {
            return null;
        }
        int given = named.arguments().size();
        return call.cx()
                .lowerChildren(named.withArguments(
                        given == call.all().size() ? call.all() : call.all().subList(0, given)));
    }

    private static Expr cast(Invocation call) {
        Lowering cx = call.cx();
        Expr.Cast.Style style = call.name().contains("TRY_") ? Expr.Cast.Style.TRY_CAST : Expr.Cast.Style.CAST;
        return new Expr.Cast(Src.NONE, cx.lower(call.all().get(0)), cx.typeName(call.result()), style);
    }
}
