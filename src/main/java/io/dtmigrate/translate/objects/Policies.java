package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectIndex;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.FunctionSpec;
import io.dtmigrate.targets.ObjectKind;
import io.dtmigrate.targets.ProtectionSyntax;
import io.dtmigrate.translate.ObjectShape;
import io.dtmigrate.translate.OtherOptions;
import io.dtmigrate.translate.StatementContext;
import io.dtmigrate.translate.TranslatedObject;
import java.util.List;
import java.util.stream.Stream;

/** Writes a masking or a row access policy as the function that the target's mask or row filter calls. */
public final class Policies {
    private Policies() {}

    /** Returns false for a target that has neither. */
    public static boolean define(StatementContext context, Statement.CreatePolicy policy) {
        ProtectionSyntax syntax = context.ddl().protection();
        if (syntax == null) {
            return false;
        } else if (refuses(context, policy, syntax)) {
            return true;
        }
        List<Field> parameters = SqlFunctions.fields(context, policy.parameters());
        Type result = context.cx.analysis().declared(policy.result());
        StatementContext inner = context.over(context.tokens, parameters);
        SqlFunctions.checkHiding(policy.body(), inner, parameters);
        Lowering cx = inner.cx;
        Expr value = cx.prepare(new RoleTests(inner).rewrite(policy.body()));
        Printed body = inner.print(Form.replacing(policy.body(), cx.lower(cx.convert(value, result))));
        context.absorb(inner, policy.body().src());
        context.showToReaders(
                ObjectShape.ofFunction(result, new Routine(parameters, Columns.UNKNOWN, false, false)), null);
        FunctionSpec spec = new FunctionSpec(
                context.mode(),
                context.targetName(),
                SqlFunctions.specs(context, policy.parameters()),
                context.cx.lower(policy.result()),
                List.of(),
                context.comment(),
                body,
                false);
        context.emit(context.ddl().objects().function(spec, context.reporter));
        context.deploy(context.ddl().objects().function(spec.replacing(), new Reporter(context.tokens)));
        OtherOptions.report(context, policy.options(), List.of("COMMENT"));
        context.report(
                StatementCode.POLICY_TRANSLATED,
                "this becomes a function, which tests every role that a user holds, and not the one that a session has chosen",
                syntax.advice());
        return true;
    }

    /** Returns false unless the policy has become a function. */
    public static boolean drop(StatementContext context) {
        TranslatedObject policy = context.upstream.find(context.linked.previous());
        if (policy == null || !policy.created().isTranslated()) {
            return false;
        }
        boolean ifExists = context.head().has(HeadModifier.IF_EXISTS);
        context.emit(
                context.ddl().objects().drop(ObjectKind.FUNCTION, context.targetName(), ifExists, context.reporter));
        return true;
    }

    private static boolean refuses(StatementContext context, Statement.CreatePolicy policy, ProtectionSyntax syntax) {
        ObjectIndex index = context.project.index();
        ObjectType type = context.head().type();
        if (index.isAltered(context.named)) {
            context.manual(
                    "an ALTER changes this policy, so its function would be out of date",
                    "Put the change into the policy's CREATE.");
        } else if (policy.parameters().stream().anyMatch(parameter -> parameter.type() == null)) {
            context.manual("a parameter of this policy has no type", "Give it one.");
        } else if (type == ObjectType.MASKING_POLICY
                && policy.parameters().size() > 1
                && !syntax.masksReadOtherColumns()) {
            context.manual(
                    context.targetTitle() + "'s manual shows no mask that reads a second column",
                    "Give readers a view that masks the column, and grant them that view alone.");
        } else if (Stream.of(ObjectType.FUNCTION, ObjectType.MASKING_POLICY, ObjectType.ROW_ACCESS_POLICY)
                .anyMatch(other ->
                        other != type && !index.all(other, context.name()).isEmpty())) {
            context.manual("this policy becomes a function, and another one has its name", "Rename it in the source.");
        }
        return context.reporter.hasErrors();
    }
}
