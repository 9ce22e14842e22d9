package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.dtmigrate.analysis.Type;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values of one row, as text.
 *
 * @param number the row's own, which no other row of its table has
 * @param repeats whether an earlier row is about the same entity
 */
record CellWriter(Entities entities, int entity, int number, boolean repeats) {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Pattern IDENTIFIER = Pattern.compile("(?i:(.*_)?(ID|KEY|NO|NUM|NUMBER|UUID))|.*[a-z]Id");
    private static final int LONGEST_SPLIT = 20;

    CellWriter about(int other) {
        return new CellWriter(entities, other, number, repeats);
    }

    /** A column's value. A key of its table is one that no other entity has. */
    @Nullable
    String text(Slot slot, boolean isKey) {
        Draw draw = entities.draw(slot.path, entity, number);
        if (!isKey && isNull(slot, draw)) {
            return null;
        }
        Type type = slot.declared;
        if (Meaning.of(type) == Meaning.JSON || type.is(Type.Kind.VARIANT)) {
            return json(slot, draw).toString();
        } else if (type.isStructured()) {
            return StructuredCells.of(type, draw).toString();
        }
        return type.isUnknown() ? null : plain(slot, isKey, draw);
    }

    private boolean isNull(Slot slot, Draw draw) {
        if (!slot.declared.nullable() || slot.is(Slot.Role.REQUIRED)) {
            return false;
        }
        Scenario scenario = entities.scenario(entity);
        List<Criterion> wishes = scenario.wishes(List.of(slot));
        if (!wishes.isEmpty()) {
            return wishes.get(0).equals(NULL);
        }
        // Two NULLs would tie.
        return !(repeats && slot.is(Slot.Role.DECIDES_ORDER)) && draw.chance(scenario.isFree() ? 20 : 4);
    }

    private String plain(Slot slot, boolean isKey, Draw draw) {
        Pool pool = entities.pool(slot);
        if (pool.meaning == Meaning.JSON) {
            return json(slot, draw).toString();
        }
        // A piece can be joined to the text that holds it, and must not be assembled as that is.
        Slot cut = pool.slots.stream()
                .filter(each -> !each.pieces.isEmpty() && (each == slot || !slot.isPiece()))
                .findFirst()
                .orElse(null);
        if (cut != null && pool.meaning == Meaning.TEXT && isAssembled(cut, pool, isKey)) {
            String text = (pool.isJoined() ? new CellWriter(entities, entity, entity, false) : this).assembled(cut);
            int longest = slot.declared.precision();
            return longest > 0 && text.length() > longest ? text.substring(0, longest) : text;
        }
        Object value = scalar(slot, isKey, draw);
        if (slot.declared.is(Type.Kind.BINARY)) {
            return HexFormat.of().formatHex(value.toString().getBytes(StandardCharsets.UTF_8));
        }
        return spelled(slot, value, draw);
    }

    /** A whole text is better where a filter tests it or it must be distinct, unless a piece must convert. */
    private boolean isAssembled(Slot cut, Pool pool, boolean isKey) {
        Scenario scenario = entities.scenario(entity);
        boolean wanted = !scenario.wishes(List.copyOf(cut.pieces.values())).isEmpty();
        boolean whole = scenario.wishes(pool.slots).stream().anyMatch(wish -> !(wish instanceof Criterion.Nullness));
        return cut.isStrict() || (!whole && (wanted || !(isKey || pool.isJoined() || scenario.isFree())));
    }

    private String assembled(Slot slot) {
        StringBuilder text = new StringBuilder();
        if (slot.separator.isEmpty()) {
            slot.pieces.forEach((start, piece) -> {
                text.append(" ".repeat(Math.max(0, start - 1 - text.length())));
                if (text.length() < start) {
                    String value = plain(piece, false, entities.draw(piece.path, entity, number));
                    boolean padded = value.matches("\\d+");
                    text.append(padded ? "0".repeat(Math.max(0, piece.declared.precision() - value.length())) : "")
                            .append(value);
                }
            });
            return text.toString();
        }
        Slot last = slot.pieces.lastEntry().getValue();
        int count = Math.max(2, Objects.requireNonNullElse(slot.pieces.lowerKey(LONGEST_SPLIT), 1) + 1);
        for (int at = 1; at <= count; at++) {
            Slot piece = slot.pieces.getOrDefault(at, last);
            String value = plain(piece, false, entities.draw(piece.path + at, entity, number));
            text.append(at == 1 ? "" : slot.separator).append(value.replace(slot.separator, ""));
        }
        return text.toString();
    }

    private Object scalar(Slot slot, boolean isKey, Draw own) {
        Pool pool = entities.pool(slot);
        if (pool.isJoined()) {
            return pool.key(entity, entities);
        }
        boolean identifies = isKey || IDENTIFIER.matcher(slot.name).matches();
        boolean grouped = slot.is(Slot.Role.GROUPED);
        // Rows of one entity mostly fall in one group.
        Draw draw = grouped && own.chance(80) ? entities.draw(slot.path + " group", entity, entity) : own;
        Scenario scenario = entities.scenario(entity);
        Object value;
        if (isKey
                || (slot.is(Slot.Role.DECIDES_ORDER) && !(grouped && identifies) && pool.meaning != Meaning.BOOLEAN)) {
            value = pool.distinct(
                    number, entities.draw(slot.path, pool.meaning == Meaning.DATE ? number : entity, number));
        } else if (slot.is(Slot.Role.MODEST) && pool.meaning == Meaning.NUMBER && !identifies) {
            value = pool.modest(draw);
        } else if (slot.is(Slot.Role.MODEST) && pool.meaning.isTemporal()) {
            value = pool.ordinary(draw);
        } else {
            value = identifies ? pool.distinct(grouped ? entity : number, draw) : pool.ordinary(draw);
            if (draw.chance(scenario.isFree() ? 30 : 5)) {
                value = pool.awkward(value, draw);
            } else if (draw.chance(identifies ? 10 : 60)) {
                value = pool.probe(value, draw);
            }
        }
        List<Criterion> wishes = new ArrayList<>(scenario.wishes(pool.slots));
        if (repeats && !grouped) {
            // A query may need one row of each sort for an entity, as a join of a table with itself does.
            Collections.shuffle(wishes, own.random());
        }
        return pool.settle(value, wishes, draw);
    }

    private String spelled(Slot slot, Object value, Draw draw) {
        Meaning declared = Meaning.of(slot.declared);
        if (!(value instanceof LocalDateTime time)) {
            Object converted = declared == null ? null : Scalars.as(declared, value);
            return Scalars.text(converted == null ? value : converted);
        }
        Meaning meaning = entities.pool(slot).meaning;
        List<Slot.Reading> readings = slot.decisiveReadings();
        boolean isAlsoNumber =
                slot.isStrict() && readings.stream().anyMatch(reading -> reading.meaning() == Meaning.NUMBER);
        List<String> formats = readings.stream()
                .map(Slot.Reading::format)
                .filter(format -> !format.isEmpty())
                .toList();
        if (declared != null && declared.isTemporal()) {
            boolean zoned = slot.declared.is(Type.Kind.LTZ) || slot.declared.is(Type.Kind.TZ);
            return Spellings.moment(time, declared) + (zoned ? "+00:00" : "");
        } else if (declared == Meaning.NUMBER) {
            return Spellings.formatted(time, "YYYYMMDD");
        } else if (isAlsoNumber && formats.isEmpty()) {
            return Long.toString(time.toEpochSecond(ZoneOffset.UTC));
        }
        return formats.isEmpty()
                ? Spellings.moment(time, meaning)
                : Spellings.formatted(time, slot.isStrict() ? formats.get(0) : draw.oneOf(formats));
    }

    private JsonNode json(Slot slot, Draw draw) {
        boolean keyed = slot.keys != null && slot.keys.is(Slot.Role.READ) && !slot.declared.is(Type.Kind.ARRAY);
        if ((!slot.members.isEmpty() && !slot.declared.is(Type.Kind.ARRAY))
                || keyed
                || slot.declared.is(Type.Kind.OBJECT)) {
            return object(slot, draw);
        } else if (slot.element != null || slot.declared.is(Type.Kind.ARRAY)) {
            ArrayNode array = JSON.arrayNode();
            elements(slot, draw).forEach(each -> array.add(each.nested(slot.element())));
            return array;
        }
        Pool pool = entities.pool(slot);
        boolean isUnread = slot.parent == null && slot.meaning() == null && !pool.isJoined() && slot.tests.isEmpty();
        if (pool.meaning == Meaning.JSON || isUnread) {
            return JSON.objectNode()
                    .put("id", number)
                    .put("name", PlainValues.ordinary(Meaning.TEXT, "", 0, draw).toString());
        } else if (pool.meaning == Meaning.NUMBER || pool.meaning == Meaning.BOOLEAN) {
            Object value = scalar(slot, false, draw);
            return value instanceof Boolean truth
                    ? JSON.booleanNode(truth)
                    : JSON.rawValueNode(new RawValue(Scalars.text(value)));
        }
        return JSON.textNode(plain(slot, false, draw));
    }

    private JsonNode object(Slot slot, Draw draw) {
        ObjectNode object = JSON.objectNode();
        if (slot.keys != null && slot.element != null) {
            for (CellWriter each : elements(slot, draw)) {
                object.set(Objects.toString(each.text(slot.keys, false)), each.nested(slot.element));
            }
        }
        for (Slot member : slot.members.values()) {
            JsonNode value = nested(member);
            // A JSON null is not SQL's NULL, so a member that must be NULL is left out.
            if (!value.isNull() || (entities.scenario(entity).isFree() && draw.chance(50))) {
                object.set(member.name, value);
            }
        }
        return object;
    }

    private JsonNode nested(Slot slot) {
        Draw draw = entities.draw(slot.path, entity, number);
        return isNull(slot, draw) ? JSON.nullNode() : json(slot, draw);
    }

    /** A writer for each element. The first is about this entity, and the others about the next ones. */
    private List<CellWriter> elements(Slot slot, Draw draw) {
        boolean mayBeEmpty =
                entities.scenario(entity).isFree() && !slot.element().is(Slot.Role.REQUIRED);
        int count = mayBeEmpty ? draw.below(3) : Math.max(slot.fewestElements, 1 + draw.below(3));
        return IntStream.range(0, count)
                .mapToObj(at -> new CellWriter(entities, entity + at, (number + at * 1_009) % 1_000_000, repeats))
                .toList();
    }
}
