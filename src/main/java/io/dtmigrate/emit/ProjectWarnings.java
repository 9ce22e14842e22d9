package io.dtmigrate.emit;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What is said once for the whole project, and changes no statement's status. */
public final class ProjectWarnings {
    private ProjectWarnings() {}

    public static List<Finding> of(TranslatedProject translated) {
        ProjectContext project = translated.context();
        List<Translated> statements = translated.statements();
        List<Finding> findings = new ArrayList<>();
        zone(statements, project, findings);
        findings.addAll(
                AssumptionWarnings.of(project.linked(), project.settings().assume()));
        if (project.settings().zonedTimestamps()) {
            statements.stream()
                    .filter(statement -> statement.objects().stream()
                            .flatMap(object -> object.shape().columns().fields().stream())
                            .anyMatch(field -> field.type().is(Type.Kind.NTZ)))
                    .findFirst()
                    .ifPresent(statement -> findings.add(StatementCode.ZONED_TIMESTAMPS.at(
                            statement.named().location(),
                            "timestamps without a zone become "
                                    + project.target().title() + "'s zoned ones, here and in the whole project",
                            "Keep every session in one zone that has no daylight saving.")));
        }
        if (project.target().has(Capability.CLUSTERS)) {
            warehouses(statements, project, findings);
        }

        statements.stream()
                .filter(statement -> statement.linked().isDynamicTable()
                        && statement.outcome().isTranslated())
                .findFirst()
                .ifPresent(statement -> findings.addAll(
                        project.target().ddl().caveats(statement.named().location())));
        return findings;
    }

    private static void zone(List<Translated> statements, ProjectContext project, List<Finding> findings) {
        List<Translated> users = statements.stream()
                .filter(statement -> statement.zoneUse() != null)
                .toList();
        if (users.isEmpty()) {
            return;
        }
        List<String> tables = users.stream()
                .filter(statement -> statement.linked().kind() != null)
                .map(statement -> statement.linked().title())
                .distinct()
                .toList();
        String own = project.target().capabilities().defaultZone();
        findings.add(QueryCode.TIME_ZONE.at(
                Objects.requireNonNull(users.get(0).zoneUse()),
                "values depend on the time zone in " + (tables.isEmpty() ? "this statement" : Texts.firstFew(tables))
                        + ". The default is America/Los_Angeles on Snowflake, and " + own + " on "
                        + project.target().title(),
                project.settings().timezone() == null
                        ? "Pass the account's zone with --timezone."
                        : "These cannot spell a zone out, so set the target's to "
                                + project.settings().timezone() + "."));
    }

    private static void warehouses(List<Translated> statements, ProjectContext project, List<Finding> findings) {
        Set<String> unmapped = new TreeSet<>();
        Translated first = null;
        for (Translated statement : statements) {
            Clause warehouse =
                    statement.linked().isDynamicTable() && statement.named().creates()
                            ? statement.named().option("WAREHOUSE")
                            : null;
            String name = warehouse == null
                    ? ""
                    : statement.named().session().text(warehouse).toUpperCase(Locale.ROOT);
            if (warehouse != null && !project.settings().vclusters().containsKey(name)) {
                unmapped.add(name);
                first = first == null ? statement : first;
            }
        }
        if (first != null && project.settings().vcluster().equals("default")) {
            findings.add(
                    StatementCode.REMARK.at(
                            first.named().location(),
                            "tables of " + Texts.firstFew(List.copyOf(unmapped))
                                    + " refresh on the cluster named default",
                            "Choose a cluster with --vcluster NAME, or one for each warehouse with --vcluster WAREHOUSE=NAME."));
        }
    }
}
