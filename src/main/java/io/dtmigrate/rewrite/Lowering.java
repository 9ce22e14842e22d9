package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.ArithmeticTypes;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.DeclaredTypes;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Loops;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Translates ("lowers") the trees of one statement from Snowflake's SQL to a target's. Rules call it {@code cx}.
 *
 * <p>{@link Reshape} passes run first. Then each node is lowered once, from the top down: a {@link Rule} reads the
 * original children and their types, and lowers those that it keeps. It may also build a new Snowflake expression from
 * them, and lower that.
 */
public final class Lowering {
    public static final String BY_HAND =
            "Rewrite it in the source, or write this object by hand and pass it with --overrides.";

    private final Rulebook rules;
    private final QueryTarget target;
    private final StatementScope environment;
    private final Settings settings;
    private final Reporter reporter;
    private final Dependencies dependencies;
    private final Map<Node, Node> lowered = new IdentityHashMap<>(160);

    /** For a trial, the results of the lowering that it repeats. */
    private Map<Node, Node> loweredBefore = Map.of();

    private final UnaryOperator<Node> lowering = this::lower;
    private final Deque<Node> path = new ArrayDeque<>();
    private @Nullable Analysis analysis;
    private @Nullable Node root;
    private boolean isTrial;
    private Src place = Src.NONE;

    /** A rough count of the tokens that rules have written or repeated. */
    private int written;

    public Lowering(
            Rulebook rules, QueryTarget target, StatementScope environment, Settings settings, Reporter reporter) {
        this.rules = rules;
        this.target = target;
        this.environment = environment;
        this.settings = settings;
        this.reporter = reporter;
        dependencies = new Dependencies(reporter);
    }

    /** Analyses and reshapes a query, a write or an expression. Lower the result, or new nodes built from it. */
    public <T extends Node> T prepare(T root) {
        T current = root;
        analyse(current);
        rules.checks.forEach(check -> check.accept(root, this));
        for (Rulebook.Pass<?> pass : rules.passes) {
            current = reshape(current, pass);
        }
        analysis().clashes().forEach(clash -> NameLimits.refuse(clash, reporter, target));
        return current;
    }

    /** Analyses a tree that was rebuilt from a prepared one. */
    public void analyse(Node root) {
        analysis = Analysis.of(root, environment, rules.functions, settings.decimalIntegers());
        this.root = root;
        lowered.clear();
        loweredBefore = Map.of();
    }

    @SuppressWarnings("unchecked")
    private <T extends Node, N extends Node> T reshape(T root, Rulebook.Pass<N> registered) {
        Class<N> kind = registered.kind();
        Reshape<N> pass = registered.reshape();
        if (!Loops.any(analysis().blocks(kind), block -> pass.applies(block, this))) {
            return root;
        }
        Node result = Trees.up(root, (original, rebuilt) -> {
            if (!kind.isInstance(original) || !pass.applies((N) original, this)) {
                return rebuilt;
            }
            place = original.src();
            return pass.apply((N) original, (N) rebuilt, this);
        });
        analyse(result);
        return (T) result;
    }

    /** Lowers a node. The result can be of another class, so pass a {@code Call} as an {@code Expr}, and so on. */
    @SuppressWarnings("unchecked")
    public <T extends Node> T lower(T node) {
        if (node instanceof Form) {
            return node;
        }
        boolean mayRecur = !(node instanceof Expr.Column || node instanceof Expr.Literal) && node instanceof Expr;
        Node result = mayRecur ? lowered.get(node) : null;
        if (result == null && mayRecur && !loweredBefore.isEmpty()) {
            result = loweredBefore.get(node);
        }
        if (result == null) {
            Src outer = place;
            Src own = node.src();
            place = own.exists() ? own : outer;
            path.push(node);
            result = applyRules(node, 0);
            path.pop();
            place = outer;
            if (mayRecur) {
                lowered.put(node, result);
            }
            if (node == root && !isTrial && written >= Shortening.LEAST_GROWTH && !reporter.hasErrors()) {
                result = Shortening.of(node, result, rules, this);
            }
        } else {
            written += node.src().last() - node.src().first();
        }
        return (T) result;
    }

    /** A lowering of the same tree whose findings are discarded, with which a pass can look at the target's SQL. */
    public Lowering trial() {
        Lowering trial = new Lowering(rules, target, environment, settings, reporter.scratch());
        trial.analysis = analysis;
        trial.isTrial = true;
        trial.loweredBefore = loweredBefore;
        return trial;
    }

    /** A trial that takes over what is lowered already, until it analyses another tree. */
    Lowering trialFromHere() {
        Lowering trial = trial();
        trial.loweredBefore = lowered;
        return trial;
    }

    /** Whether this is the whole tree that was analysed. */
    public boolean isRoot(Node node) {
        return node == root;
    }

    /** Whether an expression has a translation of its own. A rule can merge it into its parent's. */
    public boolean isLowered(Node expr) {
        return lowered.containsKey(expr);
    }

    List<Finding> findings() {
        return reporter.findings();
    }

    public List<Expr> lowerAll(List<Expr> exprs) {
        return Loops.map(exprs, this::lower);
    }

    /** The same node over lowered children, with no rule applied to itself. */
    public <T extends Node> T lowerChildren(T node) {
        return Trees.map(node, lowering);
    }

    /** Builds and lowers a call of a Snowflake function, or of an internal one such as {@code _DIVIDE}. */
    public Expr call(String function, Expr... arguments) {
        return this.<Expr>lower(Call.of(function, arguments));
    }

    @SuppressWarnings("unchecked")
    Node applyRules(Node node, int first) {
        Rule<?>[] candidates = rules.rulesFor(node);
        for (int i = first; i < candidates.length; i++) {
            Node result = ((Rule<Node>) candidates[i]).apply(node, this);
            if (result != null) {
                written += result instanceof Form form ? form.parts().size() : 0;
                Src own = result == node ? Src.NONE : node.src();
                boolean moved = own.exists() && !own.equals(result.src());
                return moved && (node instanceof Expr || node instanceof Relation || node instanceof Query.Body)
                        ? Form.replacing(node, result)
                        : result;
            }
        }
        return lowerChildren(node);
    }

    /** Called by the printer for each node that it prints. Checks names, and finds a repeated {@code RANDOM()}. */
    public void observe(Node node) {
        if (node instanceof Ident name) {
            NameLimits.check(name, reporter, target);
        }
        Query misplaced = analysis().hasSubqueryArgument() ? LambdaLimits.rejectedSubquery(node, this) : null;
        if (misplaced != null) {
            report(
                    QueryCode.VALUES_DIFFER,
                    misplaced.src(),
                    "the function around this subquery needs a lambda on " + title()
                            + ", which may reject a subquery there",
                    "Compute the subquery's value in a CTE, and join it, in the source.");
        }
        dependencies.observe(node);
    }

    public Analysis analysis() {
        if (analysis == null) {
            analysis = Analysis.of(Expr.Literal.ofNull(), environment, rules.functions, settings.decimalIntegers());
        }
        return analysis;
    }

    public @Nullable Binding binding(Expr.Column column) {
        return analysis().binding(column);
    }

    public Columns columns(Node node) {
        return analysis().columns(node);
    }

    public List<FromSource> sources(Node node) {
        return analysis().sources(node);
    }

    public Type type(Expr expr) {
        return analysis().type(expr);
    }

    /** The constant behind any parentheses, select aliases and session variables. */
    public Expr.@Nullable Literal literal(Expr expr) {
        return Constants.of(analysis().resolved(expr), environment);
    }

    /** The value of an integer constant. Null above 14 digits, so that callers can scale it without overflow. */
    public @Nullable Long wholeConstant(Expr value) {
        Expr.Literal literal = literal(value);
        BigDecimal constant = literal != null && literal.kind() == Expr.Literal.Kind.NUMBER
                ? ArithmeticTypes.constant(literal.value())
                : null;
        return constant != null && constant.scale() == 0 && constant.precision() <= 14
                ? Long.valueOf(constant.longValue())
                : null;
    }

    /** A Snowflake cast, not yet lowered. */
    public Expr cast(Expr value, Type to) {
        Type from = type(value);
        // A cast to ARRAY would leave a native array as it is. A cast to VARIANT makes it JSON.
        Type named = to.isJson() && from.element() != null ? Type.VARIANT : to;
        Expr cast = new Expr.Cast(Src.NONE, value, DeclaredTypes.name(named), Expr.Cast.Style.CAST);
        return analysis().typed(cast, to.orNull(from.nullable() || from.isJson()));
    }

    /** The target's own CAST of a lowered value, with none of Snowflake's conversion rules. */
    public Expr targetCast(Expr lowered, Type to) {
        return new Expr.Cast(Src.NONE, lowered, typeName(to), Expr.Cast.Style.CAST);
    }

    /** Gives lowered SQL a Snowflake type, so that it can be an argument of other rules without being lowered again. */
    public Expr typed(Expr lowered, Type type) {
        return analysis().typed(Form.of("$1", lowered), type);
    }

    /** The value, inside a Snowflake cast if the target would not convert it alike. It is not yet lowered. */
    public Expr convert(Expr value, Type to) {
        return Conversions.isNeeded(to.droppedDigits() > 0 ? analysis().columnType(value) : type(value), to)
                ? cast(value, to)
                : value;
    }

    /** The target's name for a type. */
    public TypeName typeName(Type type) {
        boolean zoned = settings.zonedTimestamps() && type.is(Type.Kind.NTZ);
        return TypeName.of(target.types().apply(zoned ? Type.of(Type.Kind.LTZ) : type));
    }

    public boolean supports(Feature feature) {
        return target.features().contains(feature);
    }

    public QueryTarget target() {
        return target;
    }

    /** The name of the target in messages. */
    public String title() {
        return target.title();
    }

    public StatementScope environment() {
        return environment;
    }

    public Settings settings() {
        return settings;
    }

    public Dependencies dependencies() {
        return dependencies;
    }

    /** The span of the innermost source node that is being lowered. */
    public Src place() {
        return place;
    }

    /** The nodes that are being lowered, innermost first. */
    public Iterable<Node> path() {
        return path;
    }

    /** The innermost node of this class that is being lowered. */
    public <T extends Node> @Nullable T enclosing(Class<T> kind) {
        return path.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElse(null);
    }

    public void report(Code code, String message, String hint) {
        reporter.report(code, place, message, hint);
    }

    public void report(Code code, Src at, String message, String hint) {
        reporter.report(code, at.exists() ? at : place, message, hint);
    }

    /**
     * Whether the expression that is being lowered takes its plain form. Ask only once that form is sure to fit.
     *
     * @param breaks finds a row that breaks the assumption: Snowflake SQL, with {@code $1} and so on for the operands
     */
    public boolean assumes(Assumption assumption, String breaks, Expr... operands) {
        PlainForm form = PlainForm.of(assumption, place, breaks, List.of(operands));
        return !form.testsMadeUpValue(analysis()) && plainForms().offer(form);
    }

    public PlainForms plainForms() {
        return reporter.plainForms();
    }

    /** Says for which inputs the translation gives another value. */
    public void warn(String message, String hint) {
        report(QueryCode.VALUES_DIFFER, message, hint);
    }

    /** Explains a rewrite that a reviewer would question. */
    public void note(String message) {
        report(QueryCode.REWRITTEN, message, "");
    }

    /** Reports an error, which makes the statement manual. Returns a stand-in, so that later errors are found too. */
    public Form refuse(String what) {
        return refuse(QueryCode.NO_CONSTRUCT, what + " has no translation for " + target.title(), BY_HAND);
    }

    public Form refuse(Code code, String message, String hint) {
        report(code, message, hint);
        return Form.of("NULL");
    }

    /** Warns, once a statement, that the form chosen here is right only for some types. */
    public void assumeType(String what) {
        if (!reporter.has(QueryCode.TYPE_ASSUMED)) {
            String column = UnknownTypes.firstColumn(this);
            report(
                    QueryCode.TYPE_ASSUMED,
                    what + " depends on " + (column == null ? "a type that" : "the type of " + column + ", which")
                            + " is not known, so its value can differ",
                    declareHint("Cast the value to its type in the source."));
        }
    }

    /** Asks for the DDL of the tables whose columns are unknown, or gives the other hint if there are none. */
    public String declareHint(String otherwise) {
        String tables = String.join(", ", analysis().undeclared());
        return tables.isEmpty() ? otherwise : "Add the CREATE TABLE of " + tables + " to the input.";
    }
}
