package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.rewrite.table.Signature.Trait;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Reads the result type that a header gives after its arrow. */
final class ResultTypes {
    /** For a count or a position that the target may hold in 32 bits. */
    private static final int INTEGER_DIGITS = 9;

    private ResultTypes() {}

    static Function<BoundArguments, Type> parse(
            String text, List<Parameter> parameters, Set<Trait> traits, Implementations java) {
        if (text.startsWith("java ")) {
            return java.result(text.substring("java ".length()));
        }
        Function<BoundArguments, Type> kind =
                parse(text, parameters.stream().map(Parameter::name).toList());
        boolean isStrict = traits.contains(Trait.STRICT);
        boolean isNeverNull = traits.contains(Trait.NOTNULL);
        return arguments ->
                kind.apply(arguments).orNull(isStrict ? Loops.any(arguments.types(), Type::nullable) : !isNeverNull);
    }

    private static Function<BoundArguments, Type> parse(String text, List<String> parameters) {
        int open = text.indexOf('(');
        if (open < 0) {
            int index = parameters.indexOf(text);
            return switch (text) {
                case "common" -> BoundArguments::common;
                case "integer" -> always(Type.integer(INTEGER_DIGITS));
                case "bigint" -> always(Type.BIGINT);
                default ->
                    index >= 0
                            ? arguments -> arguments.type(index)
                            : always(Type.of(Type.Kind.valueOf(text.toUpperCase(Locale.ROOT))));
            };
        }
        String inner = text.substring(open + 1, text.length() - 1);
        return switch (text.substring(0, open)) {
            case "integer" -> always(Type.integer(Integer.parseInt(inner)));
            case "number" -> {
                String[] sizes = inner.split(",", -1);
                yield always(Type.number(Integer.parseInt(sizes[0]), Integer.parseInt(sizes[1].strip())));
            }
            case "array" -> parse(inner, parameters).andThen(Type::arrayOf);
            case "element" ->
                parse(inner, parameters).andThen(array -> Objects.requireNonNullElse(array.element(), Type.VARIANT));
            default -> throw new IllegalArgumentException("not a result type: " + text);
        };
    }

    private static Function<BoundArguments, Type> always(Type type) {
        return arguments -> type;
    }
}
