package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.TableFunctions;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.clauses.QueryParts;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The translation of one FLATTEN, SPLIT_TO_TABLE or STRTOK_SPLIT_TO_TABLE: the target's joins, such as
 * {@code LATERAL VIEW EXPLODE(a) f}, a filter on their rows, and an expression for each of Snowflake's columns.
 */
final class FlattenJoin {
    private static final List<String> PARAMETERS = List.of("INPUT", "PATH", "OUTER", "RECURSIVE", "MODE");

    final Ident name;
    final List<Relation.TableCall> joins = new ArrayList<>();

    @Nullable
    Expr filter;

    /** What has no translation, if anything. */
    @Nullable
    String obstacle;

    private final Relation.TableCall relation;
    private final Set<String> used;
    private final Lowering cx;
    private final Map<String, Expr> columns = new HashMap<>();
    private boolean outer;

    /**
     * @param used the columns that are read, by Snowflake's own names for them
     * @param taken the names of the block's relations
     */
    FlattenJoin(Relation.TableCall relation, Set<String> used, Set<String> taken, Lowering cx) {
        this.relation = relation;
        this.used = used;
        this.cx = cx;
        name = relation.alias() == null
                ? QueryParts.freshName("f", taken)
                : relation.alias().name().detached();
        Call call = relation.call();
        if (call.is("FLATTEN")) {
            flatten(call, taken);
        } else {
            String split = call.is("SPLIT_TO_TABLE") ? "SPLIT" : "STRTOK_TO_ARRAY";
            join(used.contains("INDEX") ? "_POSEXPLODE" : "_EXPLODE", Call.of(Src.NONE, split, call.arguments()), name);
            columns.put("INDEX", Expr.Binary.of(own("index"), Operator.PLUS, Expr.Literal.of(1)));
            columns.put("VALUE", own("value"));
        }
    }

    static boolean isOne(Relation relation) {
        return relation instanceof Relation.TableCall function
                && switch (function.call().name().key()) {
                    case "FLATTEN", "SPLIT_TO_TABLE", "STRTOK_SPLIT_TO_TABLE" -> true;
                    default -> false;
                };
    }

    /** Snowflake's names for the columns of such a function, in order. */
    static List<String> columnNames(Relation.TableCall function) {
        return function.call().name().key().equals("FLATTEN")
                ? List.of("SEQ", "KEY", "PATH", "INDEX", "VALUE", "THIS")
                : List.of("SEQ", "INDEX", "VALUE");
    }

    Expr column(String key) {
        Expr value = columns.get(key);
        if (value != null) {
            return value;
        }
        return Lists.cast(Expr.Literal.ofNull(), key.equals("KEY") ? Type.TEXT : Type.BIGINT);
    }

    boolean isOuter() {
        return outer;
    }

    /** With no table before it there is one input row, and so one SEQ. */
    void standAlone() {
        columns.put("SEQ", Expr.Literal.of(1));
    }

    private void flatten(Call call, Set<String> taken) {
        Expr input = TableFunctions.argument(call, "INPUT", 0);
        String path = constant(call, "PATH", "");
        String mode = constant(call, "MODE", "BOTH").toUpperCase(Locale.ROOT);
        List<Expr> steps = PathAccess.steps(path);
        outer = constant(call, "OUTER", "FALSE").equalsIgnoreCase("TRUE");
        boolean recursive = constant(call, "RECURSIVE", "FALSE").equalsIgnoreCase("TRUE");
        if (recursive && !cx.supports(Feature.LATERAL_JOIN)) {
            obstacle = "FLATTEN with RECURSIVE";
        }
        boolean named = Loops.all(
                call.arguments(),
                argument -> !(argument instanceof Expr.Named given)
                        || PARAMETERS.contains(given.name().key()));
        if (input == null
                || steps == null
                || !named
                || !List.of("BOTH", "ARRAY", "OBJECT").contains(mode)) {
            obstacle = "FLATTEN with these arguments";
            return;
        }
        if (!steps.isEmpty()) {
            input = new Expr.Path(Src.NONE, Lists.json(input, cx.analysis()), steps);
        }
        if (recursive) {
            tree(Lists.json(input, cx.analysis()), path, mode);
        } else {
            columns.put("THIS", qualified(input));
            expand(input, mode, taken);
            columns.put("PATH", path(path));
        }
        if (outer && (used.contains("THIS") || used.contains("PATH"))) {
            cx.warn(
                    "in the row that OUTER adds, the PATH and THIS of FLATTEN can differ",
                    "Snowflake's manual gives two accounts of them. Compare those rows on both engines.");
        }
    }

    private void tree(Expr json, String path, String mode) {
        Expr arrays = Expr.Literal.of(!mode.equals("OBJECT"));
        Expr objects = Expr.Literal.of(!mode.equals("ARRAY"));
        Call call = Call.of("_EXPLODE_TREE", json, Expr.Literal.of(path), arrays, objects, Expr.Literal.of(outer));
        joins.add(new Relation.TableCall(relation.src(), call, Relation.Alias.of(name)));
        List.of("key", "path", "index", "value", "this")
                .forEach(column -> columns.put(column.toUpperCase(Locale.ROOT), own(column)));
    }

    private void expand(Expr input, String mode, Set<String> taken) {
        Type type = cx.type(input);
        boolean arrays = !mode.equals("OBJECT") && !type.is(Kind.OBJECT);
        boolean objects = !mode.equals("ARRAY") && !type.is(Kind.ARRAY);
        Expr json = Lists.json(input, cx.analysis());
        if (!objects) {
            Expr none = Lists.cast(Expr.Literal.ofNull(), Type.VARIANT);
            list(Lists.of(mode.equals("OBJECT") ? none : input, cx.analysis()));
        } else if (cx.supports(Feature.LATERAL_JOIN)) {
            Expr plain = cx.supports(Feature.CORRELATED_TABLE_FUNCTIONS) ? json : withoutNullIf(json);
            join("_EXPLODE_JSON", arrays ? plain : Call.of("AS_OBJECT", plain), name);
            columns.put("KEY", own("key"));
            columns.put("VALUE", own("value"));
            columns.put("INDEX", Call.of("_WHEN", Expr.Is.isNull(own("key")), own("index")));
        } else if (!arrays) {
            join("_EXPLODE_OBJECT", json, name);
            columns.put("KEY", own("key"));
            columns.put("VALUE", own("member"));
        } else if (used.contains("KEY") || used.contains("PATH")) {
            bothViews(json, QueryParts.freshName(name.text() + "_object", taken));
        } else {
            list(Call.of("_CONTENTS", json));
            columns.put("INDEX", Call.of("_WHEN", Call.of("IS_ARRAY", qualified(json)), own("index")));
        }
    }

    /** Spark plans a NULLIF there as a subquery, which may not read a VARIANT. So it becomes a CASE. */
    private Expr withoutNullIf(Expr input) {
        return (Expr) Trees.up(input, (original, node) -> {
            if (node instanceof Call call
                    && call.is("NULLIF")
                    && call.arguments().size() == 2) {
                Expr value = call.arguments().get(0);
                Expr equal = Expr.Binary.of(
                        new Expr.Paren(Src.NONE, value),
                        Operator.EQUAL,
                        new Expr.Paren(Src.NONE, call.arguments().get(1)));
                return Call.of("IFF", equal, Expr.Literal.ofNull(), value);
            }
            return node;
        });
    }

    /** Explodes a list, and filters out SQL NULL elements, for which FLATTEN gives no row. */
    private void list(Expr list) {
        boolean indexed = used.contains("INDEX") || used.contains("PATH");
        boolean gaps = Lists.element(list, cx.analysis()).nullable();
        join(indexed ? "_POSEXPLODE" : "_EXPLODE", gaps && !indexed ? Call.of("_DEFINED", list) : list, name);
        columns.put("VALUE", own("value"));
        columns.put("INDEX", own("index"));
        if (gaps && indexed) {
            filter = Expr.Is.notNull(own("value"));
        }
        if (gaps && indexed && outer) {
            Expr defined = Call.of("_SIZE", Call.of("_DEFINED", qualified(list)));
            Expr empty = new Expr.Chain(Src.NONE, Operator.AND, List.of(isZero(own("index")), isZero(defined)));
            filter = new Expr.Chain(Src.NONE, Operator.OR, List.of(Expr.Is.notNull(own("value")), empty));
            columns.put("INDEX", Call.of("_WHEN", Expr.Is.notNull(own("value")), own("index")));
        }
    }

    /** For a value that can be an array or an object: one lateral view for each. At most one gives rows. */
    private void bothViews(Expr json, Ident members) {
        boolean keepsEmpty = outer;
        outer = true;
        join("_POSEXPLODE", Call.of("_ELEMENTS", json), name);
        join("_EXPLODE_OBJECT", qualified(json), members);
        outer = keepsEmpty;
        Expr key = Expr.Column.of(members, Ident.of("key"));
        columns.put("KEY", key);
        columns.put("INDEX", own("index"));
        columns.put("VALUE", Call.of("COALESCE", own("value"), Expr.Column.of(members, Ident.of("member"))));
        if (!outer) {
            filter =
                    new Expr.Chain(Src.NONE, Operator.OR, List.of(Expr.Is.notNull(own("index")), Expr.Is.notNull(key)));
        }
        cx.note("FLATTEN can meet an array or an object, so it becomes one lateral view for each");
    }

    private Expr path(String prefix) {
        Expr start = Expr.Literal.of(prefix);
        Expr element = Call.of("_ELEMENT_PATH", start, column("INDEX"));
        if (!columns.containsKey("KEY")) {
            return element;
        }
        Expr member = Call.of("_MEMBER_PATH", start, Expr.Literal.of(prefix.isEmpty() ? "" : "."), column("KEY"));
        return columns.containsKey("INDEX") ? Call.of("COALESCE", element, member) : member;
    }

    private void join(String function, Expr input, Ident alias) {
        Call call = Call.of(function, input, Expr.Literal.of(outer));
        joins.add(new Relation.TableCall(joins.isEmpty() ? relation.src() : Src.NONE, call, Relation.Alias.of(alias)));
    }

    private String constant(Call call, String parameter, String fallback) {
        Expr argument = TableFunctions.argument(call, parameter, PARAMETERS.indexOf(parameter));
        Expr.Literal literal = argument == null ? null : cx.literal(argument);
        if (argument != null && literal == null) {
            obstacle = "FLATTEN with a computed " + parameter;
        }
        return literal == null ? fallback : literal.value();
    }

    /** The input with its columns qualified, since later joins could make them ambiguous. */
    private Expr qualified(Expr input) {
        return QueryParts.substituted(input, column -> {
            Relation owner = column.parts().size() == 1 ? cx.analysis().relation(column) : null;
            Ident table = owner == null || isOne(owner) ? null : QueryParts.name(owner);
            return table == null
                    ? column
                    : cx.analysis().typed(Expr.Column.of(table, column.name().detached()), cx.type(column));
        });
    }

    private Expr own(String column) {
        return Expr.Column.of(name, Ident.of(column));
    }

    private static Expr isZero(Expr value) {
        Expr zero = Expr.Literal.of(0);
        return Expr.Binary.of(Call.of("COALESCE", value, zero), Operator.EQUAL, zero);
    }
}
