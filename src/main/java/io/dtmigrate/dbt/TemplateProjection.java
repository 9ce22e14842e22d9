package io.dtmigrate.dbt;

import io.dtmigrate.dbt.TextEdit.Side;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateTrace;
import io.dtmigrate.input.jinja.TemplateTrace.Chunk;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Carries the edits of a model's rendered SQL back to the parts of the model, and of its macros, that wrote it. A part
 * that runs several times must get the same new text each time.
 */
final class TemplateProjection {
    /** A range of a template, or the gap before or after one. */
    record Place(String path, int start, int end, Side side) {
        static Place of(Chunk chunk) {
            return new Place(chunk.file().path(), chunk.start(), chunk.end(), Side.IN_PLACE);
        }

        TextEdit becoming(String text) {
            return new TextEdit(start, end, side, text);
        }
    }

    private static final Pattern STRING = Pattern.compile("'[^'\\\\]*+'|\"[^\"\\\\]*+\"");

    private static final Pattern LABEL = Pattern.compile(Pattern.quote(TextToken.LABEL) + ".*");

    private static final Pattern SPACING = Pattern.compile(LABEL.pattern() + "|\\s+");

    /** The new text for the model's own parts. */
    final Map<Place, String> own = new LinkedHashMap<>();

    /** For each of the model's calls, the new text for the parts of the macros that it runs. */
    final Map<Place, Map<Place, String>> calls = new LinkedHashMap<>();

    /** The model's parts that no single text suits. */
    final Set<Place> failed = new LinkedHashSet<>();

    /** The model's expressions and blocks that give way to their values. */
    final Set<Place> lost = new LinkedHashSet<>();

    private final SourceFile model;
    private final Collection<Place> rendered;
    private final Predicate<String> isEditable;

    /** What each of the rendered parts gives in the first run, and in later ones. */
    private final Map<Place, Map<Boolean, String>> byRun = new HashMap<>();

    private Map<String, String> links = Map.of();
    private boolean laterRun;

    /** The parts in {@code rendered} are replaced by what they give. */
    TemplateProjection(SourceFile model, Collection<Place> rendered, Predicate<String> isEditable) {
        this.model = model;
        this.rendered = rendered;
        this.isEditable = isEditable;
    }

    void add(Expansion expansion) {
        laterRun = expansion.scenario().incremental();
        links = JinjaText.tags(expansion.rendering().links());
        new Level(joinRendered(expansion.rendering().trace().chunks()), null).project(0, expansion.edits());
    }

    private List<Chunk> joinRendered(List<Chunk> chunks) {
        List<Chunk> joined = new ArrayList<>();
        Place open = null;
        for (Chunk chunk : chunks) {
            Place range = rendered.stream()
                    .filter(place -> place.start <= chunk.start() && chunk.start() < place.end)
                    .min(Comparator.comparingInt(Place::start))
                    .orElse(null);
            if (range == null) {
                joined.add(chunk);
            } else {
                String earlier =
                        range.equals(open) ? joined.remove(joined.size() - 1).text() : "";
                joined.add(new Chunk(model, range.start, range.end, false, earlier + chunk.text(), List.of(), false));
            }
            open = range;
        }
        return joined;
    }

    /** The output of the model, or of one call of a macro. */
    private final class Level {
        private final List<Chunk> chunks;
        private final @Nullable Chunk call;
        private final String text;
        private final int[] starts;
        private final Set<String> copied = new HashSet<>();
        private final List<Integer> replaced = new ArrayList<>();

        /** The call is the model's own, under which this level runs. */
        Level(List<Chunk> chunks, @Nullable Chunk call) {
            this.chunks = chunks;
            this.call = call;
            text = TemplateTrace.textOf(chunks);
            starts = new int[chunks.size() + 1];
            for (int at = 0; at < chunks.size(); at++) {
                starts[at + 1] = starts[at] + chunks.get(at).text().length();
            }
        }

        void project(int base, List<TextEdit> edits) {
            for (int at = 0; at < chunks.size(); at++) {
                Chunk chunk = chunks.get(at);
                List<TextEdit> mine = TextEdit.within(edits, base + starts[at], base + starts[at + 1]);
                if (chunk.literal()) {
                    literal(at, mine);
                } else if (!chunk.text().isBlank() || rendered.contains(Place.of(chunk))) {
                    expression(at, mine);
                }
            }
            for (int at : replaced) {
                Chunk chunk = chunks.get(at);
                boolean moved = chunk.portable() && copied.contains(wordAround(at));
                if (!moved && call == null) {
                    lost.add(Place.of(chunk));
                } else if (!moved) {
                    // A macro must not come to ignore its parameter.
                    fail(Place.of(chunk));
                }
            }
        }

        private void literal(int at, List<TextEdit> edits) {
            Chunk chunk = chunks.get(at);
            if (!chunk.portable() && call != null) {
                fail(Place.of(chunk));
            }
            List<TextEdit> written = edits.stream()
                    .map(edit -> edit.withText(template(edit.text(), at)))
                    .toList();
            propose(Place.of(chunk), TextEdit.apply(chunk.text(), written), chunk.source());
        }

        private void expression(int at, List<TextEdit> edits) {
            Chunk chunk = chunks.get(at);
            int first = indent(chunk.text());
            int last = chunk.text().stripTrailing().length();
            List<TextEdit> before = edits.stream()
                    .filter(edit -> edit.side() == Side.RIGHT && edit.start() <= first)
                    .toList();
            List<TextEdit> after = edits.stream()
                    .filter(edit -> edit.side() == Side.LEFT && edit.start() >= last)
                    .toList();
            List<TextEdit> inside = edits.stream()
                    .filter(edit -> !before.contains(edit) && !after.contains(edit))
                    .toList();
            // In CAST(x AS DATE) for x::date, the opening belongs with the rest.
            boolean whole = depth(TextEdit.apply(chunk.text(), inside)) != depth(chunk.text());
            List<TextEdit> own = whole ? edits : inside;
            String value = TextEdit.apply(chunk.text(), own);
            String source = chunk.source();
            if (chunk.portable() && !chunk.parts().isEmpty()) {
                int shift = first - indent(TemplateTrace.textOf(chunk.parts()));
                new Level(chunk.parts(), call == null ? chunk : call).project(shift, own);
            } else if (!chunk.portable() || (!own.isEmpty() && !editArgument(chunk, value))) {
                replaced.add(at);
                String tidy = JinjaText.withoutBlankLines(value);
                source = chunk.portable() ? template(tidy, at) : JinjaText.template(tidy, links, new HashSet<>());
            }
            String path = chunk.file().path();
            propose(Place.of(chunk), source, chunk.source());
            propose(new Place(path, chunk.start(), chunk.start(), Side.RIGHT), whole ? "" : inserted(before, at), "");
            propose(new Place(path, chunk.end(), chunk.end(), Side.LEFT), whole ? "" : inserted(after, at), "");
        }

        /** Translates SQL that the model gives as a string, as in {@code {{ total('price::int') }}}. */
        private boolean editArgument(Chunk chunk, String value) {
            if (value.isBlank()
                    || !JinjaText.unmarked(value).equals(value)
                    || value.contains("{{")
                    || isInWord(chunk)) {
                return false;
            }
            List<Place> found = new ArrayList<>();
            for (TemplateOutline.Part part : TemplateOutline.of(model.text()).parts()) {
                Matcher string = STRING.matcher(model.text()).region(part.start(), part.end());
                while (part.role() != TemplateOutline.Role.TEXT && string.find()) {
                    if (model.text()
                            .substring(string.start() + 1, string.end() - 1)
                            .equals(chunk.text())) {
                        found.add(new Place(model.path(), string.start(), string.end(), Side.IN_PLACE));
                    }
                }
            }
            Chunk caller = call == null ? chunk : call;
            List<Place> inCall = found.stream()
                    .filter(place -> caller.start() < place.start && place.end < caller.end())
                    .toList();
            List<Place> places = inCall.isEmpty() ? found : inCall;
            places.forEach(place -> propose(place, JinjaText.literal(value), ""));
            return !places.isEmpty();
        }

        /** One word is a name or a part of one, and what becomes of it is no translation of the string itself. */
        private boolean isInWord(Chunk chunk) {
            return chunk.text().matches("\\w*");
        }

        private String inserted(List<TextEdit> edits, int at) {
            return template(String.join("", edits.stream().map(TextEdit::text).toList()), at);
        }

        /** New SQL near a part. Where it repeats what a neighbouring expression gave, it gets that expression. */
        private String template(String sql, int near) {
            if (sql.isEmpty()) {
                return sql;
            }
            Map<String, String> tags = new HashMap<>();
            for (int step : new int[] {-1, 1}) {
                for (int at = near; at == near || areNeighbours(Math.min(at, at - step)); at += step) {
                    Chunk chunk = chunks.get(at);
                    String value = chunk.text().strip();
                    // Translations are full of 0 and 1, which are no copies.
                    if (!chunk.literal()
                            && chunk.portable()
                            && !value.isEmpty()
                            && !wordAround(at).matches("[01]")) {
                        String word = wordAround(at);
                        int offset = starts[at] + indent(chunk.text()) - wordStart(at);
                        String tag =
                                chunk.source().replaceFirst("^\\{\\{-", "{{").replaceFirst("-}}$", "}}");
                        tags.putIfAbsent(
                                word, word.substring(0, offset) + tag + word.substring(offset + value.length()));
                    }
                }
            }
            if (call != null) {
                // A macro's links may depend on its parameters.
                chunks.stream()
                        .filter(chunk -> !chunk.literal() && chunk.parts().isEmpty() && links.containsKey(chunk.text()))
                        .forEach(chunk -> tags.putIfAbsent(chunk.text(), chunk.source()));
            }
            links.forEach(tags::putIfAbsent);
            // A label names the expression. With its value there, a line break in that would end the comment.
            Map<String, String> names = new HashMap<>();
            tags.forEach((value, tag) ->
                    names.put(value, tag.replaceAll("\\{\\{\\s*|\\s*}}", "").replaceAll("[\\s{]+", " ")));
            StringBuilder out = new StringBuilder();
            Matcher label = LABEL.matcher(sql);
            int done = 0;
            for (; label.find(); done = label.end()) {
                out.append(JinjaText.template(sql.substring(done, label.start()), tags, copied))
                        .append(JinjaText.template(label.group(), names, new HashSet<>()));
            }
            return out + JinjaText.template(sql.substring(done), tags, copied);
        }

        /** Whether a part and the next have no tag between them, and so see the same variables. */
        private boolean areNeighbours(int at) {
            if (at < 0 || at + 1 >= chunks.size()) {
                return false;
            }
            int end = chunks.get(at).end();
            int next = chunks.get(at + 1).start();
            return end <= next
                    && chunks.get(at).file().text().substring(end, next).isBlank();
        }

        /** What a part gave, with the rest of the word, as in {@code casual_rides} for {@code {{ kind }}_rides}. */
        private String wordAround(int at) {
            int end = starts[at] + chunks.get(at).text().stripTrailing().length();
            while (end < text.length() && TextToken.isWordCharacter(text.charAt(end))) {
                end++;
            }
            return text.substring(Math.min(wordStart(at), end), end);
        }

        private int wordStart(int at) {
            int start = starts[at] + indent(chunks.get(at).text());
            while (start > 0 && TextToken.isWordCharacter(text.charAt(start - 1))) {
                start--;
            }
            return start;
        }

        private void propose(Place place, String text, String original) {
            boolean inModel = place.path.equals(model.path());
            if (!inModel && !isEditable.test(place.path)) {
                if (!text.equals(original)) {
                    fail(place);
                }
                return;
            }
            if (inModel && rendered.contains(place)) {
                proposeForRun(place, text);
                return;
            }
            Map<Place, String> texts =
                    inModel || call == null ? own : calls.computeIfAbsent(Place.of(call), key -> new LinkedHashMap<>());
            String earlier = texts.putIfAbsent(place, text);
            if (earlier != null && !sameText(earlier, text)) {
                fail(place);
            }
        }

        private void proposeForRun(Place place, String text) {
            Map<Boolean, String> runs = byRun.computeIfAbsent(place, key -> new HashMap<>());
            if (!sameText(runs.computeIfAbsent(laterRun, key -> text), text)) {
                fail(place);
            }
            own.put(place, JinjaText.byRun(runs.getOrDefault(false, text), runs.getOrDefault(true, text)));
        }

        private void fail(Place place) {
            failed.add(call == null ? place : Place.of(call));
        }
    }

    /** Spacing, labels and letter case aside. Rendering the result shows whether that was right. */
    static boolean sameText(String one, String other) {
        return one.equals(other) || bare(one).equals(bare(other));
    }

    private static String bare(String text) {
        return SPACING.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static int depth(String sql) {
        return TextToken.ofSnowflake(sql).stream().mapToInt(TextToken::nesting).sum();
    }

    private static int indent(String text) {
        return text.length() - text.stripLeading().length();
    }
}
