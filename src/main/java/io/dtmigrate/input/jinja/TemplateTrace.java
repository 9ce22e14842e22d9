package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Records which part of which template wrote each stretch of a rendering, also inside macros. */
public final class TemplateTrace {
    /**
     * What one part of a template wrote, one time that it ran.
     *
     * @param literal whether the part is plain text
     * @param parts for the call of a macro, what the macro's own parts wrote
     * @param portable false if the part asked for something that another engine's adapter answers differently
     */
    public record Chunk(
            SourceFile file, int start, int end, boolean literal, String text, List<Chunk> parts, boolean portable) {
        public String source() {
            return file.text().substring(start, end);
        }
    }

    /** A place in a template. */
    public record Spot(String path, int offset) {}

    /** An {@code if} or {@code elif} that was tested. */
    public record Condition(SourceFile file, int offset, String text) {}

    /** The output of one template, one call of a macro or one block whose output becomes a value. */
    private static final class Frame {
        private final List<Chunk> chunks = new ArrayList<>();
        private boolean asked;
        private boolean askedInside;
        private boolean everAsked;
    }

    private final Set<String> negated;
    private final Deque<Frame> frames = new ArrayDeque<>(List.of(new Frame()));
    private final Map<String, List<Chunk>> byOutput = new HashMap<>();
    private final Set<Spot> reached = new HashSet<>();
    private final Set<Condition> conditions = new LinkedHashSet<>();
    private List<Chunk> last = List.of();

    /** Conditions with one of these texts get the opposite answer, so that their other branch runs. */
    public TemplateTrace(Set<String> negated) {
        this.negated = negated;
    }

    /** The whole rendering, once it is done. */
    public List<Chunk> chunks() {
        return last;
    }

    /** The text and the expressions that ran, by their starts. */
    public Set<Spot> reached() {
        return reached;
    }

    public Set<Condition> conditions() {
        return conditions;
    }

    /** Notes that the running part depends on the engine's adapter. */
    public void askedAdapter() {
        frames.element().asked = true;
        frames.element().everAsked = true;
    }

    public static String textOf(List<Chunk> chunks) {
        return chunks.stream().map(Chunk::text).collect(Collectors.joining());
    }

    void reach(SourceFile file, int offset) {
        reached.add(new Spot(file.path(), offset));
    }

    void record(SourceFile file, TemplatePiece piece, String output) {
        Frame frame = frames.element();
        String text = Unknown.spelled(output);
        boolean literal = piece.kind() == TemplatePiece.Kind.TEXT;
        List<Chunk> parts = literal ? List.of() : byOutput.getOrDefault(text.strip(), List.of());
        boolean portable = !frame.asked && !(frame.askedInside && parts.isEmpty());
        int end = TemplateOutline.endOf(piece, file.text());
        frame.chunks.add(new Chunk(file, piece.offset(), end, literal, text, parts, portable));
        frame.asked = false;
        frame.askedInside = false;
    }

    /** Runs something whose output is a value. An expression that later writes that value is traced back to here. */
    <T> T capture(Supplier<T> work) {
        Frame frame = new Frame();
        frames.push(frame);
        try {
            return work.get();
        } finally {
            frames.pop();
            frames.element().askedInside |= frame.everAsked;
            frames.element().everAsked |= frame.everAsked;
            last = frame.chunks;
            String output = textOf(last).strip();
            if (!output.isEmpty()) {
                byOutput.put(output, last);
            }
        }
    }

    boolean decide(SourceFile file, int offset, String condition, boolean value) {
        conditions.add(new Condition(file, offset, condition.strip()));
        return value != negated.contains(condition.strip());
    }
}
