package io.dtmigrate.report;

import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import io.dtmigrate.settings.Durations;
import io.dtmigrate.source.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Diagnostics and summaries for a person at a terminal. */
public final class TextReport {
    /** Up to this many diagnostics are all shown. */
    private static final int FOLD_ABOVE = 30;

    private static final int ERRORS_PER_CODE = 10;
    private static final int OTHERS_PER_CODE = 3;
    private static final int LONGEST_MESSAGE = 2000;
    private static final String BOLD = "1";
    private static final String GUTTER = "34";

    private final boolean colour;
    private final Function<String, Path> locate;

    /** {@code locate} leads from a diagnostic's file to its path from the working folder. */
    public TextReport(boolean colour, Function<String, Path> locate) {
        this.colour = colour;
        this.locate = locate;
    }

    public String diagnostics(List<Diagnostic> diagnostics) {
        return diagnostics(diagnostics, List.of());
    }

    /**
     * Errors, then warnings, then notes. Among many, those of one code stand together, and a cause that several
     * statements share is shown once, with their objects.
     */
    public String diagnostics(List<Diagnostic> diagnostics, List<Statement> statements) {
        List<Diagnostic> sorted = new ArrayList<>(diagnostics);
        sorted.sort(Comparator.comparing(Diagnostic::severity));
        StringBuilder text = new StringBuilder();
        if (sorted.size() <= FOLD_ABOVE) {
            sorted.forEach(diagnostic -> text.append(render(diagnostic, List.of())));
        } else {
            Map<String, List<Diagnostic>> byCode = new LinkedHashMap<>();
            sorted.forEach(d -> byCode.computeIfAbsent(d.severity() + d.code(), code -> new ArrayList<>())
                    .add(d));
            Map<Diagnostic, String> objects = new IdentityHashMap<>();
            for (Statement statement : statements) {
                String object = statement.object();
                if (object != null) {
                    statement.diagnostics().forEach(diagnostic -> objects.put(diagnostic, object));
                }
            }
            byCode.values().forEach(group -> text.append(folded(group, objects)));
        }
        return text.toString();
    }

    /** A line each on the statements, the dynamic tables, their staleness and the work that is left. */
    public static String summary(Translation translation) {
        StringJoiner statuses = new StringJoiner(", ", ": ", "").setEmptyValue("");
        for (Status status : Status.values()) {
            long count = translation.statements().stream()
                    .filter(statement -> statement.status() == status)
                    .count();
            if (count > 0) {
                statuses.add(count + " " + Words.of(status));
            }
        }
        long ready = translation.dynamicTables().stream()
                .filter(table -> !Readiness.isHeld(table) && table.status() != Status.OMITTED)
                .count();
        int tables = translation.dynamicTables().size();
        long byHand = translation.dynamicTables().stream()
                .filter(table -> table.status() == Status.OMITTED)
                .count();
        return Texts.count(translation.statements().size(), "statement") + " for " + translation.target() + statuses
                + ".\n" + Texts.count(tables, "dynamic table") + (tables == 0 ? "" : ", " + ready + " ready to deploy")
                + (byHand == 0 ? "" : ", " + byHand + " made by hand") + ".\n" + staleness(translation)
                + assumed(translation) + wouldShorten(translation) + work(translation);
    }

    /** A line on the plain forms; nothing if there are none. */
    public static String assumed(Translation translation) {
        List<Assumed> all = translation.assumed();
        if (all.isEmpty()) {
            return "";
        }
        long objects = all.stream().map(Assumed::object).distinct().count();
        return "Plain forms for "
                + Texts.count(all.stream().mapToLong(Assumed::expressions).sum(), "expression") + " in "
                + Texts.count(objects, "table") + ", assuming "
                + all.stream().map(Assumed::assumption).distinct().sorted().collect(Collectors.joining(", "))
                + ". dtmigrate status --checks tests later rows.\n";
    }

    private static String wouldShorten(Translation translation) {
        Map<String, Integer> counts = translation.wouldShorten();
        return counts.isEmpty()
                ? ""
                : "An assumption would shorten "
                        + Texts.count(
                                counts.values().stream()
                                        .mapToLong(count -> count)
                                        .sum(),
                                "expression") + ": "
                        + counts.entrySet().stream()
                                .map(count -> count.getKey() + " " + count.getValue())
                                .collect(Collectors.joining(", "))
                        + ". See dtmigrate profile, and --assume.\n";
    }

    private static String staleness(Translation translation) {
        Map<String, Long> excess = new LinkedHashMap<>();
        for (DynamicTable table : translation.dynamicTables()) {
            Long lag = table.lagSeconds();
            Long worst = table.worstStalenessSeconds();
            if (lag != null && worst != null && worst > lag) {
                excess.put(table.name(), worst - lag);
            }
        }
        return excess.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(worst -> Texts.count(excess.size(), "table") + " can be staler than "
                        + (excess.size() == 1 ? "its" : "their") + " lag, at worst "
                        + TerminalText.oneLine(worst.getKey()) + " by "
                        + Durations.describe(Duration.ofSeconds(worst.getValue())) + ". See dtmigrate plan.\n")
                .orElse("");
    }

    /** All the statements about one object are one item. */
    private static String work(Translation translation) {
        long items = translation.statements().stream()
                .filter(statement -> statement.diagnostics().stream().anyMatch(d -> d.severity() == Severity.ERROR))
                .map(statement -> statement.object() == null ? statement : statement.object())
                .distinct()
                .count();
        return items == 0 ? "" : Texts.count(items, "item") + " left to do by hand.\n";
    }

    /** One line that counts the diagnostics and says how to learn more; nothing if there are none. */
    public static String tally(List<Diagnostic> diagnostics) {
        StringJoiner counts = new StringJoiner(", ");
        for (Severity severity : Severity.values()) {
            long count = diagnostics.stream()
                    .filter(d -> d.severity() == severity && !Readiness.isAccepted(d))
                    .count();
            if (count > 0) {
                counts.add(Texts.count(count, Words.of(severity)));
            }
        }
        long accepted = diagnostics.stream().filter(Readiness::isAccepted).count();
        if (accepted > 0) {
            counts.add(accepted + " accepted");
        }
        return diagnostics.stream()
                .min(Comparator.comparing(Diagnostic::severity))
                .map(worst -> counts + ". For more on a code: dtmigrate explain " + worst.code() + "\n")
                .orElse("");
    }

    /** The commonest few causes, and a count of the rest. */
    private String folded(List<Diagnostic> group, Map<Diagnostic, String> objects) {
        Diagnostic first = group.get(0);
        int most = first.severity() == Severity.ERROR ? ERRORS_PER_CODE : OTHERS_PER_CODE;
        Map<Object, List<Diagnostic>> byCause = new LinkedHashMap<>();
        group.forEach(d -> byCause.computeIfAbsent(group.size() <= most ? d : d.message(), cause -> new ArrayList<>())
                .add(d));
        List<List<Diagnostic>> shown = byCause.values().stream()
                .sorted(Comparator.comparingInt(alike -> -alike.size()))
                .limit(most)
                .toList();
        StringBuilder text = new StringBuilder();
        for (List<Diagnostic> alike : shown) {
            text.append(render(
                    alike.get(0),
                    alike.stream()
                            .map(objects::get)
                            .filter(Objects::nonNull)
                            .distinct()
                            .toList()));
        }
        if (shown.size() < group.size()) {
            text.append("... and " + (group.size() - shown.size()) + " more of " + label(first) + ".\n\n");
        }
        return text.toString();
    }

    private String render(Diagnostic diagnostic, List<String> sharers) {
        String margin = " ".repeat(Integer.toString(diagnostic.line()).length() + 2);
        String place = TerminalText.oneLine(locate.apply(diagnostic.file()).toString()) + ":" + diagnostic.line() + ":"
                + diagnostic.column();
        StringBuilder text = new StringBuilder(paint(BOLD, place + ":") + " " + label(diagnostic)
                + paint(BOLD, ": " + prose(diagnostic.message(), margin)) + "\n");
        if (!diagnostic.sourceLine().isBlank()) {
            Excerpt excerpt = Excerpt.of(diagnostic);
            text.append(paint(GUTTER, " " + diagnostic.line() + " |") + " " + excerpt.text() + "\n");
            text.append(paint(GUTTER, margin + "|") + " ".repeat(excerpt.indent() + 1)
                    + paint(colourOf(diagnostic), "^".repeat(excerpt.width())) + "\n");
        }
        if (!diagnostic.hint().isEmpty()) {
            text.append(paint(GUTTER, margin + "=") + " " + prose(diagnostic.hint(), margin) + "\n");
        }
        if (sharers.size() > 1) {
            text.append(paint(GUTTER, margin + "=") + " " + prose("Shared by " + Texts.firstFew(sharers) + ".", margin)
                    + "\n");
        }
        return text.append('\n').toString();
    }

    /** Further lines are indented, so that none can pass for a diagnostic of its own. */
    private static String prose(String text, String margin) {
        return TerminalText.safe(Texts.shortened(text, LONGEST_MESSAGE).strip()).replace("\n", "\n  " + margin);
    }

    private String label(Diagnostic diagnostic) {
        return paint(colourOf(diagnostic), Words.of(diagnostic.severity()) + "[" + diagnostic.code() + "]");
    }

    private static String colourOf(Diagnostic diagnostic) {
        return switch (diagnostic.severity()) {
            case ERROR -> "1;31";
            case WARNING -> "1;33";
            case NOTE -> "1;36";
        };
    }

    private String paint(String style, String text) {
        return colour ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }
}
