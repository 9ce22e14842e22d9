package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Naming;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Locale;

/**
 * Turns a policy's tests of the session's role into tests of the roles that the user holds. {@code CURRENT_ROLE() IN ('A',
 * 'B')} becomes {@code _HAS_ROLE('a') OR _HAS_ROLE('b')}. Any other use of such a function is left to be refused.
 */
record RoleTests(StatementContext context) {
    Expr rewrite(Expr body) {
        return (Expr) Trees.up(body, (original, rebuilt) -> rebuilt instanceof Expr expr ? test(expr) : rebuilt);
    }

    private Expr test(Expr expr) {
        if (expr instanceof Call call
                && call.is("IS_ROLE_IN_SESSION")
                && call.arguments().size() == 1) {
            return holds(call.src(), call, call.arguments(), false);
        } else if (expr instanceof Expr.In in && isRole(in.value()) && in.set() instanceof Expr.Row listed) {
            return holds(in.src(), in.value(), listed.items(), in.negated());
        } else if (expr instanceof Expr.Binary binary
                && (binary.operator() == Operator.EQUAL || binary.operator() == Operator.UNEQUAL)) {
            boolean negated = binary.operator() == Operator.UNEQUAL;
            if (isRole(binary.left())) {
                return holds(binary.src(), binary.left(), List.of(binary.right()), negated);
            } else if (isRole(binary.right())) {
                return holds(binary.src(), binary.right(), List.of(binary.left()), negated);
            }
        } else if (expr instanceof Expr.Case choice && choice.subject() != null && isRole(choice.subject())) {
            Expr role = choice.subject();
            List<Expr.When> whens = choice.whens().stream()
                    .map(when -> new Expr.When(
                            when.src(),
                            holds(when.condition().src(), role, List.of(when.condition()), false),
                            when.result()))
                    .toList();
            return new Expr.Case(choice.src(), null, whens, choice.otherwise());
        }
        return expr;
    }

    private static boolean isRole(Expr expr) {
        return Trees.bare(expr) instanceof Call call
                && (call.is("CURRENT_ROLE")
                        || ((call.is("UPPER") || call.is("LOWER"))
                                && call.arguments().size() == 1
                                && isRole(call.arguments().get(0))));
    }

    private Expr holds(Src src, Expr role, List<Expr> names, boolean negated) {
        boolean lowered = Trees.bare(role) instanceof Call call && call.is("LOWER");
        List<Expr> tests = names.stream()
                .<Expr>map(name -> holdsOne(name, lowered, negated))
                .toList();
        Expr any = Expr.Chain.of(Operator.OR, tests);
        if (negated) {
            return new Expr.Unary(src, Operator.NOT, any);
        }
        return any instanceof Call one
                ? new Call(src, one.name(), one.arguments(), one.modifiers(), null, null)
                : new Expr.Chain(src, Operator.OR, tests);
    }

    /** A comparison with NULL lets nobody pass, also under NOT. */
    private Expr holdsOne(Expr name, boolean lowered, boolean negated) {
        if (Trees.bare(name) instanceof Expr.Literal literal) {
            return literal.kind() == Expr.Literal.Kind.NULL
                    ? Call.of("NULLIF", Expr.Literal.of(true), Expr.Literal.of(true))
                    : Call.of("_HAS_ROLE", onTarget(name, lowered));
        }
        Expr test = Call.of("_HAS_ROLE", onTarget(name, lowered));
        return negated ? Call.of("_WHEN", Expr.Is.notNull(name), test) : test;
    }

    /** A role's name in lower case, as CREATE ROLE is translated. */
    private Expr onTarget(Expr name, boolean lowered) {
        if (!(Trees.bare(name) instanceof Expr.Literal text)) {
            return Call.of("LOWER", name);
        }
        String role = text.value();
        if (role.equalsIgnoreCase("PUBLIC")) {
            refuse(
                    text,
                    "every user on Snowflake holds the role PUBLIC, and none on " + context.targetTitle() + " would",
                    "Test for the roles that may see the data.");
        } else if (!role.equals(lowered ? role.toLowerCase(Locale.ROOT) : role.toUpperCase(Locale.ROOT))) {
            refuse(
                    text,
                    "Snowflake compares this name with its letter case, so the role " + role.toUpperCase(Locale.ROOT)
                            + " does not pass, and on " + context.targetTitle() + " it would",
                    "Write the role as SHOW ROLES does.");
        }
        return Expr.Literal.of(Naming.plain(role).toLowerCase(Locale.ROOT));
    }

    private void refuse(Expr at, String message, String hint) {
        context.reporter.report(StatementCode.NO_EQUIVALENT, at.src(), message, hint);
    }
}
