package io.dtmigrate.input.dbt;

import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.input.text.SqlText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives rendered SQL the shape of a script that a person would write. */
final class Statements {
    private static final Pattern BLANK_LINES = Pattern.compile("\\n(?:[ \\t]*+\\n)++");

    private Statements() {}

    /** Ends a statement with a semicolon and a line break. The semicolon goes before a trailing comment. */
    static MappedText terminated(MappedText statement) {
        String text = statement.text();
        int end = new SqlText(text).contentEnd();
        boolean open = end > 0 && text.charAt(end - 1) != ';';
        int origin = statement.originOf(Math.max(0, end - 1));
        return new MappedText()
                .append(statement, 0, end)
                .write(open ? ";" : "", origin)
                .append(statement, end, text.stripTrailing().length())
                .write(text.isBlank() ? "" : "\n", origin);
    }

    /** The text with one empty line for each run of them that Jinja's tags leave behind. */
    static MappedText tidied(MappedText rendered) {
        String text = rendered.text();
        SqlText regions = new SqlText(text);
        MappedText result = new MappedText();
        Matcher blank = BLANK_LINES.matcher(text);
        int done = text.length() - text.stripLeading().length();
        int at = text.indexOf('\n', done);
        while (at >= 0) {
            boolean found = blank.region(at, text.length()).lookingAt();
            if (found && regions.isCode(at)) {
                result.append(rendered, done, at + 1);
                done = blank.end() - 1;
            }
            at = text.indexOf('\n', found ? blank.end() : at + 1);
        }
        return result.append(rendered, done, text.length());
    }
}
