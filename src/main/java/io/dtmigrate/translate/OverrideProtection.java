package io.dtmigrate.translate;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.print.Printer;
import io.dtmigrate.targets.Protection;
import io.dtmigrate.targets.ProtectionSyntax;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes into an override's CREATE the masks and the row filter that it lacks. An override is mostly written for another
 * reason, such as a column's type, and must not cost the table its protection.
 */
final class OverrideProtection {
    /** The policies of a CREATE that an override stands in for: those that translate, and the findings about all. */
    record Policies(Protection protection, List<Finding> findings) {}

    private final OverrideFile override;
    private final ProjectContext project;
    private final NavigableMap<Integer, Form> additions = new TreeMap<>();
    private final List<Finding> losses = new ArrayList<>();

    OverrideProtection(OverrideFile override, Protection protection, ProjectContext project) {
        this.override = override;
        this.project = project;
        HandWrittenTable table =
                override.table(project.naming().of(override.last().id()));
        for (Protection.Rule mask : protection.masks()) {
            Ident column = mask.columns().get(0);
            if (!table.masks(column) && fits(table, mask, "the mask of " + column.key())) {
                additions.put(table.maskOffset(column), ProtectionSyntax.mask(mask));
            }
        }
        Protection.Rule filter = protection.rowFilter();
        if (filter != null && !table.filtersRows() && fits(table, filter, "the row filter")) {
            ProtectionSyntax syntax =
                    Objects.requireNonNull(project.target().ddl().protection());
            additions.put(table.rowFilterOffset(), syntax.rowFilter(filter));
        }
    }

    /** Translates a CREATE's policies again, by themselves, since the rest of it may have no translation. */
    static Policies policies(Translated statement, Upstream upstream, ProjectContext project) {
        Linked linked = statement.linked();
        RelationKind kind = linked.kind();
        List<Finding> lost = new ArrayList<>(Protections.leftToHand(statement));
        if (kind == null) {
            return new Policies(Protection.NONE, lost);
        } else if (!(linked.named().scanned().outline() instanceof Statement.Command)) {
            if (lost.isEmpty() && project.index().indirectPolicies().mayProtect(linked.named())) {
                lost.add(StatementCode.POLICY_LOST.at(
                        linked.named().location(),
                        "this statement was not read, so its policies are lost",
                        "Write them into the override, then accept DT405 for " + linked.title()
                                + " in dtmigrate.yml."));
            }
            return new Policies(Protection.NONE, lost);
        }
        StatementContext context =
                new StatementContext(linked, linked.named().scanned().tree(), upstream, project);
        Protection protection = Protections.ofOverriddenCreate(context, (Statement.Command) context.statement, kind);
        Protections.checkCopies(context);
        List<Finding> again = context.reporter.findings();
        lost.removeIf(old -> again.stream().anyMatch(finding -> finding.at().equals(old.at())));
        return new Policies(
                protection, Stream.concat(again.stream(), lost.stream()).toList());
    }

    /** The override's statements, with all that could be added. */
    String sql() {
        StringBuilder text = new StringBuilder(override.file().text());
        additions
                .descendingMap()
                .forEach((offset, clause) -> text.insert(
                        offset, " " + Printer.print(clause, project.target().dialect())));
        return OverrideFile.terminated(text.toString());
    }

    /** What could not be added. */
    List<Finding> losses() {
        return losses;
    }

    /** Notes the loss of a rule that cannot be added. */
    private boolean fits(HandWrittenTable table, Protection.Rule rule, String what) {
        if (IntStream.range(0, rule.columns().size())
                .allMatch(at -> table.has(rule.columns().get(at), rule.types().get(at)))) {
            return true;
        }
        String columns = IntStream.range(0, rule.columns().size())
                .mapToObj(
                        at -> rule.columns().get(at).text() + " " + rule.types().get(at))
                .collect(Collectors.joining(", "));
        losses.add(StatementCode.POLICY_LOST.at(
                override.last().creation().location(),
                override.file().path() + " has no place for " + what + ", so readers would see all that it hides",
                "It is added to a CREATE TABLE that lists " + columns
                        + " and has no query. Or protect the data in another way, then accept DT405 for "
                        + override.last().title() + " in dtmigrate.yml."));
        return false;
    }
}
