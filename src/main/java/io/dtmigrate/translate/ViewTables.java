package io.dtmigrate.translate;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Reference;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.clauses.QueryParts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The views that one dynamic table reads, also through other views, each written once as a CTE.
 *
 * <pre>
 * SELECT id FROM s.paid      WITH paid AS (SELECT * FROM s.orders WHERE paid) SELECT id FROM paid
 * </pre>
 */
final class ViewTables {
    private final Dialect dialect;
    private final Set<String> taken = new HashSet<>();
    private final Map<InlinedView, Ident> names = new HashMap<>();
    private final List<Query.CommonTable> tables = new ArrayList<>();

    ViewTables(Linked reader, Scanned.Tree tree, Upstream upstream, ProjectContext project) {
        dialect = project.target().dialect();
        Set<InlinedView> views = new LinkedHashSet<>();
        for (Reference read : reader.reads()) {
            InlinedView view = upstream.shape(read.source()).inlinedQuery();
            if (view != null) {
                collect(view, views);
            } else if (project.naming().parts(read.name()).size() == 1) {
                taken.add(project.naming().parts(read.name()).get(0).toUpperCase(Locale.ROOT));
            }
        }
        if (!views.isEmpty()) {
            Trees.walk(tree.statement(), node -> {
                if (node instanceof Query.CommonTable table) {
                    taken.add(table.name().key().toUpperCase(Locale.ROOT));
                }
                return true;
            });
        }
        String indent = views.isEmpty() ? "" : indent(tree);
        for (InlinedView view : views) {
            boolean isFree = taken.add(view.name.key().toUpperCase(Locale.ROOT));
            String stem = Ident.isPlain(view.name.text()) ? view.name.text() + "_view" : "inner_view";
            Ident name = isFree ? view.name : QueryParts.freshName(stem, taken);
            names.put(view, name);
            tables.add(
                    new Query.CommonTable(Src.NONE, name, List.of(), Query.of(Form.of("$1", renamed(view, indent)))));
        }
    }

    /** The white space before the reader's query, if that starts a line. */
    private static String indent(Scanned.Tree tree) {
        Query query = tree.statement() instanceof Statement.Command command ? command.query() : null;
        if (query == null) {
            return "";
        }
        while (query.with() == null && query.body() instanceof Query.Nested nested) {
            query = nested.query();
        }
        String source = tree.tokens().file().text();
        int start = tree.tokens().start(query.src().first());
        String before = source.substring(source.lastIndexOf('\n', start) + 1, start);
        return before.isBlank() ? before : "";
    }

    private void collect(InlinedView view, Set<InlinedView> views) {
        if (!views.contains(view)) {
            view.views.values().forEach(inner -> collect(inner, views));
            taken.addAll(view.commonTables);
            views.add(view);
        }
    }

    /** The view's query, with a CTE's name in the place of each view that it reads. */
    private Printed renamed(InlinedView view, String indent) {
        String text = view.query.text();
        boolean breaksName = text.lines()
                .anyMatch(line -> line.chars().filter(c -> c == dialect.quote()).count() % 2 == 1);
        String newline = breaksName ? "\n" : "\n" + indent;
        StringBuilder out = new StringBuilder();
        List<Printed.TableSpan> spans = new ArrayList<>();
        int copied = 0;
        for (Printed.TableSpan span : view.query.tables()) {
            out.append(text.substring(copied, span.start()).replace("\n", newline));
            copied = span.end();
            Ident common = names.get(view.views.get(span.name().key()));
            if (common == null) {
                spans.add(new Printed.TableSpan(span.name(), out.length(), out.length() + span.end() - span.start()));
                out.append(text, span.start(), span.end());
                continue;
            }
            String own = span.name().last().text();
            out.append(dialect.name(common.text()));
            if (view.unaliased.contains(span.name()) && !own.equalsIgnoreCase(common.text())) {
                out.append(" AS ").append(dialect.name(own));
            }
        }
        return new Printed(Src.NONE, out + text.substring(copied).replace("\n", newline), spans);
    }

    @Nullable
    Ident name(@Nullable InlinedView view) {
        return names.get(view);
    }

    List<Query.CommonTable> tables() {
        return tables;
    }
}
