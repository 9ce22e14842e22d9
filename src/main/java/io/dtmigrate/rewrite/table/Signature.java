package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One header of a function table, with its rows. */
final class Signature {
    private static final Pattern HEADER = Pattern.compile("[^(]+\\((.*?)\\) -> (.+?)(?: \\[([a-z ]+)])?");
    private static final Pattern COMMA = Pattern.compile(", (?=(?:[^']*'[^']*')*[^']*$)");

    /** The words in brackets at the end of a header. */
    enum Trait {
        AGGREGATE,
        /** It needs OVER. */
        WINDOW,
        /** It can give another value each time. */
        RANDOM,
        CLOCK,
        /** It is NULL only if an argument is. */
        STRICT,
        NOTNULL
    }

    private final Parameter[] parameters;
    private final Function<BoundArguments, Type> result;
    private final Set<Trait> traits;
    private final List<Row> rows;
    private final Map<String, Row[]> rowsByTarget = new ConcurrentHashMap<>();
    private final int required;
    private final boolean isVariadic;
    private final boolean takesDatePart;

    private Signature(
            List<Parameter> parameters, String result, Set<Trait> traits, List<Row> rows, Implementations java) {
        this.parameters = parameters.toArray(new Parameter[0]);
        this.traits = traits;
        this.rows = rows;
        required = (int)
                parameters.stream().filter(parameter -> !parameter.optional()).count();
        isVariadic = parameters.stream().anyMatch(Parameter::variadic);
        takesDatePart = parameters.stream().anyMatch(parameter -> parameter.coercion() == Coercion.DATEPART);
        this.result = ResultTypes.parse(result, parameters, traits, java);
    }

    static Signature parse(TableText.Entry entry, Implementations java) {
        Matcher header = HEADER.matcher(entry.header());
        if (!header.matches()) {
            throw new IllegalArgumentException(entry.place() + ": not a header");
        }
        List<Parameter> parameters = header.group(1).isEmpty()
                ? List.of()
                : COMMA.splitAsStream(header.group(1)).map(Parameter::parse).toList();
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (header.group(3) != null) {
            for (String word : header.group(3).split(" ", -1)) {
                traits.add(Trait.valueOf(word.toUpperCase(Locale.ROOT)));
            }
        }
        List<Row> rows = new ArrayList<>();
        entry.rows().forEach(row -> rows.add(Row.parse(row, java)));
        return new Signature(parameters, header.group(2), traits, rows, java);
    }

    Type result(BoundArguments arguments) {
        return result.apply(arguments);
    }

    List<Row> rows() {
        return rows;
    }

    /** The rows of the first name, then those of the next. The first name decides the others. */
    Row[] rowsFor(List<String> targets) {
        Row[] known = rowsByTarget.get(targets.get(0));
        if (known == null) {
            List<Row> left = new ArrayList<>(rows);
            List<Row> found = new ArrayList<>();
            for (String name : targets) {
                found.addAll(Loops.filter(left, row -> row.targets().contains(name)));
                left.removeIf(row -> row.targets().contains(name));
            }
            known = found.toArray(new Row[0]);
            rowsByTarget.put(targets.get(0), known);
        }
        return known;
    }

    int parameterCount() {
        return parameters.length;
    }

    boolean takes(int count) {
        return count >= required && (isVariadic || count <= parameters.length);
    }

    boolean takesDatePart() {
        return takesDatePart;
    }

    /** The parameter that takes the argument at this index. */
    Parameter at(int index) {
        return parameters[Math.min(index, parameters.length - 1)];
    }

    /** The index of a parameter, or -1. */
    int indexOf(String name) {
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
