package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.SnowflakeLive;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.TypeFamily;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column on Snowflake and the same column on the target: the aggregates to query, and how to compare them. */
final class ColumnPair {
    /** An aggregate of a column. */
    enum Figure {
        NULLS,
        LEAST,
        GREATEST,
        LONGEST,
        SUM,
        /** The sum without signs. It bounds the rounding in the sum. */
        MAGNITUDE,
        CHECKSUM
    }

    private static final int LONGEST_SHOWN = 60;

    private final Database.Column source;
    private final Database.Column target;
    private final boolean typesAgree;
    private final boolean gainedAZone;
    private final TypeFamily family;
    private final int scale;
    private final double tolerance;
    private final JsonTexts documents = new JsonTexts();

    ColumnPair(Database.Column source, Database.Column target, LiveDialect dialect, @Nullable Double allowed) {
        this.source = source;
        this.target = target;
        TypeFamily from = TypeFamily.of(source.type(), SnowflakeLive.DIALECT);
        TypeFamily to = TypeFamily.of(target.type(), dialect);
        boolean numbers = List.of(TypeFamily.EXACT, TypeFamily.FLOAT).containsAll(List.of(from, to));
        // Under --timestamps zoned, the target's zone shows the same wall clock.
        boolean alike = from == to || (from == TypeFamily.WALL_CLOCK && to == TypeFamily.INSTANT);
        boolean loosened = allowed != null && allowed > 0 && numbers && source.scale() > 0;
        gainedAZone = alike && from != to;
        family = alike && !loosened ? from : numbers ? TypeFamily.FLOAT : TypeFamily.OTHER;
        typesAgree = alike
                || numbers
                || from == TypeFamily.JSON
                || from == TypeFamily.OTHER
                || (from == TypeFamily.TIME && to == TypeFamily.TEXT);
        scale = family == TypeFamily.EXACT ? Math.max(0, Math.max(source.scale(), target.scale())) : 0;
        tolerance = allowed != null ? allowed : target.type().matches("(?i)FLOAT|REAL") ? 1e-6 : 1e-9;
    }

    String name() {
        return source.name();
    }

    TypeFamily family() {
        return family;
    }

    boolean typesAgree() {
        return typesAgree;
    }

    boolean isDecimal() {
        return TypeFamily.of(source.type(), SnowflakeLive.DIALECT) == TypeFamily.EXACT;
    }

    /** Whether it was translated under {@code --timestamps zoned}. */
    boolean gainedAZone() {
        return gainedAZone;
    }

    /** As in a CREATE TABLE on Snowflake whose translation has the target's type. */
    String declaration() {
        String type = source.type().replaceFirst("(?i)^TIMESTAMP(?=[LN]?TZ)", "TIMESTAMP_");
        if (TypeFamily.of(source.type(), SnowflakeLive.DIALECT) == TypeFamily.OTHER) {
            // Such a type has no translation, and would block the table.
            type = "VARCHAR";
        } else if (isDecimal()) {
            boolean isInteger = source.scale() == 0 && !target.type().matches("(?i)(DECIMAL|NUMERIC).*");
            type = isInteger ? "INT" : "NUMBER(" + source.precision() + ", " + source.scale() + ")";
        }
        return column(SnowflakeLive.DIALECT) + " " + type;
    }

    /** Whether it holds dates or timestamps, and one result of {@link #value} is after another. */
    boolean isLater(String a, String b) {
        return switch (family) {
            case DATE, WALL_CLOCK -> a.compareTo(b) > 0;
            case INSTANT -> Long.parseLong(a) > Long.parseLong(b);
            default -> false;
        };
    }

    String types() {
        return source.type() + " on Snowflake, " + target.type() + " on the target";
    }

    /** An expression for the column's value, in a form that both sides share. */
    String value(LiveDialect dialect) {
        if (family == TypeFamily.JSON) {
            return CommonSql.json(dialect, column(dialect));
        }
        return family.hasText() ? CommonSql.text(dialect, family, column(dialect), scale) : asDouble(dialect);
    }

    Map<Figure, String> figures(LiveDialect dialect) {
        String column = column(dialect);
        Map<Figure, String> figures = new EnumMap<>(Figure.class);
        figures.put(Figure.NULLS, "COUNT(*) - COUNT(" + column + ")");
        if (family == TypeFamily.TEXT) {
            // MIN and MAX of text depend on the collation, so they are left out.
            figures.put(Figure.LONGEST, "MAX(LENGTH(" + column + "))");
        } else if (!List.of(TypeFamily.OTHER, TypeFamily.JSON, TypeFamily.BINARY, TypeFamily.BOOLEAN)
                .contains(family)) {
            boolean textSorts = family != TypeFamily.EXACT && family != TypeFamily.INSTANT;
            for (Figure extreme : List.of(Figure.LEAST, Figure.GREATEST)) {
                String call = extreme == Figure.LEAST ? "MIN(" : "MAX(";
                figures.put(
                        extreme,
                        textSorts
                                ? call + value(dialect) + ")"
                                : CommonSql.text(dialect, family, call + column + ")", scale));
            }
        }
        if (family == TypeFamily.EXACT || family == TypeFamily.FLOAT) {
            // An exact sum can overflow, and the checksum sees every digit.
            figures.put(Figure.SUM, "SUM(" + asDouble(dialect) + ")");
            figures.put(Figure.MAGNITUDE, "SUM(ABS(" + asDouble(dialect) + "))");
        }
        if (family.hasText()) {
            figures.put(Figure.CHECKSUM, CommonSql.checksum(dialect, value(dialect)));
        }
        return figures;
    }

    /** A phrase for each figure that differs. The checksum is named only if no other figure differs. */
    List<String> differences(Map<Figure, @Nullable String> from, Map<Figure, @Nullable String> to) {
        List<String> found = new ArrayList<>();
        for (Figure figure : from.keySet()) {
            String a = from.get(figure);
            String b = to.get(figure);
            String label = figure == Figure.NULLS ? "NULLs" : figure.name().toLowerCase(Locale.ROOT);
            if (figure == Figure.SUM || figure == Figure.MAGNITUDE) {
                if (!near(a, b, from.get(Figure.MAGNITUDE)) && (figure == Figure.SUM || found.isEmpty())) {
                    found.add(sides(label, rounded(a), rounded(b)));
                }
            } else if (figure == Figure.LEAST || figure == Figure.GREATEST) {
                if (!same(a, b)) {
                    found.add(sides(label, shown(a), shown(b)));
                }
            } else if (!Objects.equals(a, b) && (figure != Figure.CHECKSUM || found.isEmpty())) {
                found.add(figure == Figure.CHECKSUM ? "the checksum differs" : sides(label, a, b));
            }
        }
        return found;
    }

    /** Takes two results of {@link #value}. */
    boolean same(@Nullable String a, @Nullable String b) {
        return switch (family) {
            case FLOAT -> near(a, b, a);
            case JSON -> documents.same(a, b);
            default -> Objects.equals(a, b);
        };
    }

    /** A result of {@link #value}, for a person. */
    String shown(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        return switch (family) {
            case EXACT -> new BigDecimal(value).movePointLeft(scale).toPlainString();
            case FLOAT -> rounded(value);
            case INSTANT -> CommonSql.instant(value).toString();
            case TEXT -> "'" + Texts.shortened(value, LONGEST_SHOWN) + "'";
            default -> Texts.shortened(value, LONGEST_SHOWN);
        };
    }

    static String sides(String label, @Nullable Object source, @Nullable Object target) {
        return label + " " + Objects.toString(source, "NULL") + " on Snowflake, " + Objects.toString(target, "NULL")
                + " on the target";
    }

    private String column(LiveDialect dialect) {
        return dialect.quote(dialect == SnowflakeLive.DIALECT ? source.name() : target.name());
    }

    private String asDouble(LiveDialect dialect) {
        return "CAST(" + column(dialect) + " AS DOUBLE)";
    }

    private boolean near(@Nullable String a, @Nullable String b, @Nullable String magnitude) {
        if (a == null || b == null || magnitude == null) {
            return Objects.equals(a, b);
        }
        double allowed = tolerance * Math.abs(number(magnitude));
        return Double.compare(number(a), number(b)) == 0
                || (Double.isFinite(allowed) && Math.abs(number(a) - number(b)) <= allowed);
    }

    /** Snowflake spells infinity as {@code inf}. */
    static double number(String text) {
        return Double.parseDouble(
                text.replaceFirst("(?i)inf(inity)?", "Infinity").replaceFirst("(?i)-?nan", "NaN"));
    }

    private static String rounded(@Nullable String text) {
        if (text == null || !Double.isFinite(number(text))) {
            return Objects.toString(text, "NULL");
        }
        BigDecimal value = new BigDecimal(text, new MathContext(15)).stripTrailingZeros();
        return Math.abs(value.scale()) > 20 ? value.toString() : value.toPlainString();
    }
}
