package io.dtmigrate.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Special syntax for what is also a function, such as {@code [1]} or {@code RLIKE}, is a {@link Call}. */
public interface Expr extends Node {
    default Precedence precedence() {
        return Precedence.PRIMARY;
    }

    /** A constant. A string's value is decoded, a number's is as written, and a binary's is hexadecimal. */
    record Literal(Src src, Kind kind, String value) implements Expr, Leaf {
        /** The sorts of constant. */
        public enum Kind {
            NULL,
            BOOLEAN,
            NUMBER,
            STRING,
            BINARY
        }

        public static Literal ofNull() {
            return new Literal(Src.NONE, Kind.NULL, "NULL");
        }

        public static Literal of(String text) {
            return new Literal(Src.NONE, Kind.STRING, text);
        }

        public static Literal of(long number) {
            return new Literal(Src.NONE, Kind.NUMBER, Long.toString(number));
        }

        public static Literal of(boolean truth) {
            return new Literal(Src.NONE, Kind.BOOLEAN, truth ? "TRUE" : "FALSE");
        }

        @Override
        public Precedence precedence() {
            return kind == Kind.NUMBER && value.startsWith("-") ? Precedence.SIGN : Precedence.PRIMARY;
        }
    }

    /** A column, a select alias, a lambda's parameter, a bare date part, {@code $1} or a placeholder. */
    record Column(Src src, List<Ident> parts, Ident name) implements Expr, Leaf {
        /** Its name is the last part. */
        public Column(Src src, List<Ident> parts) {
            this(src, parts, parts.get(parts.size() - 1));
        }

        public static Column of(Ident... parts) {
            return new Column(Src.NONE, List.of(parts));
        }
    }

    /** A session variable, by its name in upper case without the dollar sign. */
    record Variable(Src src, String name) implements Expr, Leaf {}

    /** {@code *} or {@code t.*}, with its modifiers. */
    record Star(
            Src src,
            List<Ident> qualifier,
            @Nullable String ilike,
            List<Ident> excluded,
            List<Select.Item> replaced,
            List<Select.Item> renamed)
            implements Expr {
        /** Whether it includes the columns of this table: {@code *} always does, and {@code t.*} only for {@code t}. */
        public boolean covers(@Nullable Ident relation) {
            return qualifier.isEmpty()
                    || (relation != null
                            && qualifier.get(qualifier.size() - 1).key().equals(relation.key()));
        }

        public static Star of(Ident... qualifier) {
            return new Star(Src.NONE, List.of(qualifier), null, List.of(), List.of(), List.of());
        }

        public boolean isPlain() {
            return ilike == null && excluded.isEmpty() && replaced.isEmpty() && renamed.isEmpty();
        }

        @Override
        public Node map(Mapper m) {
            return new Star(src, qualifier, ilike, excluded, m.all(replaced), m.all(renamed));
        }
    }

    /** An argument passed as {@code name => value}. */
    record Named(Src src, Ident name, Expr value) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Named(src, name, m.one(value));
        }
    }

    /** A lambda. It has a type for each parameter, or none at all. */
    record Lambda(Src src, List<Ident> parameters, List<TypeName> types, Expr body) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Lambda(src, parameters, types, m.one(body));
        }
    }

    /** A conversion, written in one of four ways. */
    record Cast(Src src, Expr value, TypeName type, Style style) implements Expr {
        /** {@code CAST(x AS t)}, {@code TRY_CAST(x AS t)}, {@code x::t} and {@code t 'x'}. */
        public enum Style {
            CAST,
            TRY_CAST,
            SUFFIX,
            PREFIX
        }

        @Override
        public Node map(Mapper m) {
            return new Cast(src, m.one(value), m.one(type), style);
        }
    }

    /** {@code NOT}, {@code -} or {@code +} before a value. */
    record Unary(Src src, Operator operator, Expr operand) implements Expr {
        @Override
        public Precedence precedence() {
            return operator == Operator.NOT ? Precedence.NOT : Precedence.SIGN;
        }

        @Override
        public Node map(Mapper m) {
            return new Unary(src, operator, m.one(operand));
        }
    }

    /** Arithmetic or a comparison. */
    record Binary(Src src, Expr left, Operator operator, Expr right) implements Expr {
        public static Binary of(Expr left, Operator operator, Expr right) {
            return new Binary(Src.NONE, left, operator, right);
        }

        @Override
        public Precedence precedence() {
            return operator.precedence();
        }

        @Override
        public Node map(Mapper m) {
            return new Binary(src, m.one(left), operator, m.one(right));
        }
    }

    /** Two or more operands joined by {@code AND}, {@code OR} or {@code ||}. */
    record Chain(Src src, Operator operator, List<Expr> operands) implements Expr {
        /** A chain, or the operand itself if there is only one. */
        public static Expr of(Operator operator, List<Expr> operands) {
            return operands.size() == 1 ? operands.get(0) : new Chain(Src.NONE, operator, operands);
        }

        @Override
        public Precedence precedence() {
            return operator.precedence();
        }

        @Override
        public Node map(Mapper m) {
            return new Chain(src, operator, m.all(operands));
        }
    }

    /** A predicate such as {@code IS NULL} or {@code BETWEEN}, with the precedence of a comparison. */
    interface Test extends Expr {
        Expr value();

        boolean negated();

        @Override
        default Precedence precedence() {
            return Precedence.COMPARISON;
        }
    }

    /** {@code IS NULL}, {@code IS TRUE} or {@code IS FALSE}. */
    record Is(Src src, Expr value, boolean negated, String word) implements Test {
        public static Is isNull(Expr value) {
            return new Is(Src.NONE, value, false, "NULL");
        }

        public static Is notNull(Expr value) {
            return new Is(Src.NONE, value, true, "NULL");
        }

        @Override
        public Node map(Mapper m) {
            return new Is(src, m.one(value), negated, word);
        }
    }

    /** {@code BETWEEN}. */
    record Between(Src src, Expr value, boolean negated, Expr low, Expr high) implements Test {
        @Override
        public Node map(Mapper m) {
            return new Between(src, m.one(value), negated, m.one(low), m.one(high));
        }
    }

    /** {@code IN} a {@link Row} or a {@link Subquery}. */
    record In(Src src, Expr value, boolean negated, Expr set) implements Test {
        @Override
        public Node map(Mapper m) {
            return new In(src, m.one(value), negated, m.one(set));
        }
    }

    /** {@code LIKE} or {@code ILIKE}. With the quantifier {@code ANY} or {@code ALL}, the pattern is a {@link Row}. */
    record Like(
            Src src,
            Expr value,
            boolean negated,
            boolean ignoresCase,
            @Nullable String quantifier,
            Expr pattern,
            @Nullable Expr escape)
            implements Test {
        @Override
        public Node map(Mapper m) {
            return new Like(src, m.one(value), negated, ignoresCase, quantifier, m.one(pattern), m.optional(escape));
        }
    }

    /** {@code CASE}. */
    record Case(
            Src src,
            @Nullable Expr subject,
            List<When> whens,
            @Nullable Expr otherwise) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Case(src, m.optional(subject), m.all(whens), m.optional(otherwise));
        }
    }

    /** One branch of a {@link Case}. */
    record When(Src src, Expr condition, Expr result) implements Node {
        @Override
        public Node map(Mapper m) {
            return new When(src, m.one(condition), m.one(result));
        }
    }

    /** The author's parentheses. */
    record Paren(Src src, Expr inner) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Paren(src, m.one(inner));
        }
    }

    /** A list in parentheses. */
    record Row(Src src, List<Expr> items) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Row(src, m.all(items));
        }
    }

    /** A query in parentheses, after {@code EXISTS}, {@code ANY}, {@code SOME}, {@code ALL} or nothing. */
    record Subquery(Src src, @Nullable String prefix, Query query) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Subquery(src, prefix, m.one(query));
        }
    }

    /** A path into semi-structured data, such as {@code v:a.b[0]}. Each key becomes a string literal. */
    record Path(Src src, Expr base, List<Expr> steps) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Path(src, m.one(base), m.all(steps));
        }
    }

    /**
     * An interval constant. Its text holds the unit too, wherever that stood: {@code 1 day, 2 hours}.
     *
     * @param qualified whether the unit stood after the quotes, as in {@code INTERVAL '3' DAY}
     */
    record Interval(Src src, String text, boolean qualified) implements Expr, Leaf {}

    /** {@code b.id(+)}, which makes b the optional side of an outer join. */
    record OuterMark(Src src, Expr column) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new OuterMark(src, m.one(column));
        }
    }
}
