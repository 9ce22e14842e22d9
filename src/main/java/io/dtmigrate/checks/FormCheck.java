package io.dtmigrate.checks;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.PlainForm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to find the rows that break the assumption of one plain form.
 *
 * @param tests none if no row can break it, or if there is an obstacle
 * @param obstacle why no query can find them
 */
public record FormCheck(
        PlainForm form, List<RowTest> tests, @Nullable String obstacle) {
    /** A query, with what its names and types are. */
    public record Analysed(Query query, Analysis analysis) {}

    /**
     * One for each form, in their order.
     *
     * @param written the author's query
     * @param lowered the same after it was reshaped, from whose nodes the forms have their operands
     */
    public static List<FormCheck> of(List<PlainForm> forms, Tokens tokens, Analysed written, Analysed lowered) {
        AuthorQuery query = new AuthorQuery(written.query(), tokens, written.analysis());
        Set<Node> loweredNodes = Collections.newSetFromMap(new IdentityHashMap<>());
        Trees.walk(lowered.query(), loweredNodes::add);
        Map<PlainForm, Operands.Site> sites = new IdentityHashMap<>();
        Map<PlainForm, String> obstacles = new IdentityHashMap<>();
        List<Node> anchors = new ArrayList<>();
        for (PlainForm form : forms) {
            Expr place = query.at(form.place(), Expr.class);
            if (place != null) {
                anchors.add(place);
            }
            try {
                if (form.canBreak()) {
                    Operands.Site site = new Operands(query, lowered.analysis(), loweredNodes).site(form);
                    sites.put(form, site);
                    anchors.add(site.anchor());
                }
            } catch (NoCheckException e) {
                obstacles.put(form, Objects.requireNonNull(e.getMessage()));
            }
        }
        Conjuncts conjuncts = new Conjuncts(query, anchors);
        return forms.stream()
                .map(form -> {
                    Operands.Site site = sites.get(form);
                    try {
                        List<RowTest> tests = site == null ? List.of() : TestedRows.of(site, query, conjuncts);
                        return new FormCheck(form, tests, obstacles.get(form));
                    } catch (NoCheckException e) {
                        return new FormCheck(form, List.of(), e.getMessage());
                    }
                })
                .toList();
    }

    public FormCheck hinderedBy(@Nullable String why) {
        return new FormCheck(form, List.of(), why);
    }
}
