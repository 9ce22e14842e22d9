package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a COMMENT to the length that Singdata's manual allows, on the page object_identifier. */
final class CommentLimit {
    private static final int MOST_CHARACTERS = 1024;
    private static final String MORE = "...";

    private CommentLimit() {}

    static Definition fit(Definition definition, Reporter reporter) {
        List<ColumnSpec> columns = Loops.map(
                definition.columns(),
                column -> isTooLong(column.comment())
                        ? column.with(column.name(), column.type(), fit(column.comment(), reporter))
                        : column);
        return definition
                .withColumns(columns, definition.output())
                .withOptions(
                        definition.storage().withComment(fit(definition.comment(), reporter)), definition.refresh());
    }

    static @Nullable String fit(@Nullable String comment, Reporter reporter) {
        if (comment == null || !isTooLong(comment)) {
            return comment;
        }
        int end = comment.offsetByCodePoints(0, MOST_CHARACTERS - MORE.length());
        reporter.report(
                StatementCode.REMARK,
                Src.NONE,
                "a comment is cut to the 1,024 characters that Singdata's manual allows. It went on: "
                        + comment.substring(end),
                "");
        return comment.substring(0, end) + MORE;
    }

    private static boolean isTooLong(@Nullable String comment) {
        return comment != null && comment.codePointCount(0, comment.length()) > MOST_CHARACTERS;
    }
}
