package io.dtmigrate.dbt;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.emit.SqlFile;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.print.Comments;
import io.dtmigrate.print.Printed;
import io.dtmigrate.support.Secrets;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a new dbt project of plain SQL: a model for each dynamic table and view, and a source for each table that they read. */
final class PlainProject {
    private static final String NAME = "migrated";
    private static final String PROJECT_FILE = """
            name: migrated
            config-version: 2
            profile: migrated

            models:
              migrated:
                +persist_docs: {relation: true, columns: true}
            """;
    private static final String SCHEMA_MACRO = """
            {# A model's schema is the one that it names, without dbt's usual prefix. #}
            {% macro generate_schema_name(custom_schema_name, node) -%}
              {{ target.schema if custom_schema_name is none else custom_schema_name | trim }}
            {%- endmacro %}

            """;

    private final DbtRun run;
    private final Map<ObjectId, TranslatedObject> bare = new HashMap<>();
    private final Map<ObjectVersion, String> models = new LinkedHashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** The call that gives each table's name, by that name on the target. */
    private final Map<String, String> links = new HashMap<>();

    private final Map<List<String>, String> sourceNames = new LinkedHashMap<>();
    private final Map<String, Set<ObjectId>> sourceTables = new LinkedHashMap<>();
    private final Map<ObjectId, String> disabled = new HashMap<>();
    private final Map<String, String> files = new LinkedHashMap<>();
    private final StringBuilder descriptions = new StringBuilder();

    PlainProject(DbtRun run) {
        this.run = run;
        TranslatedProject again = run.bareQueries().apply(run.scripts());
        again.context().linked().relations().forEach((id, version) -> bare.put(id, again.object(version)));
        List<ObjectVersion> built = run.project().context().timetable().deployOrder().stream()
                .filter(this::isModel)
                .toList();
        Map<String, Long> namesakes =
                built.stream().collect(Collectors.groupingBy(this::shortName, Collectors.counting()));
        for (ObjectVersion version : built) {
            String name = unique(
                    namesakes.getOrDefault(shortName(version), 0L) > 1
                            ? run.naming().text(version.id())
                            : shortName(version));
            models.put(version, name);
            links.put(run.key(version.id()), "ref('" + name + "')");
        }
    }

    Map<String, String> files() {
        RecurringForms forms = new RecurringForms(run.dialect());
        models.forEach((version, name) -> write(version, name, forms));
        String macros = forms.extract(files, name -> false);
        files.put("macros/" + DbtSources.OWN_MACROS + ".sql", (SCHEMA_MACRO + macros).strip() + "\n");
        files.put("dbt_project.yml", PROJECT_FILE);
        if (!sourceTables.isEmpty()) {
            files.put("models/sources.yml", sources());
        }
        if (!descriptions.isEmpty()) {
            files.put("models/properties.yml", "version: 2\n\nmodels:\n" + descriptions);
        }
        List<String> first = models.keySet().stream()
                .findFirst()
                .map(version -> run.naming().parts(version.id()))
                .orElse(List.of());
        files.put(
                "profiles.yml",
                ExampleProfile.of(
                        run.adapter(),
                        NAME,
                        "prod",
                        first.size() > 2 ? first.get(0) : "",
                        first.size() > 1 ? first.get(first.size() - 2) : ""));
        return files;
    }

    /** What the user has made on the target by hand is a source. */
    private boolean isModel(ObjectVersion version) {
        TranslatedObject object = run.project().object(version);
        return (version.isDynamicTable() || version.kind() == RelationKind.VIEW)
                && !version.outside()
                && !(object.overridden() && object.deploySql().isEmpty());
    }

    private String shortName(ObjectVersion version) {
        List<String> parts = run.naming().parts(version.id());
        return JinjaText.identifier(parts.get(parts.size() - 1));
    }

    private String unique(String wish) {
        String name = JinjaText.identifier(wish);
        return taken.add(name) ? name : unique(name + "_2");
    }

    private void write(ObjectVersion version, String name, RecurringForms forms) {
        Translated creation = run.project().creation(version);
        List<String> parts = run.naming().parts(version.id());
        String folder = "models/" + (parts.size() > 1 ? JinjaText.identifier(parts.get(parts.size() - 2)) + "/" : "");
        String original = creation.named().scanned().fragment().text();
        Optional<String> query = query(version);
        String reason = reason(version, query.isPresent());
        Map<String, String> settings = settings(version, name);
        String head = "";
        if (!reason.isEmpty()) {
            disabled.put(version.id(), name);
            settings.put("enabled", "false");
            head = DisabledModels.comment(reason);
            run.findings()
                    .accept(DbtCode.DISABLED.at(
                            version.creation().location(),
                            "in dbt/, the model " + name + " is disabled: " + reason,
                            "Mend it there, and remove enabled=false."));
        }
        String described = name;
        if (run.isWrittenOut(version.id())) {
            described = unique(ViewTwin.nameOf(name));
            settings.put("alias", JinjaText.literal(parts.get(parts.size() - 1)));
            files.put(
                    folder + described + ".sql", ViewTwin.text(ConfigCalls.call(settings), "ref('" + name + "')", run));
            settings.keySet().retainAll(Set.of("enabled"));
            settings.putAll(ViewTwin.settingsOfQuery(name));
        }
        String remarks = JinjaText.escaped(query.isPresent() ? SqlFile.remarks(creation) : "");
        String text = head + ConfigCalls.call(settings) + "\n" + remarks
                + query.orElseGet(() -> JinjaText.escaped(Comments.of(Secrets.hide(original)))) + "\n";
        files.put(folder + name + ".sql", text);
        query.ifPresent(sql -> forms.add(folder + name + ".sql", original, text));
        describe(described, run.project().object(version).definition());
    }

    private Map<String, String> settings(ObjectVersion version, String name) {
        List<String> parts = run.naming().parts(version.id());
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put(
                "materialized",
                JinjaText.literal(version.isDynamicTable() ? run.adapter().dynamicTable() : "view"));
        List<String> keys = List.of("database", "schema", "alias");
        for (int at = 0; at < parts.size(); at++) {
            settings.put(keys.get(Math.max(0, keys.size() - parts.size() + at)), JinjaText.literal(parts.get(at)));
        }
        settings.remove("alias", JinjaText.literal(name));
        run.settingsOf(version).forEach((key, value) -> settings.put(key, JinjaText.literal(value)));
        return settings;
    }

    /** The query as a template. Empty if it has no translation. */
    private Optional<String> query(ObjectVersion version) {
        Map<ObjectId, String> marks = new HashMap<>();
        Map<String, String> byTargetName = new HashMap<>();
        Map<String, String> tags = new HashMap<>();
        TranslatedObject object = run.project().object(version);
        Printed printed = Optional.ofNullable(bare.get(version.id()))
                .map(TranslatedObject::definition)
                .map(Definition::query)
                .orElse(null);
        if (object.created().isFailure() || (printed == null && !object.overridden())) {
            return Optional.empty();
        }
        for (ObjectId read : reads(version)) {
            String mark = DbtSources.LINK_START + run.key(read) + DbtSources.LINK_END;
            marks.put(read, mark);
            byTargetName.put(run.key(read), mark);
            tags.put(mark, "{{ " + links.computeIfAbsent(run.key(read), key -> source(read)) + " }}");
        }
        Optional<String> sql = object.overridden() || printed == null
                ? ModelQuery.ofOverride(object.deploySql(), run.dialect())
                        .map(text -> ModelQuery.linked(text, byTargetName, run.dialect()))
                : Optional.of(ModelQuery.of(printed, marks, version.isDynamicTable(), run));
        return sql.map(text -> JinjaText.template(text.strip(), tags, new HashSet<>()));
    }

    /** The clone of a dynamic table has the query of its original. */
    private Set<ObjectId> reads(ObjectVersion version) {
        Linked creation = run.project().creation(version).linked();
        Set<ObjectId> reads = new LinkedHashSet<>();
        if (creation.previous() != null
                && creation.previous().isDynamicTable()
                && creation.named().option("CLONE") != null) {
            return reads(creation.previous());
        }
        creation.reads().stream()
                .map(Reference::name)
                .filter(name -> !name.equals(version.id()))
                .forEach(reads::add);
        return reads;
    }

    private String reason(ObjectVersion version, boolean translated) {
        TranslatedObject object = run.project().object(version);
        if (!translated) {
            return Finding.firstError(run.project().creation(version).findings())
                    .orElse("its definition is not one query");
        }
        if (!object.blockedBy().isEmpty()) {
            return "it waits for " + String.join(", ", object.blockedBy());
        }
        if (renamesColumns(version)) {
            return "a later ALTER renames one of its columns, which the query must do here";
        }
        return reads(version).stream()
                .map(disabled::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(name -> "it waits for " + name)
                .orElse("");
    }

    private static boolean renamesColumns(@Nullable ObjectVersion version) {
        return version != null
                && (version.statement().action() instanceof AlterAction.RenameColumn
                        || (version.statement() != version.creation() && renamesColumns(version.previous())));
    }

    private String source(ObjectId table) {
        List<String> parts = run.naming().parts(table);
        String name = sourceNames.computeIfAbsent(parts.subList(0, parts.size() - 1), place -> {
            String wish = place.isEmpty() ? "tables" : JinjaText.identifier(String.join("_", place));
            return sourceTables.containsKey(wish) ? wish + "_" + sourceTables.size() : wish;
        });
        sourceTables.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(table);
        return "source('" + name + "', " + JinjaText.literal(tableName(parts)) + ")";
    }

    private static String tableName(List<String> parts) {
        return parts.get(parts.size() - 1).replaceAll("[{}%#]", "_");
    }

    private String sources() {
        StringBuilder text = new StringBuilder("version: 2\n\nsources:\n");
        sourceNames.forEach((place, name) -> {
            text.append("  - name: " + YamlFile.literal(name) + "\n")
                    .append(place.size() > 1 ? "    database: " + inYaml(place.get(0)) + "\n" : "")
                    .append("    schema: "
                            + (place.isEmpty()
                                    ? "\"{{ target.schema }}\""
                                    : inYaml(String.join(
                                            ".", place.subList(Math.min(1, place.size() - 1), place.size())))))
                    .append("\n    tables:\n");
            for (ObjectId table : sourceTables.getOrDefault(name, Set.of())) {
                List<String> parts = run.naming().parts(table);
                String identifier = parts.get(parts.size() - 1);
                text.append("      - name: " + YamlFile.literal(tableName(parts)) + "\n")
                        .append(
                                identifier.equals(tableName(parts))
                                        ? ""
                                        : "        identifier: " + inYaml(identifier) + "\n")
                        .append(described(
                                Optional.ofNullable(bare.get(table))
                                        .map(TranslatedObject::definition)
                                        .orElse(null),
                                "        "));
            }
        });
        return text.toString();
    }

    private void describe(String model, @Nullable Definition definition) {
        String described = described(definition, "    ");
        descriptions.append(described.isEmpty() ? "" : "  - name: " + YamlFile.literal(model) + "\n" + described);
    }

    /** An object's comments, as the lines of its properties. */
    private static String described(@Nullable Definition definition, String indent) {
        if (definition == null) {
            return "";
        }
        StringBuilder columns = new StringBuilder();
        for (ColumnSpec column : definition.columns()) {
            if (column.comment() != null) {
                columns.append(indent + "  - name: " + inYaml(column.name().text()) + "\n")
                        .append(indent + "    description: " + inYaml(column.comment()) + "\n");
            }
        }
        return (definition.comment() == null ? "" : indent + "description: " + inYaml(definition.comment()) + "\n")
                + (columns.isEmpty() ? "" : indent + "columns:\n" + columns);
    }

    /** dbt renders the values of a properties file. */
    private static String inYaml(String text) {
        return YamlFile.literal(JinjaText.escaped(text));
    }
}
