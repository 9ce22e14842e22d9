package io.dtmigrate.targets;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.print.Printer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How the targets spell the types that have members. */
public final class StructuredSpelling {
    private StructuredSpelling() {}

    /** {@code STRUCT<city: STRING>} or {@code MAP<STRING, BIGINT>}. */
    public static String inAngles(Type type, Function<Type, String> spelling, Dialect dialect) {
        return type.kind() + "<" + members(type, ": ", spelling, dialect) + ">";
    }

    /** {@code STRUCT(city VARCHAR)} or {@code MAP(VARCHAR, BIGINT)}. */
    public static String inParentheses(Type type, Function<Type, String> spelling, Dialect dialect) {
        return type.kind() + "(" + members(type, " ", spelling, dialect) + ")";
    }

    /** Snowflake's vectors hold 32 bits an element. */
    public static String vectorElement(Type vector) {
        return vector.member(0).isExact() ? "INT" : "FLOAT";
    }

    private static String members(Type type, String afterName, Function<Type, String> spelling, Dialect dialect) {
        return type.members().stream()
                .map(member ->
                        (type.is(Type.Kind.MAP) ? "" : Printer.print(Ident.of(member.name()), dialect) + afterName)
                                + spelling.apply(member.type()))
                .collect(Collectors.joining(", "));
    }
}
