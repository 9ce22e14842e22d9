package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Among.TRUE;
import static io.dtmigrate.rehearse.generate.Criterion.Beyond.POSITIVE;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.IntervalPart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Traces expressions. It passes calls and conditions on to the tracers for those. */
final class ExprTracer {
    private static final int FEW_DIGITS = 8;

    final QueryTracer queries;
    final ConditionTracer conditions = new ConditionTracer(this);
    final DocumentTracer documents = new DocumentTracer(this);

    private final CallTracer calls = new CallTracer(this);
    private final Map<Expr, Flow> traced = new IdentityHashMap<>();

    /** The slots that the enclosing {@code CASE} tests, so that a zero there need not reach a division. */
    private final List<Slot> guarded = new ArrayList<>();

    ExprTracer(QueryTracer queries) {
        this.queries = queries;
    }

    List<Flow> flows(List<Expr> exprs) {
        return exprs.stream().map(this::flow).toList();
    }

    Flow flow(Expr expr) {
        Flow known = traced.get(expr);
        if (known == null) {
            traced.put(expr, Flow.Computed.UNKNOWN);
            known = trace(expr);
            traced.put(expr, known);
        }
        return known;
    }

    /** An expression where a Boolean is expected. */
    Flow condition(Expr expr) {
        return read(expr, Meaning.BOOLEAN);
    }

    /** An expression that Snowflake converts unasked, if it is text or a VARIANT. */
    Flow read(Expr expr, Meaning meaning) {
        Flow flow = flow(expr);
        if (isLoose(expr)) {
            flow.read(meaning, "", true);
        }
        return flow;
    }

    boolean isLoose(Expr expr) {
        Meaning own = meaning(expr);
        return own == null || own == Meaning.TEXT;
    }

    @Nullable
    Meaning meaning(Expr expr) {
        return Meaning.of(queries.analysis.type(expr));
    }

    /** Expressions that Snowflake converts to one type. */
    List<Flow> alike(List<Expr> exprs) {
        Meaning common = exprs.stream()
                .map(expr -> isDateText(flow(expr).constant()) ? Meaning.DATE : meaning(expr))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        for (Expr expr : exprs) {
            if (common != null && isLoose(expr)) {
                // Text that is compared with '2024-01-31' may be any text.
                flow(expr).read(common, "", !exprs.stream().allMatch(this::isLoose));
            }
        }
        List<Flow> flows = flows(exprs);
        queries.project.peers.add(flows);
        return flows;
    }

    private static boolean isDateText(@Nullable Object constant) {
        return constant instanceof String text && text.matches("\\d{4}-\\d\\d-\\d\\d.*");
    }

    /** Notes that a value is converted to a type, and must fit it. */
    static void convert(Flow flow, Type type, boolean strict) {
        Meaning meaning = Meaning.of(type);
        if (meaning != null) {
            flow.read(meaning, "", strict);
        }
        if (strict && meaning != null && meaning.isTemporal() && flow instanceof Flow.Computed text) {
            keepDateParts(text);
        }
        if (type.is(Type.Kind.FLOAT) || type.scale() > 0) {
            flow.mark(Slot.Role.FRACTIONAL);
        }
        if (type.is(Type.Kind.ARRAY)) {
            flow.inside(Slot::element);
        }
        if (strict && type.is(Type.Kind.TEXT) && type.precision() > 0) {
            flow.through(Lens.LENGTH).require(new Criterion.Beyond(BigDecimal.valueOf(type.precision()), false, true));
        } else if (strict && type.is(Type.Kind.NUMBER)) {
            BigDecimal limit = new BigDecimal("0.9").scaleByPowerOfTen(type.wholeDigits());
            flow.require(new Criterion.Beyond(limit, false, false));
            flow.require(new Criterion.Beyond(limit.negate(), true, false));
            if (type.wholeDigits() <= FEW_DIGITS) {
                flow.inputs.stream()
                        .filter(slot -> !flow.slots.contains(slot))
                        .forEach(slot -> slot.roles.add(Slot.Role.MODEST));
            }
        }
    }

    /** Makes {@code y || '-' || m || '-01'} a date that exists. */
    private static void keepDateParts(Flow.Computed text) {
        List<Flow> parts = text.parts;
        if (!text.function.equals("||")
                || parts.size() < 4
                || !"-".equals(parts.get(1).constant())) {
            return;
        }
        int[][] ranges = {{1900, 2099}, {1, 12}, {1, 28}};
        for (int at = 0; at < ranges.length && 2 * at < parts.size(); at++) {
            Flow part = parts.get(2 * at);
            part.read(Meaning.NUMBER, "", true);
            part.require(new Criterion.Among(IntStream.rangeClosed(ranges[at][0], ranges[at][1])
                    .<Object>mapToObj(BigDecimal::valueOf)
                    .toList()));
        }
    }

    /** Keeps a divisor from being zero, unless the query sees to that. */
    void divideBy(Expr divisor) {
        Flow flow = read(divisor, Meaning.NUMBER);
        boolean safe = queries.analysis.resolved(divisor) instanceof Call call
                && call.name().key().startsWith("NULLIF");
        if (!safe && !guarded.containsAll(flow.inputs)) {
            flow.require(POSITIVE);
            flow.require(new Criterion.Beyond(BigDecimal.ONE, true, true));
            flow.inputs.forEach(slot -> slot.roles.add(Slot.Role.REQUIRED));
        }
    }

    /** {@code CASE}, {@code IFF} or {@code DECODE}. One result more than there are tests is the {@code ELSE}. */
    Flow branching(List<Flow> tests, List<Expr> results) {
        int outer = guarded.size();
        tests.forEach(test -> guarded.addAll(test.inputs));
        List<Flow> flows = alike(results);
        guarded.subList(outer, guarded.size()).clear();
        List<Flow.Option> options = new ArrayList<>();
        Need passedOver = Need.NOTHING;
        for (int at = 0; at < tests.size(); at++) {
            Need chosen = Need.all(tests.get(at).passing(TRUE).ifPossible(), passedOver);
            queries.project.branches.add(chosen);
            options.add(new Flow.Option(chosen, flows.get(at)));
            passedOver =
                    Need.all(passedOver, tests.get(at).passing(TRUE.negated()).ifPossible());
        }
        options.add(
                new Flow.Option(passedOver, flows.size() > tests.size() ? flows.get(tests.size()) : Flow.Fixed.NULL));
        return Flow.choice(options);
    }

    private Flow trace(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return new Flow.Fixed(
                    switch (literal.kind()) {
                        case NULL -> null;
                        case BOOLEAN -> Boolean.valueOf(literal.value());
                        case NUMBER -> Objects.requireNonNullElse(Scalars.number(literal.value()), BigDecimal.ONE);
                        case STRING, BINARY -> literal.value();
                    });
        } else if (expr instanceof Expr.Column column) {
            return column(column);
        } else if (expr instanceof Expr.Variable variable) {
            Expr value = queries.catalog.variable(variable.name());
            return value == null ? Flow.Computed.UNKNOWN : flow(value);
        } else if (expr instanceof Expr.Paren paren) {
            return flow(paren.inner());
        } else if (expr instanceof Expr.Named named) {
            return flow(named.value());
        } else if (expr instanceof Call call) {
            return calls.trace(call);
        } else if (expr instanceof Expr.Cast cast) {
            return cast(cast.value(), queries.analysis.declared(cast.type()), cast.style() != Expr.Cast.Style.TRY_CAST);
        } else if (expr instanceof Expr.Case choice) {
            return choice(choice);
        } else if (expr instanceof Expr.Path path) {
            return documents.path(flow(path.base()), flows(path.steps()));
        } else if (expr instanceof Expr.Subquery subquery) {
            return subquery(subquery);
        } else if (expr instanceof Expr.Binary binary && !binary.operator().compares()) {
            return arithmetic(binary);
        } else if (expr instanceof Expr.Unary sign && sign.operator() != Operator.NOT) {
            BigDecimal times = BigDecimal.valueOf(sign.operator() == Operator.MINUS ? -1 : 1);
            return read(sign.operand(), Meaning.NUMBER).through(Lens.linear(times, BigDecimal.ONE, BigDecimal.ZERO));
        }
        Flow truth = conditions.trace(expr);
        List<Expr> parts = Trees.children(expr).stream()
                .filter(Expr.class::isInstance)
                .map(Expr.class::cast)
                .toList();
        return truth != null ? truth : new Flow.Computed("||", flows(parts), null);
    }

    private Flow column(Expr.Column column) {
        Binding binding = queries.analysis.binding(column);
        if (binding instanceof Binding.OfAlias alias) {
            return flow(alias.item().value());
        } else if (binding instanceof Binding.OfParameter parameter) {
            return flow(parameter.call().arguments().get(0)).inside(Slot::element);
        }
        Flow flow = binding instanceof Binding.OfColumn of ? queries.column(of) : Flow.Computed.UNKNOWN;
        flow.mark(Slot.Role.READ);
        return flow;
    }

    Flow cast(Expr value, Type type, boolean strict) {
        Flow flow = flow(value);
        Meaning from = meaning(value);
        Meaning to = Meaning.of(type);
        if (from == Meaning.NUMBER && to != null && to.isTemporal()) {
            return calls.sinceEpoch(flow, 0);
        }
        if (isLoose(value) || from == to) {
            convert(flow, type, strict);
        }
        if (!strict) {
            flow.mark(Slot.Role.TEXT_ONLY);
        }
        if (to == Meaning.DATE) {
            return flow.through(Lens.truncation(DatePart.DAY));
        }
        Object fixed = to == null || flow.constant() == null ? null : Scalars.as(to, flow.constant());
        return fixed == null || fixed.equals(flow.constant()) ? flow : new Flow.Fixed(fixed);
    }

    private Flow choice(Expr.Case choice) {
        Expr subject = choice.subject();
        List<Flow> tests = choice.whens().stream()
                .map(when ->
                        subject == null ? condition(when.condition()) : conditions.equal(subject, when.condition()))
                .toList();
        return branching(
                tests,
                Stream.concat(choice.whens().stream().map(Expr.When::result), Stream.ofNullable(choice.otherwise()))
                        .toList());
    }

    private Flow subquery(Expr.Subquery subquery) {
        TracedRelation rows = queries.query(subquery.query());
        if ("EXISTS".equals(subquery.prefix())) {
            return new Flow.Truth(rows.need(), rows.need().prevented(), List.of());
        }
        queries.project.branches.add(rows.need());
        return rows.flows().isEmpty()
                ? Flow.Computed.UNKNOWN
                : Flow.choice(List.of(new Flow.Option(rows.need(), rows.flows().get(0))));
    }

    private Flow arithmetic(Expr.Binary binary) {
        Operator operator = binary.operator();
        int sign = operator == Operator.MINUS ? -1 : 1;
        if (operator != Operator.PLUS && operator != Operator.MINUS) {
            if (operator != Operator.TIMES) {
                divideBy(binary.right());
            }
            return product(read(binary.left(), Meaning.NUMBER), operator, read(binary.right(), Meaning.NUMBER));
        } else if (Trees.bare(binary.right()) instanceof Expr.Interval interval) {
            Flow time = read(binary.left(), Meaning.TIMESTAMP);
            for (IntervalPart part : IntervalPart.parse(interval.text())) {
                time = calls.shifted(time, part.unit(), sign * part.amount());
            }
            return time;
        }
        Flow left = flow(binary.left());
        Flow right = flow(binary.right());
        boolean onDate = meaning(binary.left()) == Meaning.DATE;
        if (onDate && sign < 0 && isLoose(binary.right())) {
            right.read(Meaning.DATE, "", true);
        }
        left.mark(Slot.Role.SUMMAND);
        right.mark(Slot.Role.SUMMAND);
        if (right.constant() instanceof BigDecimal amount) {
            return left.through(
                    onDate
                            ? Lens.shift(DatePart.DAY, sign * amount.longValue())
                            : Lens.linear(BigDecimal.ONE, BigDecimal.ONE, sign < 0 ? amount.negate() : amount));
        } else if (left.constant() instanceof BigDecimal amount) {
            return right.through(Lens.linear(BigDecimal.valueOf(sign), BigDecimal.ONE, amount));
        }
        return onDate && sign < 0
                ? calls.distance(DatePart.DAY, right, left)
                : new Flow.Computed(operator.spelling(), List.of(left, right), left);
    }

    static Flow product(Flow left, Operator operator, Flow right) {
        if (operator == Operator.TIMES && left.constant() != null && right.constant() == null) {
            return product(right, operator, left);
        } else if (operator != Operator.MODULO && right.constant() instanceof BigDecimal by && by.signum() != 0) {
            return left.through(
                    operator == Operator.TIMES
                            ? Lens.linear(by, BigDecimal.ONE, BigDecimal.ZERO)
                            : Lens.linear(BigDecimal.ONE, by, BigDecimal.ZERO));
        }
        return new Flow.Computed(operator.spelling(), List.of(left, right), operator == Operator.MODULO ? null : left);
    }
}
