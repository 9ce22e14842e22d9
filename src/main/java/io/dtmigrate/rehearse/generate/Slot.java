package io.dtmigrate.rehearse.generate;

import io.dtmigrate.analysis.DeclaredTypes;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.link.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A place for a made-up value, and all that the project asks of it: a column, a JSON member, or a piece of a text. */
final class Slot {
    /**
     * One conversion that a query applies.
     *
     * @param format as in {@code TO_DATE(x, 'DD/MM/YYYY')}; empty for none
     * @param strict whether a value that does not convert is an error, as it is without {@code TRY_}
     */
    record Reading(Meaning meaning, String format, boolean strict) {}

    /** A way in which queries use it. */
    enum Role {
        /** NULL would fail a query or empty it. */
        REQUIRED,
        /** A query groups or partitions by it. */
        GROUPED,
        /** It decides which row comes first, as in {@code ROW_NUMBER() OVER (ORDER BY x)}. */
        DECIDES_ORDER,
        /** It is joined in a recursive common table, which a cycle would never let end. */
        RECURSIVE,
        /** A query selects it. */
        READ,
        /** It is added to, as a number or a date can be. */
        SUMMAND,
        /** It is cast to a type with decimals. */
        FRACTIONAL,
        /** It goes into a result that is cast to few digits, which a large or a tiny value would overflow. */
        MODEST,
        /** A function that takes only text reads it, as {@code PARSE_JSON} does. */
        TEXT_ONLY
    }

    private static final int MOST_TESTS = 200;

    /** Unique in the project. It seeds the values. */
    final String path;

    final ObjectId table;
    final String name;
    final Type declared;
    final @Nullable Slot parent;
    final Set<Role> roles = EnumSet.noneOf(Role.class);
    final Set<Reading> readings = new LinkedHashSet<>();

    /** What every value must pass, so that no query fails. */
    final Set<Criterion> rules = new LinkedHashSet<>();

    /** What filters and {@code CASE} test it for. */
    final Set<Criterion> tests = new LinkedHashSet<>();

    final Map<String, Slot> members = new TreeMap<>();

    /** Pieces of its text: by number if it has a separator, and otherwise by their first character's position. */
    final NavigableMap<Integer, Slot> pieces = new TreeMap<>();

    String separator = "";

    @Nullable
    Slot element;

    /** The names of its members, as {@code FLATTEN} gives them. */
    @Nullable
    Slot keys;

    int fewestElements;

    /** This and the slots that joins compare with it. They all share the list. */
    List<Slot> joined = new ArrayList<>(List.of(this));

    Slot(ObjectId table, String name, Type declared) {
        this(table, table.text() + "." + name, name, declared, null);
    }

    private Slot(ObjectId table, String path, String name, Type declared, @Nullable Slot parent) {
        this.table = table;
        this.path = path;
        this.name = name;
        this.declared = declared;
        this.parent = parent;
    }

    boolean is(Role role) {
        return roles.contains(role);
    }

    void tested(Criterion criterion) {
        if (!(criterion instanceof Criterion.Nullness) && tests.size() < MOST_TESTS) {
            tests.add(criterion instanceof Criterion.Excluded excluded ? excluded.inner() : criterion);
        }
    }

    Slot member(String key) {
        return members.computeIfAbsent(key, k -> new Slot(table, path + ":" + key, key, Type.VARIANT, this));
    }

    Slot element() {
        if (element == null) {
            element = new Slot(
                    table, path + "[]", name, Objects.requireNonNullElse(declared.element(), Type.VARIANT), this);
        }
        return element;
    }

    Slot keys() {
        if (keys == null) {
            keys = new Slot(table, path + "{}", "KEY", Type.TEXT.orNull(false), this);
        }
        return keys;
    }

    /** Null if it is not text, or is cut up in another way already. A length of 0 is any length. */
    @Nullable
    Slot piece(String between, int at, int length) {
        boolean isText = Objects.requireNonNullElse(Meaning.of(declared), Meaning.TEXT) == Meaning.TEXT;
        if (!isText || (!pieces.isEmpty() && !separator.equals(between))) {
            return null;
        }
        separator = between;
        Type type = DeclaredTypes.of(TypeName.of("VARCHAR", length), false).orNull(false);
        return pieces.computeIfAbsent(at, k -> new Slot(table, path + "#" + at, "PART", type, this));
    }

    void join(Slot other) {
        if (!joined.contains(other)) {
            joined.addAll(other.joined);
            other.joined.forEach(slot -> slot.joined = joined);
        }
    }

    boolean isPiece() {
        return parent != null && parent.pieces.containsValue(this);
    }

    boolean isDocument() {
        return !members.isEmpty() || element != null;
    }

    /** Its type's meaning, or else the strongest that a query gives it. Null if nothing says. */
    @Nullable
    Meaning meaning() {
        Meaning own = Meaning.of(declared);
        if (own != null && own != Meaning.TEXT) {
            return own;
        } else if (isDocument()) {
            return Meaning.JSON;
        }
        return decisiveReadings().stream()
                .map(Reading::meaning)
                .max(Comparator.naturalOrder())
                .orElse(readings.isEmpty() ? own : Meaning.TEXT);
    }

    /** The conversions that must succeed, or all if none must. */
    List<Reading> decisiveReadings() {
        boolean anyStrict = isStrict();
        return readings.stream()
                .filter(reading -> reading.meaning() != Meaning.TEXT && reading.strict() == anyStrict)
                .toList();
    }

    /** Whether some text would fail a query. */
    boolean isStrict() {
        return readings.stream().anyMatch(reading -> reading.strict() && reading.meaning() != Meaning.TEXT)
                || pieces.values().stream().anyMatch(Slot::isStrict);
    }
}
