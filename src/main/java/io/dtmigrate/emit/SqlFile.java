package io.dtmigrate.emit;

import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.print.Comments;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Secrets;
import io.dtmigrate.targets.outputs.ClientSettings;
import io.dtmigrate.translate.Translated;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Puts one input file together again, from its statements' translations and the comments between them. */
public final class SqlFile {
    private static final Set<Code> SHOWN_NOTES =
            Set.of(NameCode.PLACEHOLDER_UNUSED, StatementCode.SUPERSEDED, StatementCode.SAME_WORK, NeighbourCode.JOB);

    private static final Pattern LINE_END_COMMENTS =
            Pattern.compile("(?sd)(?:[ \\t]*+(?>/\\*.*?\\*/|(?:--|//)[^\\n]*+))++(?=[ \\t]*+(?:\\n|\\z))");

    private final String source;
    private final StringBuilder out;

    /** Whether the last line of the output is a comment that would swallow more text. */
    private boolean inComment;

    /** Where the last statement that runs ends in the output. */
    private int lastEnd;

    private SqlFile(String source) {
        this.source = source;
        out = new StringBuilder(source.length() + source.length() / 4);
    }

    public static String of(SourceFile file, List<Translated> statements, List<String> preludes) {
        SqlFile result = new SqlFile(file.text());
        int end = 0;
        for (Translated statement : statements) {
            result.gap(end, statement.named().scanned().fragment().start());
            result.statement(statement, preludes.get(statement.named().index()));
            end = result.followUp(statement);
        }
        result.gap(end, file.text().length());
        result.newLine();
        String text = ClientSettings.aboveComments(result.out.toString());
        return file.lineEnding().equals("\n") ? text : text.replace("\n", file.lineEnding());
    }

    /** The errors and warnings of a statement as comments, each on its own line, and any SQL that it offers. */
    public static String remarks(Translated statement) {
        String title = statement.outcome().isFailure()
                ? "A template to finish, which has not been run:\n"
                : "Its statements, which nothing runs:\n";
        boolean offers = !statement.template().isEmpty() && statement.sql().isEmpty();
        return warnings(statement, true) + (offers ? Comments.of(title + statement.template() + "\n") + "\n" : "");
    }

    static String warnings(Translated statement, boolean withNotes) {
        StringBuilder remarks = new StringBuilder();
        for (Finding finding : statement.findings()) {
            if (finding.level() != Level.NOTE
                    || (withNotes && SHOWN_NOTES.contains(finding.code()))
                    || (finding.code() == StatementCode.ACCEPTED
                            && statement.outcome().isFailure())) {
                String label = finding.level().name().toLowerCase(Locale.ROOT);
                remarks.append(Comments.wrapped(
                                label + "[" + finding.code().entry().id() + "]: " + Secrets.hide(finding.message())))
                        .append('\n');
            }
        }
        return remarks.toString();
    }

    private void gap(int from, int to) {
        int before = out.length();
        Comments.respell(source, from, to, out);
        if (inComment && before < out.length() && out.charAt(before) != '\n') {
            out.insert(before, '\n');
        }
        inComment &= before == out.length();
    }

    private void statement(Translated statement, String prelude) {
        Fragment fragment = statement.named().scanned().fragment();
        String remarks = prelude + remarks(statement);
        boolean afterComment = !statement.sql().isEmpty()
                && statement.named().head().verb() == Verb.USE
                && !(out.substring(lastEnd) + remarks).isBlank();
        if (inComment || !remarks.isEmpty() || statement.sql().isEmpty()) {
            String indent = newLine();
            out.append(remarks).append(statement.sql().isEmpty() ? "" : indent);
        }
        inComment = statement.sql().isEmpty();
        if (inComment) {
            out.append(Comments.of(Secrets.hide(fragment.text().stripTrailing())));
            return;
        }
        if (afterComment) {
            // Singdata's client misses a USE that follows a comment, so it moves above the comments since the last
            // statement.
            newLine();
            out.setLength(out.length() - 1);
            inComment = true;
            String line = lastEnd == 0 ? statement.sql() + "\n" : "\n" + statement.sql();
            out.insert(lastEnd, line);
            lastEnd += line.length();
        } else {
            lastEnd = out.append(Strings.CS.removeEnd(statement.sql(), statement.followUp()))
                    .length();
        }
        StringBuilder beforeSemicolon = new StringBuilder();
        Comments.respell(source, fragment.end(), fragment.terminator(), beforeSemicolon);
        if (!beforeSemicolon.toString().isBlank()) {
            out.append(beforeSemicolon.toString().replaceFirst("\\n\\s*$", ""));
            inComment = true;
        }
    }

    /**
     * Adds what follows the author's own statement, such as a first refresh, below the comments that end that statement's
     * line. Returns the offset in the source from which to go on.
     */
    private int followUp(Translated statement) {
        int after = statement.named().scanned().fragment().after();
        if (statement.followUp().isEmpty()) {
            return after;
        }
        Matcher comments = LINE_END_COMMENTS.matcher(source).region(after, source.length());
        int end = comments.lookingAt() ? comments.end() : after;
        gap(after, end);
        lastEnd = out.append(statement.followUp()).length();
        inComment = false;
        return end;
    }

    /** Goes to the start of a line, and returns the indent that stood there. */
    private String newLine() {
        int start = out.length();
        while (start > 0 && (out.charAt(start - 1) == ' ' || out.charAt(start - 1) == '\t')) {
            start--;
        }
        if (start > 0 && out.charAt(start - 1) != '\n') {
            out.append('\n');
            return "";
        }
        String indent = out.substring(start);
        out.setLength(start);
        return indent;
    }
}
