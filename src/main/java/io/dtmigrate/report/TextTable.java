package io.dtmigrate.report;

import java.util.List;
import java.util.function.IntPredicate;

/** Rows of cells, in columns that line up on a terminal. */
public final class TextTable {
    /** A longer cell shifts its own row, and not the whole column. */
    private static final int WIDEST_COLUMN = 80;

    private TextTable() {}

    /** Takes rows of one length, and which columns stand to the right. */
    public static String of(List<List<String>> rows, IntPredicate toTheRight) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                int width = TerminalText.width(TerminalText.oneLine(row.get(column)));
                widths[column] = Math.min(WIDEST_COLUMN, Math.max(widths[column], width));
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = TerminalText.oneLine(row.get(column));
                String padding = " ".repeat(Math.max(0, widths[column] - TerminalText.width(cell)));
                line.append(toTheRight.test(column) ? padding + cell : cell + padding)
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
