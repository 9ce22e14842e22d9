package io.dtmigrate.ast;

import java.util.List;

/**
 * A type as written.
 *
 * @param name its words, in upper case with single spaces; once lowered, the target's whole spelling
 * @param sizes the numbers in its parentheses
 * @param members the types in its parentheses, as in {@code ARRAY(INT)}
 * @param labels the members' names, as in {@code OBJECT(city VARCHAR)}
 */
public record TypeName(Src src, String name, List<Integer> sizes, List<TypeName> members, List<String> labels)
        implements Leaf {
    public TypeName(Src src, String name, List<Integer> sizes, List<TypeName> members) {
        this(src, name, sizes, members, List.of());
    }

    public static TypeName of(String name, Integer... sizes) {
        return new TypeName(Src.NONE, name, List.of(sizes), List.of());
    }
}
