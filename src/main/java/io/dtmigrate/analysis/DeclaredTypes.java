package io.dtmigrate.analysis;

import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.TypeName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The types that Snowflake's type names stand for. */
public final class DeclaredTypes {
    private DeclaredTypes() {}

    /** Unknown for a type that no target has, such as GEOGRAPHY. */
    public static Type of(TypeName name, boolean decimalIntegers) {
        List<Integer> sizes = name.sizes();
        Type integer = decimalIntegers ? Type.number(Type.MAX_PRECISION, 0) : Type.BIGINT;
        return switch (name.name()) {
            case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT", "LONG" -> integer;
            case "NUMBER", "DECIMAL", "DEC", "NUMERIC" ->
                sizes.isEmpty() ? integer : Type.number(sizes.get(0), sizes.size() > 1 ? sizes.get(1) : 0);
            case "FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "DOUBLE PRECISION", "REAL" -> Type.FLOAT;
            case "CHAR", "CHARACTER", "NCHAR" -> text(sizes.isEmpty() ? 1 : sizes.get(0));
            case "VARCHAR", "STRING", "TEXT", "NVARCHAR", "NVARCHAR2", "VARCHAR2" -> text(first(sizes));
            case "CHAR VARYING", "CHARACTER VARYING", "NCHAR VARYING" -> text(first(sizes));
            case "BINARY", "VARBINARY" -> Type.of(Kind.BINARY);
            case "BOOLEAN" -> Type.BOOLEAN;
            case "DATE" -> Type.DATE;
            case "TIME" -> time(Kind.TIME, sizes);
            case "TIMESTAMP", "DATETIME", "TIMESTAMP_NTZ", "TIMESTAMPNTZ", "TIMESTAMP WITHOUT TIME ZONE" ->
                time(Kind.NTZ, sizes);
            case "TIMESTAMP_LTZ", "TIMESTAMPLTZ", "TIMESTAMP WITH LOCAL TIME ZONE" -> time(Kind.LTZ, sizes);
            case "TIMESTAMP_TZ", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> time(Kind.TZ, sizes);
            case "VARIANT" -> Type.VARIANT;
            case "OBJECT" ->
                name.members().isEmpty()
                        ? Type.of(Kind.OBJECT)
                        : structured(Kind.STRUCT, name, name.labels(), decimalIntegers);
            case "MAP" -> structured(Kind.MAP, name, List.of("key", "value"), decimalIntegers);
            case "VECTOR" ->
                sizes.size() == 1 ? structured(Kind.VECTOR, name, List.of("element"), false) : Type.UNKNOWN;
            case "ARRAY" -> array(name, decimalIntegers);
            default -> Type.UNKNOWN;
        };
    }

    /** A name that stands for the type, so that a new cast keeps its type when the tree is analysed again. */
    public static TypeName name(Type type) {
        if (type.is(Kind.NUMBER)) {
            return TypeName.of("NUMBER", type.precision(), type.scale());
        }
        if (type.droppedDigits() > 0) {
            return TypeName.of(type.describe(), Type.SECOND_DIGITS - type.droppedDigits());
        }
        if (type.isStructured()) {
            return new TypeName(
                    Src.NONE,
                    type.describe(),
                    type.is(Kind.VECTOR) ? List.of(type.precision()) : List.of(),
                    type.members().stream().map(member -> name(member.type())).toList(),
                    type.members().stream().map(Type.Member::name).toList());
        }
        Type element = type.element();
        return new TypeName(Src.NONE, type.describe(), List.of(), element == null ? List.of() : List.of(name(element)));
    }

    private static Type array(TypeName name, boolean decimalIntegers) {
        Type element = name.members().isEmpty() ? null : of(name.members().get(0), decimalIntegers);
        return element != null && element.isUnknown() ? element : Type.arrayOf(element);
    }

    /** Targets ignore the letter case of a field's name, and hold no JSON inside these types. */
    private static Type structured(Kind kind, TypeName name, List<String> labels, boolean decimalIntegers) {
        Set<String> seen = new HashSet<>();
        List<Type.Member> members = new ArrayList<>();
        for (int at = 0; at < labels.size() && labels.size() == name.members().size(); at++) {
            Type type = of(name.members().get(at), decimalIntegers);
            String label = labels.get(at);
            if (type.isUnknown()
                    || type.isJson()
                    || !Ident.isPlain(label)
                    || !seen.add(label.toUpperCase(Locale.ROOT))) {
                return Type.UNKNOWN;
            }
            members.add(new Type.Member(label, type.ofValue()));
        }
        return members.isEmpty() ? Type.UNKNOWN : Type.structured(kind, first(name.sizes()), members);
    }

    private static Type time(Kind kind, List<Integer> sizes) {
        return Type.of(kind).dropping(sizes.isEmpty() ? 0 : Math.max(Type.SECOND_DIGITS - sizes.get(0), 0));
    }

    private static int first(List<Integer> sizes) {
        return sizes.isEmpty() ? 0 : sizes.get(0);
    }

    private static Type text(int length) {
        return new Type(Kind.TEXT, length, 0, null, true, "");
    }
}
