package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.SampleTables;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Reference;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.StatementScope;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.RelationKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers a statement's questions about other objects from what linking bound. */
final class LinkedScope implements StatementScope {
    final SecretVariables secrets = new SecretVariables();

    private final Named named;
    private final Upstream upstream;
    private final ProjectContext project;
    private final boolean inDynamicTable;
    private final @Nullable ViewTables views;
    private final Map<String, Reference> tables = new HashMap<>();
    private final Map<String, Reference> functions = new HashMap<>();

    private final Columns parameters;

    /**
     * @param inDynamicTable whether the SQL will stand in a dynamic table, as a view's or a function's also can
     * @param views null where a view is read by its name
     */
    LinkedScope(
            Linked linked,
            Upstream upstream,
            ProjectContext project,
            boolean inDynamicTable,
            @Nullable ViewTables views,
            List<Field> parameters) {
        this.parameters = Columns.of(parameters);
        this.inDynamicTable = inDynamicTable;
        this.views = views;
        this.upstream = upstream;
        named = linked.named();
        this.project = project;

        linked.reads().forEach(read -> tables.put(read.written().key(), read));
        linked.calls().forEach(call -> functions.put(call.written().key(), call));
    }

    @Override
    public Columns columns(ObjectName table) {
        Reference read = tables.get(table.key());
        if (read == null) {
            return Columns.undeclared(table.key());
        }
        TranslatedObject source = upstream.find(read.source());
        Columns known =
                source != null ? source.shape().columns() : project.assumed().get(read.name());
        if (known == null) {
            known = ProfiledColumns.of(read.name(), project.settings());
        }
        if (known == null && read.name().isTpchSample()) {
            known = SampleTables.tpch(read.name().object());
        }
        if (known != null && source != null && source.version().outside()) {
            known = asSpelled(known);
        }
        return known == null || known == Columns.UNKNOWN
                ? Columns.undeclared(read.name().text())
                : known;
    }

    @Override
    public @Nullable Type userFunction(Call call) {
        Reference read = functions.isEmpty() ? null : functions.get(call.name().key());
        return read == null ? null : upstream.shape(read.source()).result();
    }

    @Override
    public @Nullable Routine routine(Call call) {
        Reference read = functions.isEmpty() ? null : functions.get(call.name().key());
        return read == null ? null : upstream.shape(read.source()).routine();
    }

    @Override
    public @Nullable Field parameter(String key) {
        return parameters.find(key);
    }

    @Override
    public @Nullable Expr variable(String name) {
        Expr.Literal value = named.session().variables().get(name);
        if (value != null) {
            secrets.read(value, named.session().variables());
        }
        return value;
    }

    @Override
    public ObjectName targetName(ObjectName written) {
        Reference read = tables.getOrDefault(written.key(), functions.get(written.key()));
        ObjectId name =
                read == null ? project.resolver().complete(named.session().object(written)) : read.name();
        return project.naming().inPlaceOf(written, name);
    }

    @Override
    public boolean onlyShowsRows() {
        return named.head().verb() == Verb.SELECT;
    }

    @Override
    public boolean isViewOfUnion(ObjectName name) {
        Reference read = tables.get(name.key());
        return read != null && isViewOfUnion(read, new HashSet<>());
    }

    private boolean isViewOfUnion(Reference read, Set<ObjectId> seen) {
        if (read.source() == null || !read.is(RelationKind.VIEW) || !seen.add(read.name())) {
            return false;
        }
        Linked view = project.linked().creation(read.source());
        return view.verdict().outcome() != Outcome.UNREADABLE
                && (hasUnion(view.named().scanned().tree().statement())
                        || view.reads().stream().anyMatch(inner -> isViewOfUnion(inner, seen)));
    }

    /** An UNPIVOT is translated to one. */
    private static boolean hasUnion(Node node) {
        return node instanceof Query.SetOperation
                || node instanceof Relation.Unpivot
                || Trees.children(node).stream().anyMatch(LinkedScope::hasUnion);
    }

    @Override
    public boolean isTooLong(String variable) {
        return named.session().tooLong().contains(variable);
    }

    @Override
    public @Nullable Ident inlined(ObjectName view) {
        if (views == null || views.tables().isEmpty()) {
            return null;
        }
        Reference read = tables.get(view.key());
        return read == null ? null : views.name(upstream.shape(read.source()).inlinedQuery());
    }

    @Override
    public List<Query.CommonTable> inlinedViews() {
        return views == null ? List.of() : views.tables();
    }

    @Override
    public boolean inlinesFunctions() {
        return inDynamicTable && project.target().has(Capability.INLINED_FUNCTIONS);
    }

    /** An outside catalog names a column {@code "id"}, which a query may write as {@code id} unless it also quotes it. */
    private Columns asSpelled(Columns columns) {
        Tokens tokens = named.scanned().fragment().tokens();
        Set<String> spelled = new HashSet<>();
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.isName(at)) {
                spelled.add(tokens.ident(at).key());
            }
        }
        return columns.withFields(columns.fields().stream()
                .map(field -> {
                    String bare = field.key().toUpperCase(Locale.ROOT);
                    return spelled.contains(bare) && !spelled.contains(field.key())
                            ? new Field(bare, field.type())
                            : field;
                })
                .toList());
    }
}
