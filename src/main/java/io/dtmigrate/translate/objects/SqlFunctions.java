package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.DeclaredTypes;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Reference;
import io.dtmigrate.parse.FunctionBody;
import io.dtmigrate.parse.SyntaxException;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.Comments;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Dependencies;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.rewrite.clauses.Outputs;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.FunctionSpec;
import io.dtmigrate.translate.ObjectShape;
import io.dtmigrate.translate.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE FUNCTION. The body is a string, which is parsed and lowered with its parameters' types. */
public final class SqlFunctions {
    private final StatementContext context;
    private final Statement.CreateFunction function;
    private final List<Field> parameters;
    private final List<ColumnDefinition> columns;
    private final @Nullable TypeName result;
    private final Type resultType;

    private SqlFunctions(StatementContext context, Statement.CreateFunction function) {
        this.context = context;
        this.function = function;
        parameters = fields(context, function.parameters());
        columns = function.resultColumns();
        result = function.result();
        resultType = result == null ? Type.UNKNOWN : context.cx.analysis().declared(result);
    }

    public static void translate(StatementContext context, Statement.CreateFunction function) {
        new SqlFunctions(context, function).translate();
    }

    static List<Field> fields(StatementContext context, List<ColumnDefinition> listed) {
        return listed.stream()
                .map(column -> new Field(
                        column.name().key(),
                        column.type() == null
                                ? Type.UNKNOWN
                                : context.cx.analysis().declared(column.type())))
                .toList();
    }

    private void translate() {

        Columns output = columns.isEmpty() ? Columns.UNKNOWN : Columns.of(fields(context, columns));
        context.showToReaders(ObjectShape.ofFunction(resultType, new Routine(parameters, output, false, false)), null);
        Literal text = function.body();
        if (refuses() || text == null) {
            return;
        }
        FunctionBody body;
        try {
            body = FunctionBody.parse(context.tokens, text.src().last());
        } catch (SyntaxException e) {
            context.manual(
                    "the body is not one expression or query: " + e.finding().message(),
                    "Rewrite a block of Snowflake Scripting as one expression, with CASE for its branches.");
            return;
        }
        StatementContext inner = context.over(body.tokens(), parameters);
        Printed printed = lower(body, inner);
        context.absorb(inner, text.src());
        Dependencies uses = inner.cx.dependencies();
        Routine routine = new Routine(
                parameters,
                output,
                !uses.clockReads().isEmpty(),
                !uses.randomCalls().isEmpty(),
                inlined(body));
        context.showToReaders(ObjectShape.ofFunction(resultType, routine), null);
        FunctionSpec spec = new FunctionSpec(
                context.mode(),
                context.targetName(),
                specs(context, function.parameters()),
                result == null ? null : context.cx.lower(result),
                specs(context, columns),
                context.comment(),
                printed,
                body.tree() instanceof Query);
        context.emit(context.ddl().objects().function(spec, context.reporter));
        context.deploy(context.ddl().objects().function(spec.replacing(), new Reporter(context.tokens)));
        if (context.head().has(HeadModifier.SECURE) || context.head().has(HeadModifier.TEMPORARY)) {
            context.report(
                    StatementCode.OPTION_LOST,
                    "this becomes an ordinary function, which stays, and whose body others can read",
                    "Check whether the body holds anything confidential.");
        }
    }

    private @Nullable Form inlined(FunctionBody body) {
        if (!context.project.target().has(Capability.INLINED_FUNCTIONS) || context.reporter.hasErrors()) {
            return null;
        }
        Expr value = columns.isEmpty() ? InlinedBody.expression(body.tree()) : null;
        Form inlined =
                value == null ? null : InlinedBody.of(guarded(value), body.tokens(), parameters, resultType, context);
        if (inlined == null) {
            context.report(
                    StatementCode.FULL_REFRESH,
                    "this body cannot be written out, so a dynamic table that calls the function refreshes in full",
                    "");
        }
        return inlined;
    }

    private boolean refuses() {
        if (!function.language().equals("SQL")) {
            context.manual(
                    "only SQL functions are translated, and this one is in " + function.language(),
                    "Rewrite it in SQL, or host it as an external function, and pass that with --overrides.");
        } else if (function.body() == null
                || function.body().value().isBlank()
                || (result == null && columns.isEmpty())
                || Stream.concat(function.parameters().stream(), columns.stream())
                        .anyMatch(column -> column.type() == null)) {
            context.manual("this function lacks a body, a result or a type", Lowering.BY_HAND);
        } else if (function.parameters().stream()
                .anyMatch(column -> Clause.find(column.options(), "DEFAULT") != null)) {
            context.manual(
                    "a parameter with a default has no translation", "Remove the default, and pass it in each call.");
        } else if (isOverloaded()) {
            context.manual(
                    "the project defines this name for other parameters too, and calls are not told apart by their types",
                    "Give each function a name of its own.");
        }
        return context.reporter.hasErrors();
    }

    private boolean isOverloaded() {
        return context.project.index().all(ObjectType.FUNCTION, context.name()).stream()
                .map(other -> other.scanned().outline() instanceof Statement.CreateFunction declared
                        ? declared.parameters()
                        : function.parameters())
                .anyMatch(other -> !signature(fields(context, other)).equals(signature(parameters)));
    }

    private static List<Type.Kind> signature(List<Field> fields) {
        return fields.stream()
                .map(field ->
                        field.type().isExact() ? Type.Kind.NUMBER : field.type().kind())
                .toList();
    }

    static List<ColumnSpec> specs(StatementContext context, List<ColumnDefinition> listed) {
        return listed.stream()
                .map(column -> ColumnSpec.typed(column.name(), context.cx.lower(Objects.requireNonNull(column.type()))))
                .toList();
    }

    private Printed lower(FunctionBody body, StatementContext inner) {
        Lowering cx = inner.cx;
        checkHiding(body.tree(), inner, parameters);
        Node tree = context.ddl().objects().typesParameters() ? body.tree() : withCasts(body.tree());
        Node lowered;
        if (tree instanceof Query query && (!columns.isEmpty() || !function.strict())) {
            lowered = cx.lower(conform(cx.prepare(query), cx));
        } else if (columns.isEmpty()) {
            Expr value = cx.prepare(
                    guarded(tree instanceof Query query ? new Expr.Subquery(Src.NONE, null, query) : (Expr) tree));
            checkRounding(cx.type(value), resultType);
            lowered = Form.replacing(body.tree(), cx.lower(returned(value, cx)));
        } else {
            lowered = cx.refuse("a table function whose body is no query");
        }
        String text = inner.print(lowered).text();
        return new Printed(Src.NONE, outerComments(body) + text);
    }

    /** Converts the result to the declared type. A target that ignores RETURNS needs a cast even between numbers. */
    private Expr returned(Expr value, Lowering cx) {
        Type given = cx.type(value);
        boolean widens = given.isNumeric()
                && resultType.isNumeric()
                && !given.orNull(true).equals(resultType);
        return widens && !context.ddl().objects().typesParameters()
                ? cx.cast(value, resultType)
                : cx.convert(value, resultType);
    }

    private Query conform(Query query, Lowering cx) {
        List<Type> types = columns.isEmpty()
                ? List.of(resultType)
                : fields(context, columns).stream().map(Field::type).toList();
        Columns given = cx.analysis().columns(query);
        if (!given.open() && given.fields().size() != types.size()) {
            cx.refuse("a body with another number of columns than RETURNS lists");
            return query;
        }
        for (int i = 0; !given.open() && i < types.size(); i++) {
            checkRounding(given.fields().get(i).type(), types.get(i));
        }
        List<Ident> names =
                columns.stream().map(column -> column.name().detached()).toList();
        return Outputs.conform(query, names, new ArrayList<>(types), cx);
    }

    private void checkRounding(Type given, Type declared) {
        if (given.isNumeric() && declared.isExact() && (!given.isExact() || given.scale() > declared.scale())) {
            context.report(
                    QueryCode.VALUES_DIFFER,
                    "the result is rounded to the declared " + declared.describe() + ", which Snowflake may not do",
                    "Declare the result with the places that it needs.");
        }
    }

    /** Writes RETURNS NULL ON NULL INPUT as {@code IFF(x IS NULL, NULL, body)}, for each parameter. */
    private Expr guarded(Expr value) {
        Expr guarded = value;
        for (int i = parameters.size() - 1; i >= 0 && function.strict(); i--) {
            Expr absent = Expr.Is.isNull(
                    Expr.Column.of(function.parameters().get(i).name().detached()));
            guarded = Call.of("IFF", absent, Literal.ofNull(), guarded);
        }
        return guarded;
    }

    /** Refuses a name that is both a parameter and a column, since engines disagree on which one it means. */
    static void checkHiding(Node tree, StatementContext inner, List<Field> parameters) {
        Trees.walk(tree, node -> {
            Field parameter = parameter(node, parameters);
            if (parameter != null
                    && inner.linked.reads().stream().anyMatch(read -> hasColumn(inner, read, parameter.key()))) {
                inner.reporter.report(
                        StatementCode.NO_EQUIVALENT,
                        node.src(),
                        parameter.key() + " names both a parameter and a column, and engines differ on which wins",
                        "Rename the parameter.");
            }
            return true;
        });
    }

    private static boolean hasColumn(StatementContext context, Reference read, String key) {
        return context.cx.environment().columns(read.written()).fields().stream()
                .anyMatch(field -> field.key().equalsIgnoreCase(key));
    }

    private static @Nullable Field parameter(Node node, List<Field> parameters) {
        return node instanceof Expr.Column column && column.parts().size() == 1
                ? Columns.of(parameters).find(column.name().key())
                : null;
    }

    /** Casts numeric parameters, for a target that ignores their types. Calls already convert all other arguments. */
    private Node withCasts(Node tree) {
        return Trees.up(tree, (original, rebuilt) -> {
            Field parameter = parameter(original, parameters);
            return parameter == null || !parameter.type().isNumeric()
                    ? rebuilt
                    : new Expr.Cast(
                            original.src(), (Expr) rebuilt, DeclaredTypes.name(parameter.type()), Expr.Cast.Style.CAST);
        });
    }

    /** The comments before and after the body, which go first because a semicolon must follow it. */
    private static String outerComments(FunctionBody body) {
        Tokens tokens = body.tokens();
        String source = tokens.file().text();
        Src span = body.tree().src();
        StringBuilder comments = new StringBuilder();
        for (int gap = 0; gap <= tokens.size(); gap++) {
            if (gap <= span.first() || gap > span.last()) {
                int to = gap == tokens.size() ? source.length() : tokens.start(gap);
                Comments.respell(source, gap == 0 ? 0 : tokens.end(gap - 1), to, comments);
            }
        }
        return comments.toString().isBlank()
                ? ""
                : comments.toString().strip().replaceAll("\\s*\n\\s*", "\n  ").replaceAll("(?m)\\\\$", "$0 ") + "\n  ";
    }
}
