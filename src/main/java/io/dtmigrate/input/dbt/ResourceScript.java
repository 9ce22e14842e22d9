package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.source.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Writes all that dbt runs to build one resource: its hooks, its {@code CREATE}, its comments and its grants. */
final class ResourceScript {
    private static final Pattern STATEMENT =
            Pattern.compile("(?i)(create|alter|drop|use|insert|merge|update|delete|copy|grant|call)\\b");

    private final Resource resource;
    private final Config config;
    private final DbtPackage root;
    private final Hooks hooks;
    private final Consumer<Finding> findings;
    private final MappedText out = new MappedText();
    private final List<SharedCauses.Hook> projectHooks = new ArrayList<>();
    private final boolean dynamic;
    private final boolean view;

    ResourceScript(Resource resource, DbtPackage root, Hooks hooks, Consumer<Finding> findings) {
        this.resource = resource;
        this.config = resource.config;
        this.root = root;
        this.hooks = hooks;
        this.findings = findings;
        this.dynamic = resource.materialization.equals("dynamic_table");
        this.view = resource.materialization.equals("view");
    }

    Script script(Macros macros) {
        SharedCauses causes = new SharedCauses(resource, macros, projectHooks);
        boolean rebuilt = resource.materialization.equals("table");
        try {
            if (resource.fault != null) {
                throw resource.fault;
            }
            if (resource.isEphemeral()) {
                out.write(
                        SqlText.comment("This model is ephemeral: its query is written into each model that reads it."),
                        0);
            } else {
                build();
            }
            return new Script(out.renderingOf(resource.file), false, rebuilt, null, null, null, causes, null);
        } catch (TemplateFault fault) {
            String kind = dynamic
                    ? "create_dynamic_table"
                    : view ? "create_view" : resource.isEphemeral() ? "other" : "create_table";
            String object = resource.isEphemeral() ? null : resource.relation.sql();
            return new Script(
                    resource.file,
                    false,
                    rebuilt,
                    null,
                    null,
                    new Script.Unrendered(kind, object, fault.in(resource.file)),
                    causes,
                    null);
        }
    }

    private void build() {
        checkMaterialization();
        MappedText query = Statements.tidied(resource.query);
        String text = query.text();
        int start = new SqlText(text).skipBlanks(0);
        if (resource.kind == Resource.Kind.MODEL && start == text.length()) {
            throw new TemplateFault("it renders to no query");
        }
        if (STATEMENT.matcher(text).region(start, text.length()).lookingAt()) {
            findings.accept(TemplateCode.MODEL_IS_SCRIPT.at(
                    resource.file.locate(query.originOf(start), query.originOf(start)),
                    "this model is a statement and not a query, so it is translated as written, without dbt's settings",
                    "Check the name and the schema of what it creates."));
            out.append(query);
            return;
        }
        // Comments above the query stay above the statement.
        out.append(query, 0, text.substring(0, start).stripTrailing().length()).write(start > 0 ? "\n" : "", 0);
        projectHooks.addAll(hooks.write(resource, "pre_hook", out));
        // dbt-snowflake sends the header before tables and views alone.
        if (!dynamic && resource.kind == Resource.Kind.MODEL) {
            projectHooks.addAll(hooks.write(resource, "sql_header", out));
        }
        if (resource.kind == Resource.Kind.SEED) {
            out.append(Seeds.statements(resource));
        } else {
            Optional<Contract> contract = Contract.of(resource);
            MappedText body = new MappedText().append(query, start, text.length());
            header(contract.map(Contract::definitions).orElse(""));
            out.append(Statements.terminated(
                    contract.map(columns -> columns.around(body)).orElse(body)));
        }
        projectHooks.addAll(hooks.write(resource, "post_hook", out));
        descriptions();
        grants();
        warnOfDifferences();
    }

    private void checkMaterialization() {
        String materialization = Values.knownText(resource.materialization);
        if (resource.kind == Resource.Kind.SNAPSHOT) {
            throw new TemplateFault(
                    "it is a snapshot, whose history dbt builds up run by run",
                    "Copy the table to the target, and keep it up to date there by other means.");
        }
        if (!dynamic && !view && !List.of("table", "incremental", "seed").contains(materialization)) {
            throw new TemplateFault(
                            "its materialization " + materialization + " is not one of dbt's own",
                            "Write this object for the target by hand, and give it with --overrides.")
                    .at(resource.offsetOf("materialized"));
        }
    }

    private void header(String columns) {
        boolean iceberg = !view
                && config.text("table_format")
                        .filter("iceberg"::equalsIgnoreCase)
                        .isPresent();
        boolean transientByDefault = !dynamic
                || root.settings()
                        .dict("flags")
                        .get("snowflake_default_transient_dynamic_tables")
                        .equals(true);
        String words = (!view && !iceberg && config.flag("transient", transientByDefault) ? "TRANSIENT " : "")
                + (view && config.flag("secure", false) ? "SECURE " : "")
                + (dynamic ? "DYNAMIC " : "")
                + (iceberg ? "ICEBERG " : "")
                + (view ? "VIEW " : "TABLE ");
        out.write("CREATE OR REPLACE " + words + resource.relation.sql() + columns, resource.offsetOf(""));
        int bare = out.length();
        if (dynamic) {
            refreshOptions();
        }
        if (iceberg) {
            option("external_volume", value -> "EXTERNAL_VOLUME = " + SqlText.literal(value));
            line("table_format", "CATALOG = 'SNOWFLAKE'");
            line("table_format", "BASE_LOCATION = " + SqlText.literal(baseLocation()));
        }
        if (!view && !Dict.listOf(config.get("cluster_by")).isEmpty()) {
            List<String> keys = Dict.listOf(config.get("cluster_by")).stream()
                    .map(Printing::text)
                    .toList();
            line("cluster_by", "CLUSTER BY (" + String.join(", ", keys) + ")");
        }
        if (config.flag("copy_grants", false)) {
            line("copy_grants", "COPY GRANTS");
        }
        option("row_access_policy", value -> "WITH ROW ACCESS POLICY " + value);
        option("table_tag", value -> "WITH TAG (" + value + ")");
        if (dynamic) {
            option("immutable_where", value -> "IMMUTABLE WHERE (" + value + ")");
        }
        out.write(out.length() == bare ? " AS\n" : "\nAS\n", resource.offsetOf(""));
    }

    private void refreshOptions() {
        option(
                "target_lag",
                lag -> "TARGET_LAG = " + (lag.equalsIgnoreCase("downstream") ? "DOWNSTREAM" : SqlText.literal(lag)));
        option(
                config.text("refresh_warehouse").isPresent() ? "refresh_warehouse" : "snowflake_warehouse",
                name -> "WAREHOUSE = " + name);
        option("snowflake_initialization_warehouse", name -> "INITIALIZATION_WAREHOUSE = " + name);
        for (String key : List.of("refresh_mode", "initialize", "scheduler")) {
            option(key, value -> upper(key) + " = " + (Unknown.isIn(value) ? value : upper(value)));
        }
        if (config.text("target_lag").isEmpty() && config.text("scheduler").isEmpty()) {
            line("materialized", "SCHEDULER = DISABLE");
        }
    }

    private String baseLocation() {
        return config.text("base_location_root").orElse("_dbt") + "/" + resource.relation.schema() + "/"
                + resource.relation.identifier()
                + config.text("base_location_subpath").map(path -> "/" + path).orElse("");
    }

    private void descriptions() {
        Dict persisted = config.dict("persist_docs");
        if (Config.isTrue("persist_docs", persisted.get("relation"))) {
            describe(objectKind() + " " + resource.relation.sql(), resource.properties);
        }
        if (Config.isTrue("persist_docs", persisted.get("columns"))) {
            for (Dict column : resource.properties.dicts("columns")) {
                describe("COLUMN " + resource.relation.sql() + "." + Contract.name(column), column);
            }
        }
    }

    private void describe(String what, Dict properties) {
        String written = properties.text("description").orElse("").strip();
        int offset = resource.offsetOf("persist_docs");
        try {
            String text = Values.knownText(config.render(written)).strip();
            out.write(text.isEmpty() ? "" : "COMMENT ON " + what + " IS " + SqlText.literal(text) + ";\n", offset);
        } catch (TemplateFault fault) {
            out.write(SqlText.comment("The description of " + what + " is " + written), offset);
        }
    }

    private void grants() {
        Dict grants = config.dict("grants");
        for (String privilege : grants.entries().keySet()) {
            for (String grantee : grants.texts(privilege)) {
                // A list that Jinja wrote in a settings file has become text.
                for (String role : grantee.replaceAll("[\\[\\]']", "").split(",", -1)) {
                    if (!role.isBlank()) {
                        String to = role.strip().matches("(?i)(database )?role .*|share .*") ? "" : "ROLE ";
                        String grant = "GRANT " + upper(privilege) + " ON " + objectKind() + " "
                                + resource.relation.text() + " TO " + to + role.strip();
                        out.write(Unknown.spelled(grant) + ";\n", resource.offsetOf("grants"));
                    }
                }
            }
        }
    }

    private void warnOfDifferences() {
        if (resource.materialization.equals("incremental")) {
            findings.accept(TemplateCode.FIRST_RUN_ONLY.at(
                    at("materialized"),
                    "this incremental model is built whole, once, and nothing on the target adds to it",
                    "Make it a dynamic table, or schedule its load on the target."));
        }
        for (String constraint :
                Contract.of(resource).map(Contract::constraintsLeftOut).orElse(List.of())) {
            findings.accept(TemplateCode.CONFIG_NOT_CARRIED.at(
                    at("contract"),
                    "this table is created without the " + constraint + " constraint of its contract",
                    "Add it on the target if a reader relies on it."));
        }
        if (config.text("catalog_name").isPresent()) {
            findings.accept(TemplateCode.CONFIG_NOT_CARRIED.at(
                    at("catalog_name"),
                    "this is built as a plain table, and not in the Iceberg catalog that catalog_name names",
                    "Point outside readers of that catalog at the target."));
        }
    }

    private String objectKind() {
        return dynamic ? "DYNAMIC TABLE" : view ? "VIEW" : "TABLE";
    }

    private void option(String key, UnaryOperator<String> clause) {
        config.text(key).ifPresent(value -> line(key, clause.apply(value)));
    }

    private void line(String key, String clause) {
        out.write("\n  " + Unknown.spelled(clause), resource.offsetOf(key));
    }

    private Location at(String key) {
        int offset = resource.offsetOf(key);
        return resource.file.locate(offset, offset);
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
