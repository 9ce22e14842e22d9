package io.dtmigrate.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The text of one input file, with {@code \n} between lines. It finds the line and column of an offset. */
public final class SourceFile {
    private final String path;
    private final String text;
    private final String lineEnding;
    private final @Nullable SourceFile template;
    private final IntUnaryOperator templateOffset;
    private volatile int @Nullable [] lineStarts;

    private SourceFile(
            String path, String text, String lineEnding, @Nullable SourceFile template, IntUnaryOperator offsets) {
        this.path = path;
        this.text = text;
        this.lineEnding = lineEnding;
        this.template = template;
        this.templateOffset = offsets;
    }

    /** A file at a path relative to its input, with forward slashes. The text may have any line endings. */
    public static SourceFile of(String path, String text) {
        boolean hasReturn = text.indexOf('\r') >= 0;
        String lineEnding = hasReturn && text.contains("\r\n") ? "\r\n" : "\n";
        String lines = !hasReturn ? text : text.replace("\r\n", "\n").replace('\r', '\n');
        return new SourceFile(path, lines, lineEnding, null, IntUnaryOperator.identity());
    }

    /** The SQL that this template renders to. Its locations point into the template, which the user can edit. */
    public SourceFile renderedAs(String sql, IntUnaryOperator offsetInTemplate) {
        return new SourceFile(path, sql, lineEnding, this, offsetInTemplate);
    }

    public String path() {
        return path;
    }

    public String text() {
        return text;
    }

    /** The line ending to write this file's translation with. */
    public String lineEnding() {
        return lineEnding;
    }

    /** The place of the characters from {@code start} up to {@code end}, cut at the end of the first line. */
    public Location locate(int start, int end) {
        if (template != null) {
            return template.locate(templateOffset.applyAsInt(start), templateOffset.applyAsInt(end));
        }
        int from = Math.min(start, text.length());
        int line = lineAt(from);
        int to = Math.max(from, Math.min(end, lineEnd(line)));
        int column = text.codePointCount(lineStarts()[line - 1], from) + 1;
        return new Location(this, line, column, Math.max(1, text.codePointCount(from, to)));
    }

    /** For each line of a range, the template's line that its first word comes from. Empty if there is no template. */
    public List<Integer> templateLines(int start, int end) {
        List<Integer> lines = new ArrayList<>();
        for (int at = start; template != null && at < end; ) {
            int next = text.indexOf('\n', at) + 1;
            int stop = next == 0 ? end : Math.min(next, end);
            while (at < stop - 1 && Character.isWhitespace(text.charAt(at))) {
                at++;
            }
            lines.add(template.lineAt(templateOffset.applyAsInt(at)));
            at = stop;
        }
        return lines;
    }

    private int lineAt(int offset) {
        if (template != null) {
            return template.lineAt(templateOffset.applyAsInt(offset));
        }
        int found = Arrays.binarySearch(lineStarts(), Math.min(offset, text.length()));
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** One line, counted from 1, without its ending. */
    public String line(int number) {
        return text.substring(lineStarts()[number - 1], lineEnd(number));
    }

    private int lineEnd(int number) {
        int[] starts = lineStarts();
        return number < starts.length ? starts[number] - 1 : text.length();
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = new int[64];
            int count = 1;
            for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
                starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
                starts[count++] = at + 1;
            }
            starts = Arrays.copyOf(starts, count);
            lineStarts = starts;
        }
        return starts;
    }
}
