package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Catalog;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Reference;
import io.dtmigrate.rewrite.rules.StandardRules;
import io.dtmigrate.support.Graph;
import io.dtmigrate.translate.ProfiledColumns;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the columns of missing tables from what the project reads of them. Each is text, unless a query looks
 * inside it.
 *
 * <p>While queries are analysed here, a missing table has one column that no SQL can name. Stars carry this mark along,
 * so a name that a relation does not list is a column of the tables whose marks it has.
 */
final class GuessedColumns {
    private static final String MARK = "\0";

    /** A name that any of several tables could have. */
    private record Doubt(List<ObjectId> tables, Field field) {}

    private final Map<ObjectId, Map<String, Type>> found = new LinkedHashMap<>();
    private final Map<String, ObjectId> marked = new HashMap<>();
    private final Map<Named, Columns> withMarks = new HashMap<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private final TranslatedProject project;
    private final Predicate<ObjectId> isMissing;

    private GuessedColumns(TranslatedProject project, Predicate<ObjectId> isMissing) {
        this.project = project;
        this.isMissing = isMissing;
    }

    /** A table of which no column is named is left out. */
    static Map<ObjectId, Columns> of(TranslatedProject project, Predicate<ObjectId> isMissing) {
        GuessedColumns guess = new GuessedColumns(project, isMissing);
        LinkedProject linked = project.context().linked();
        List<Linked> readers = linked.statements().stream()
                .filter(reader -> reader.kind() != null || ReplayOrder.writes(reader))
                .toList();
        Graph.order(readers, linked::needs).forEach(guess::read);
        for (Doubt doubt : guess.doubts) {
            if (doubt.tables.stream().noneMatch(table -> guess.has(table, doubt.field.key()))) {
                guess.add(doubt.tables.get(0), doubt.field);
            }
        }
        Map<ObjectId, Columns> tables = new LinkedHashMap<>();
        guess.found.forEach((table, types) -> tables.put(
                table,
                Columns.of(types.entrySet().stream()
                        .map(type -> new Field(type.getKey(), type.getValue()))
                        .toList())));
        tables.replaceAll((table, guessed) -> Objects.requireNonNullElse(
                ProfiledColumns.ofKnownTypes(table, project.context().settings()), guessed));
        return tables;
    }

    private boolean has(ObjectId table, String key) {
        return found.getOrDefault(table, Map.of()).containsKey(key);
    }

    private void add(ObjectId table, Field field) {
        found.computeIfAbsent(table, key -> new LinkedHashMap<>())
                .merge(field.key(), field.type(), (old, type) -> old.isJson() ? old : type);
    }

    private void read(Linked reader) {
        Map<String, Columns> tables = new HashMap<>();
        reader.reads().forEach(read -> tables.put(read.written().key(), columns(read)));
        if (reader.verdict().outcome() == Outcome.UNREADABLE
                || tables.values().stream().allMatch(columns -> marks(columns).isEmpty())) {
            return;
        }
        Statement statement = reader.named().scanned().tree().statement();
        Node root = statement instanceof Statement.Command command ? command.query() : statement;
        if (root == null) {
            // A copy of a table, by LIKE or CLONE.
            withMarks.put(reader.named(), columns(reader.reads().get(0)));
            return;
        }
        Analysis analysis = Analysis.of(root, new StatementTables(tables), StandardRules.FUNCTIONS, false);
        visit(root, List.of(), Type.TEXT, analysis);
        if (reader.version() != null && columns(reader.version()).open()) {
            withMarks.put(reader.named(), analysis.columns(root));
        }
    }

    private Columns columns(ObjectVersion version) {
        return project.object(version).shape().columns();
    }

    private Columns columns(Reference read) {
        if (read.source() != null) {
            return withMarks.getOrDefault(read.source().creation(), columns(read.source()));
        }
        if (!isMissing.test(read.name())) {
            return Columns.UNKNOWN;
        }
        String mark = MARK + read.name();
        marked.put(mark, read.name());
        return Columns.UNKNOWN.withFields(List.of(new Field(mark, Type.UNKNOWN)));
    }

    private List<ObjectId> marks(Columns columns) {
        return columns.fields().stream()
                .map(field -> marked.get(field.key()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The type is what the node would have as a column. */
    private void visit(Node node, List<FromSource> outer, Type type, Analysis analysis) {
        List<FromSource> own = analysis.sources(node instanceof Query query ? query.body() : node);
        List<FromSource> sources = own.isEmpty() ? outer : own;
        if (node instanceof Expr.Column column && analysis.binding(column) instanceof Binding.OfColumn of) {
            demand(
                    of.source() == null ? sources : List.of(of.source()),
                    new Field(of.field().key(), type));
        } else if (node instanceof From.Join join) {
            for (Ident key : join.using()) {
                sources.forEach(source -> demand(List.of(source), new Field(key.key(), Type.TEXT)));
            }
        }
        boolean looksInside = node instanceof Expr.Path
                || (node instanceof Relation.TableCall function
                        && function.call().name().key().equals("FLATTEN"));
        Type first = looksInside ? Type.VARIANT : node instanceof Expr.Named ? type : Type.TEXT;
        List<Node> children = Trees.children(node);
        for (int i = 0; i < children.size(); i++) {
            visit(children.get(i), sources, i == 0 ? first : Type.TEXT, analysis);
        }
    }

    private void demand(List<FromSource> sources, Field field) {
        List<ObjectId> tables = sources.stream()
                .map(FromSource::columns)
                .filter(columns -> columns.find(field.key()) == null)
                .flatMap(columns -> marks(columns).stream())
                .distinct()
                .toList();
        if (tables.size() == 1) {
            add(tables.get(0), field);
        } else if (!tables.isEmpty()) {
            doubts.add(new Doubt(tables, field));
        }
    }

    /** The tables of one statement, by their names as written. */
    private record StatementTables(Map<String, Columns> columns) implements Catalog {
        @Override
        public Columns columns(ObjectName table) {
            return columns.getOrDefault(table.key(), Columns.UNKNOWN);
        }

        @Override
        public @Nullable Type userFunction(Call call) {
            return null;
        }

        @Override
        public @Nullable Expr variable(String name) {
            return null;
        }
    }
}
