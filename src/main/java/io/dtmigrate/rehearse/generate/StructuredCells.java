package io.dtmigrate.rehearse.generate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dtmigrate.analysis.Type;

/** Makes up a MAP, a structured OBJECT or a VECTOR, as JSON in the shape of its type. */
final class StructuredCells {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private StructuredCells() {}

    static JsonNode of(Type type, Draw draw) {
        ObjectNode object = JSON.objectNode();
        ArrayNode array = JSON.arrayNode();
        return switch (type.kind()) {
            case STRUCT -> {
                type.members().forEach(member -> object.set(member.name(), of(member.type(), draw)));
                yield object;
            }
            case MAP -> object.set(of(type.member(0), draw).asText(), of(type.member(1), draw));
            case VECTOR -> {
                while (array.size() < type.precision()) {
                    array.add(1 + draw.below(9));
                }
                yield array;
            }
            case ARRAY -> type.element() == null ? array : array.add(of(type.element(), draw));
            case OBJECT -> object;
            case INTEGER, FLOAT, VARIANT -> JSON.numberNode(draw.below(10));
            case NUMBER -> JSON.numberNode(type.precision() > type.scale() ? draw.below(10) : 0);
            case BOOLEAN -> JSON.booleanNode(draw.chance(50));
            case TEXT -> JSON.textNode(Character.toString('a' + draw.below(3)));
            case DATE, NTZ, LTZ, TZ -> JSON.textNode("2024-01-1" + draw.below(10));
            case TIME, BINARY, INTERVAL, NULL, UNKNOWN -> JSON.nullNode();
        };
    }
}
