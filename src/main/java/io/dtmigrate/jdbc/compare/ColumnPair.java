package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Engine;
import io.dtmigrate.source.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column on Snowflake and its namesake on the target: what to ask of each, and how to judge the answers. */
final class ColumnPair {
    /** What a database works out for a column. */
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
    private final Family family;
    private final int scale;
    private final double tolerance;
    private final JsonTexts documents = new JsonTexts();

    ColumnPair(Database.Column source, Database.Column target, Engine engine) {
        this.source = source;
        this.target = target;
        Family from = Family.of(source.type(), Engine.SNOWFLAKE);
        Family to = Family.of(target.type(), engine);
        boolean numbers = List.of(Family.EXACT, Family.FLOAT).containsAll(List.of(from, to));
        // Under --timestamps zoned, the target's zone shows the same wall clock.
        boolean alike = from == to || (from == Family.WALL_CLOCK && to == Family.INSTANT);
        family = alike ? from : numbers ? Family.FLOAT : Family.OTHER;
        typesAgree = alike
                || numbers
                || from == Family.JSON
                || from == Family.OTHER
                || (from == Family.TIME && to == Family.TEXT);
        scale = family == Family.EXACT ? Math.max(0, Math.max(source.scale(), target.scale())) : 0;
        tolerance = target.type().matches("(?i)FLOAT|REAL") ? 1e-6 : 1e-9;
    }

    String name() {
        return source.name();
    }

    Family family() {
        return family;
    }

    boolean typesAgree() {
        return typesAgree;
    }

    String types() {
        return source.type() + " on Snowflake, " + target.type() + " on the target";
    }

    /** What stands for a value when rows are set side by side. */
    String value(Engine engine) {
        if (family == Family.JSON) {
            return CommonSql.json(engine, column(engine));
        }
        return family.hasText() ? CommonSql.text(engine, family, column(engine), scale) : asDouble(engine);
    }

    Map<Figure, String> figures(Engine engine) {
        String column = column(engine);
        Map<Figure, String> figures = new EnumMap<>(Figure.class);
        figures.put(Figure.NULLS, "COUNT(*) - COUNT(" + column + ")");
        if (family == Family.TEXT) {
            // The least text depends on the collation.
            figures.put(Figure.LONGEST, "MAX(LENGTH(" + column + "))");
        } else if (!List.of(Family.OTHER, Family.JSON, Family.BINARY, Family.BOOLEAN)
                .contains(family)) {
            boolean textSorts = family != Family.EXACT && family != Family.INSTANT;
            for (Figure extreme : List.of(Figure.LEAST, Figure.GREATEST)) {
                String call = extreme == Figure.LEAST ? "MIN(" : "MAX(";
                figures.put(
                        extreme,
                        textSorts
                                ? call + value(engine) + ")"
                                : CommonSql.text(engine, family, call + column + ")", scale));
            }
        }
        if (family == Family.EXACT || family == Family.FLOAT) {
            // An exact sum can overflow, and the checksum sees every digit.
            figures.put(Figure.SUM, "SUM(" + asDouble(engine) + ")");
            figures.put(Figure.MAGNITUDE, "SUM(ABS(" + asDouble(engine) + "))");
        }
        if (family.hasText()) {
            figures.put(Figure.CHECKSUM, CommonSql.checksum(engine, value(engine)));
        }
        return figures;
    }

    /** A phrase for each figure that differs. The checksum is named only when nothing plainer does. */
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
            case INSTANT ->
                Instant.EPOCH.plus(Long.parseLong(value), ChronoUnit.MICROS).toString();
            case TEXT -> "'" + Texts.shortened(value, LONGEST_SHOWN) + "'";
            default -> Texts.shortened(value, LONGEST_SHOWN);
        };
    }

    static String sides(String label, @Nullable Object source, @Nullable Object target) {
        return label + " " + Objects.toString(source, "NULL") + " on Snowflake, " + Objects.toString(target, "NULL")
                + " on the target";
    }

    private String column(Engine engine) {
        return engine.quote(engine == Engine.SNOWFLAKE ? source.name() : target.name());
    }

    private String asDouble(Engine engine) {
        return "CAST(" + column(engine) + " AS DOUBLE)";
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
    private static double number(String text) {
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
