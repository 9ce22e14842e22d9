package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Functions;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Signature.Trait;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Snowflake's functions, with each target's form of them. A name that starts with an underscore, such as
 * {@code _DIVIDE}, is an internal function: rules call it, and each target has its own spelling. docs/architecture.md
 * describes the format.
 */
public final class FunctionTable implements Functions {

    private final Implementations java;
    private final Map<String, List<Header>> headers = new HashMap<>();

    /** What stands before the star in a name such as {@code SYSTEM$*}. A longer one goes before its own start. */
    private final List<String> prefixes;

    /** A header, which is parsed when a call first needs it. Parsing them all would slow the start. */
    private final class Header {
        private final TableText.Entry text;
        private volatile @Nullable Signature parsed;

        Header(TableText.Entry text) {
            this.text = text;
        }

        Signature signature() {
            Signature known = parsed;
            return known != null ? known : parse();
        }

        private synchronized Signature parse() {
            Signature known = parsed != null ? parsed : Signature.parse(text, java);
            parsed = known;
            return known;
        }
    }

    /** The rules that rows name must be in {@code java} before the first call is looked up. */
    public FunctionTable(List<String> families, Implementations java) {
        this.java = java;
        for (String family : families) {
            for (TableText.Entry entry : TableText.read(family)) {

                Header header = new Header(entry);
                for (String name : entry.names()) {
                    headers.computeIfAbsent(name, key -> new ArrayList<>()).add(header);
                }
            }
        }
        prefixes = headers.keySet().stream()
                .filter(name -> name.endsWith("*"))
                .map(StringUtils::chop)
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** How a message names a call. A step that a rule built goes by what the author wrote around it. */
    public static String title(Call call, Lowering cx) {
        if (!call.name().key().startsWith("_")) {
            return call.name().key();
        }
        for (Node node : cx.path()) {
            if (node instanceof Call written
                    && !written.name().key().startsWith("_")
                    && node.src().exists()) {
                return written.name().key();
            } else if (node instanceof Expr.Cast cast) {
                return "a cast to " + cast.type().name();
            } else if (node instanceof Expr.Binary binary && node.src().exists()) {
                return "the operator " + binary.operator().spelling();
            } else if (node instanceof Expr.Path) {
                return "a path into JSON";
            } else if (node instanceof Relation.TableCall) {
                return "a table function";
            }
        }
        return call.name().key().substring(1).replace('_', ' ').toLowerCase(Locale.ROOT);
    }

    public boolean has(String name) {
        return headers.containsKey(name);
    }

    /** Every name with a header, also the internal ones. */
    public Set<String> names() {
        return new TreeSet<>(headers.keySet());
    }

    /** What each row of a function says for a target, in order. */
    public List<RowSummary> rows(String name, String target) {
        return headers(name).stream()
                .flatMap(header -> header.signature().rows().stream())
                .filter(row -> row.targets().contains(target))
                .map(row -> new RowSummary(
                        row.place(), row.action(), row.remarks(), row.usedBy().contains(target)))
                .toList();
    }

    /** Clears {@link RowSummary#used} for a target. */
    public void forgetUses(String target) {
        headers.values().stream()
                .flatMap(List::stream)
                .flatMap(header -> header.signature().rows().stream())
                .forEach(row -> row.usedBy().remove(target));
    }

    /** One row, for the docs and the tests. */
    public record RowSummary(String place, String action, List<String> remarks, boolean used) {}

    @Override
    public Type result(Call call, Analysis analysis) {
        Signature signature = signature(call);
        return signature == null ? Type.UNKNOWN : signature.result(new BoundArguments(call, signature, analysis));
    }

    @Override
    public boolean isAggregate(Call call) {
        Signature signature = signature(call);
        return signature != null && signature.is(Trait.AGGREGATE);
    }

    @Override
    public boolean isRandom(Call call) {
        Signature signature = signature(call);
        return signature != null && signature.is(Trait.RANDOM);
    }

    boolean foldsRows(Call call) {
        return Loops.any(
                headers(call.name().key()),
                header -> header.signature().is(Trait.AGGREGATE)
                        || header.signature().is(Trait.WINDOW));
    }

    @Override
    public boolean takesDatePart(Call call, int index) {
        Signature signature = signature(call);
        return signature != null && signature.at(index).coercion() == Coercion.DATEPART;
    }

    /** The type to which Snowflake converts an argument before the function sees it. */
    public Type converted(Call call, int index, Type given) {
        Signature signature = signature(call);
        return signature == null ? given : signature.at(index).coercion().apply(given, Type.UNKNOWN);
    }

    /** Lowers a call by the first row that matches it, or refuses it. */
    public Expr lower(Call call, Lowering cx) {
        Signature signature = signature(call);
        if (signature == null || !fitsModifiers(call, signature)) {
            return refuse(call, cx);
        }
        Invocation invocation = new Invocation(new BoundArguments(call, signature, cx.analysis()), cx, this);
        boolean unsure = false;
        for (Row row : signature.rowsFor(cx.target().rows())) {
            Guard.Answer answer = row.test(invocation);
            Expr result = answer == Guard.Answer.YES ? row.apply(invocation) : null;
            unsure |= answer == Guard.Answer.UNKNOWN;
            if (result != null) {
                if (unsure && !row.isForUnknown()) {
                    cx.assumeType(title(call, cx));
                }
                if (signature.is(Trait.CLOCK)) {
                    cx.dependencies().readClock(cx.place());
                }
                return signature.is(Trait.RANDOM) ? random(result, cx) : result;
            }
        }
        if (unsure) {
            cx.assumeType(title(call, cx));
        }
        return refuse(call, cx);
    }

    private static Expr random(Expr result, Lowering cx) {
        cx.dependencies().addRandom(result, cx.place());
        return Form.of("$1", result);
    }

    private static boolean fitsModifiers(Call call, Signature signature) {
        boolean plain = call.over() == null
                && call.withinGroup() == null
                && call.modifiers().isEmpty();
        return signature.is(Trait.WINDOW) ? call.over() != null : plain || signature.is(Trait.AGGREGATE);
    }

    private Expr refuse(Call call, Lowering cx) {
        String name = call.name().key();
        String target = cx.title();
        if (has(name)) {
            String subject = name.startsWith("_") ? title(call, cx) : "this form of " + name;
            return cx.refuse(QueryCode.NO_FUNCTION, subject + " has no translation for " + target, Lowering.BY_HAND);
        }
        // A bare name can be one of Snowflake's own functions, of which there are more than the tables list.
        boolean isUsers = call.name().parts().size() > 1
                && !name.startsWith("SNOWFLAKE.")
                && !name.contains("INFORMATION_SCHEMA.");
        return cx.refuse(
                QueryCode.NO_FUNCTION,
                name + " has no translation for " + target + (isUsers ? ", and the project does not define it" : ""),
                "Map it under `functions` in dtmigrate.yml. If it is your own, add its CREATE FUNCTION to the input.");
    }

    /** The first header that takes this many arguments, and whose date parts are date parts. */
    private @Nullable Signature signature(Call call) {
        List<Header> own = headers(call.name().key());
        int count = call.arguments().size();
        for (int i = 0; i < own.size(); i++) {
            Signature signature = own.get(i).signature();
            if (signature.takes(count) && hasDateParts(call, signature, own.size() == 1)) {
                return signature;
            }
        }
        return null;
    }

    /** A bare {@code d} is a date part only if the name has one header. In {@code TRUNC(x, d)} it is a column. */
    private static boolean hasDateParts(Call call, Signature signature, boolean takesBareWord) {
        for (int i = 0; signature.takesDatePart() && i < call.arguments().size(); i++) {
            Expr argument = call.arguments().get(i);
            if (signature.at(i).coercion() == Coercion.DATEPART
                    && (DatePart.of(argument) == null || !(takesBareWord || argument instanceof Expr.Literal))) {
                return false;
            }
        }
        return true;
    }

    /** A name's own headers, or else those of a name such as {@code SYSTEM$*} that covers it. */
    private List<Header> headers(String name) {
        List<Header> found = headers.get(name);
        for (int i = 0; found == null && i < prefixes.size(); i++) {
            found = name.startsWith(prefixes.get(i)) ? headers.get(prefixes.get(i) + "*") : null;
        }
        return found == null ? List.of() : found;
    }
}
