package io.dtmigrate.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@code SELECT} block. */
public record Select(
        Src src,
        boolean distinct,
        List<Item> items,
        @Nullable From from,
        @Nullable Filter where,
        @Nullable GroupBy groupBy,
        @Nullable Filter having,
        @Nullable Filter qualify)
        implements Query.Body {
    public static Select of(List<Item> items, @Nullable From from) {
        return new Select(Src.NONE, false, items, from, null, null, null, null);
    }

    public Select withDistinct(boolean other) {
        return new Select(src, other, items, from, where, groupBy, having, qualify);
    }

    public Select withItems(List<Item> others) {
        return new Select(src, distinct, others, from, where, groupBy, having, qualify);
    }

    public Select withFrom(@Nullable From other) {
        return new Select(src, distinct, items, other, where, groupBy, having, qualify);
    }

    public Select withWhere(@Nullable Filter other) {
        return new Select(src, distinct, items, from, other, groupBy, having, qualify);
    }

    public Select withGroupBy(@Nullable GroupBy other) {
        return new Select(src, distinct, items, from, where, other, having, qualify);
    }

    public Select withHaving(@Nullable Filter other) {
        return new Select(src, distinct, items, from, where, groupBy, other, qualify);
    }

    public Select withQualify(@Nullable Filter other) {
        return new Select(src, distinct, items, from, where, groupBy, having, other);
    }

    /** One entry of a select list. */
    public record Item(Src src, Expr value, @Nullable Ident alias) implements Node {
        public static Item of(Expr value, @Nullable Ident alias) {
            return new Item(Src.NONE, value, alias);
        }

        @Override
        public Node map(Mapper m) {
            return new Item(src, m.one(value), alias);
        }
    }

    /** A condition after {@code WHERE}, {@code HAVING}, {@code QUALIFY} or {@code ON}. */
    public record Filter(Src src, String keyword, Expr condition) implements Node {
        @Override
        public Node map(Mapper m) {
            return new Filter(src, keyword, m.one(condition));
        }
    }

    /** {@code GROUP BY}. It has no keys for {@code GROUP BY ALL}. */
    public record GroupBy(Src src, List<Expr> keys) implements Node {
        @Override
        public Node map(Mapper m) {
            return new GroupBy(src, m.all(keys));
        }
    }

    /** {@code ROLLUP}, {@code CUBE} or {@code GROUPING SETS}, as a key of a {@link GroupBy}. */
    public record Grouping(Src src, String words, List<Expr> keys) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Grouping(src, words, m.all(keys));
        }
    }

    /**
     * {@code START WITH ... CONNECT BY ...}. Few queries have one, so it stands as the first condition of WHERE.
     *
     * @param start null if every row is a root
     */
    public record Hierarchy(Src src, @Nullable Expr start, Expr link) implements Expr {
        @Override
        public Node map(Mapper m) {
            return new Hierarchy(src, m.optional(start), m.one(link));
        }
    }

    @Override
    public Node map(Mapper m) {
        return new Select(
                src,
                distinct,
                m.all(items),
                m.optional(from),
                m.optional(where),
                m.optional(groupBy),
                m.optional(having),
                m.optional(qualify));
    }
}
