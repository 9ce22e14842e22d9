package io.dtmigrate.translate;

import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.print.Comments;
import io.dtmigrate.print.Printed;
import io.dtmigrate.support.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A first draft of an override for each manual table or view. All of it is translated, except the smallest parts that
 * have errors, which stand in it as {@code <<TODO: XMLGET(x, 'ref')>>}. No engine parses that, so none is overlooked.
 */
public final class OverrideDrafts {
    /** A part is widened in each round in which its error stays. */
    private static final int MOST_ROUNDS = 12;

    private final TranslatedProject project;
    private final Linked statement;
    private final Scanned.Tree tree;
    private final Set<Src> marked = new HashSet<>();

    private OverrideDrafts(TranslatedProject project, Linked statement) {
        this.project = project;
        this.statement = statement;
        tree = statement.named().scanned().tree();
    }

    /** The content of each by its path. The extension keeps a draft from being taken for SQL that runs. */
    public static Map<String, String> files(TranslatedProject project) {
        Map<String, String> files = new LinkedHashMap<>();
        ProjectContext context = project.context();
        for (ObjectVersion object : context.timetable().deployOrder()) {
            Translated creation = project.creation(object);
            String name = context.naming().text(object.id()).toLowerCase(Locale.ROOT);
            boolean wanted = creation.outcome() == Outcome.MANUAL
                    && creation.named().head().type().isRelation()
                    && !object.outside()
                    && !project.object(object).overridden();
            if (wanted && !context.verdict(creation.linked()).isFailure() && name.matches("[\\w.]{1,200}")) {
                files.put(
                        "drafts/" + name + ".sql.draft",
                        header(object, creation, name) + new OverrideDrafts(project, creation.linked()).body() + "\n");
            }
        }
        return files;
    }

    private static String header(ObjectVersion last, Translated creation, String name) {
        StringJoiner lines = new StringJoiner("\n");
        lines.add("A draft for " + last.title() + ". Finish each TODO, and save it as " + name
                + ".sql in your overrides folder.");
        creation.findings().stream()
                .filter(finding -> finding.level() == Level.ERROR)
                .forEach(finding -> lines.add(finding.at().file().path() + ":"
                        + finding.at().line() + ": " + Secrets.hide(finding.message())));
        for (ObjectVersion version = last; version.previous() != null; version = version.previous()) {
            lines.add("Work in the ALTER at " + version.statement().location() + " too.");
        }
        return Comments.of(lines.toString().replace(OverrideFile.TODO, "TODO")) + "\n" + OverrideFile.sourceLine(last)
                + "\n";
    }

    private String body() {
        Upstream upstream = new Upstream(statement, project::object);
        try {
            for (int round = 0; round < MOST_ROUNDS && tree.statement() instanceof Statement.Command; round++) {
                Statement.Command command = (Statement.Command) withMarks(tree.statement());
                StatementContext context = new StatementContext(
                        statement, new Scanned.Tree(tree.tokens(), command), upstream, project.context());
                Definitions.translate(context, command);
                if (round == 0) {
                    SnowflakeSources.check(context);
                }
                Translated attempt = Draft.of(context).result();
                if (!attempt.verdict().isFailure()) {
                    String deployable = attempt.objects().get(0).deploySql();
                    return warnings(attempt) + (deployable.isEmpty() ? attempt.sql() : deployable);
                }
                if (!marked.addAll(context.reporter.errorPlaces().stream()
                        .map(this::partAt)
                        .filter(Objects::nonNull)
                        .toList())) {
                    break;
                }
            }
        } catch (RuntimeException | StackOverflowError e) {
            // The statement has its error already, and the draft falls back on the original.
        }
        return todo(tree.statement().src()) + ";";
    }

    private static String warnings(Translated attempt) {
        return attempt.findings().stream()
                .filter(finding -> finding.level() == Level.WARNING && finding.code() != QueryCode.TYPE_ASSUMED)
                .map(finding -> Comments.wrapped("warning: " + Secrets.hide(finding.message())) + "\n")
                .collect(Collectors.joining());
    }

    /** The smallest expression, relation, query block or column type that holds an error's place and is not marked yet. */
    private @Nullable Src partAt(Src error) {
        List<Src> around = new ArrayList<>();
        Trees.walk(tree.statement(), node -> {
            Src src = node.src();
            boolean holds = src.exists() && src.first() <= error.first() && error.last() <= src.last();
            if (holds
                    && !marked.contains(src)
                    && (node instanceof Expr
                            || node instanceof Relation
                            || node instanceof Query.Body
                            || node instanceof Query)) {
                around.add(src);
            } else if (holds && node instanceof ColumnDefinition column && column.type() != null) {
                around.add(column.type().src());
            }
            return (holds || !src.exists()) && !marked.contains(src);
        });
        return around.isEmpty() ? null : around.get(around.size() - 1);
    }

    private Node withMarks(Node root) {
        return Trees.up(root, (original, rebuilt) -> {
            Src src = original.src();
            if (original instanceof ColumnDefinition column
                    && column.type() != null
                    && marked.contains(column.type().src())) {
                return new ColumnDefinition(
                        src,
                        column.name(),
                        TypeName.of(OverrideFile.TODO + ": " + column.type().name() + ">>"),
                        column.options());
            }
            if (!marked.contains(src)) {
                return rebuilt;
            }
            Form mark = Form.replacing(original, new Printed(src, todo(src)));
            if (original instanceof Query) {
                return new Query(src, null, mark, null, null);
            }
            return original instanceof Expr || original instanceof Relation || original instanceof Query.Body
                    ? mark
                    : rebuilt;
        });
    }

    private String todo(Src part) {
        return OverrideFile.TODO + ": " + tree.tokens().text(part) + ">>";
    }
}
