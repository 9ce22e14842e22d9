package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What dbt offers to a model, its macros and its hooks.
 *
 * @param execute false in the first pass, which only collects settings, since no name is known before it ends
 * @param built whether the model's table exists, as it does for a post-hook
 */
record ModelContext(Environment base, DbtProject project, Resource model, boolean execute, boolean built)
        implements Environment {
    static final String COMPILE = "Run dbt compile, so that target/manifest.json holds this model's SQL.";
    private static final Map<String, Object> API = Map.of(
            "Relation",
            Map.of(
                    "create", (Callable) ModelContext::relation,
                    "add_ephemeral_prefix", (Callable) call -> Resource.CTE_PREFIX + Values.knownText(call.only())));

    @Override
    public Object lookUp(String name) {
        return project.macros()
                .own(model.owner, name)
                .<Object>map(macro -> macro)
                .orElseGet(() -> builtIn(name));
    }

    private Object builtIn(String name) {
        return switch (name) {
            case "ref" -> (Callable) this::ref;
            case "source" -> (Callable) this::source;
            case "config" -> new ConfigObject(model, !execute);
            case "this" -> model.relation;
            case "model" -> model;
            case "database", "schema" -> model.relation.attribute(name);
            case "execute" -> execute;
            case "render" -> (Callable) call -> call.render(Printing.text(call.only()));
            case "builtins" -> (TemplateObject) this::builtIn;
            case "adapter" -> (TemplateObject) this::adapter;
            case "api" -> API;
            case "graph" -> execute ? project.graph() : DbtGraph.EMPTY;
            case "load_relation", "load_cached_relation" ->
                (Callable) call ->
                        existing(DbtDatabase.relationOf(call.bind("relation").get("relation")));
            case UnionRelations.PACKAGE -> (TemplateObject) this::ofUtils;
            case "exceptions" -> (TemplateObject) ModelContext::exception;
            case "run_query", "statement", "load_result" -> query(name);
            case "results",
                    "schemas",
                    "database_schemas",
                    "selected_resources",
                    "sql",
                    "compiled_code",
                    "pre_hooks",
                    "post_hooks" -> throw new TemplateFault("it uses " + name + ", which only dbt itself has", COMPILE);
            default -> other(name);
        };
    }

    private Object other(String name) {
        Object value = base.lookUp(name);
        if (!(value instanceof Undefined)) {
            return value;
        }
        return project.macros()
                .namespace(name)
                .or(() -> project.macros().builtIn(name))
                .orElse(value);
    }

    private Object ofUtils(String member) {
        Macros macros = project.macros();
        if (member.equals(UnionRelations.NAME) && !macros.overridesUnion()) {
            return execute
                    ? new UnionRelations(project, model, macros.installedUnion().orElse(null))
                    : (Callable) call -> "";
        }
        return ((TemplateObject) macros.namespace(UnionRelations.PACKAGE).orElseThrow()).attribute(member);
    }

    private Object ref(CallArguments call) {
        List<String> parts = call.positional().stream().map(Values::knownText).toList();
        if (parts.isEmpty() || parts.size() > 2) {
            throw new TemplateFault("ref takes a model's name, and a package's before it");
        }
        String name = parts.get(parts.size() - 1);
        Object version = call.keywords().getOrDefault("version", call.keywords().getOrDefault("v", None.NONE));
        ResourceNames.Ref ref = new ResourceNames.Ref(
                parts.size() == 2 ? parts.get(0) : "", name, Values.isAbsent(version) ? "" : Values.knownText(version));
        if (!execute) {
            model.declared.add(ref);
            return project.names().unsettled(name);
        }
        return project.names().ref(model, call.offset(), ref);
    }

    private Object source(CallArguments call) {
        CallArguments named = call.bind("source_name", "table_name");
        String source = named.text("source_name");
        String table = named.text("table_name");
        if (!execute) {
            model.sources.add(List.of(source, table));
            return project.names().unsettled(table);
        }
        return project.names().source(model, call.offset(), source, table);
    }

    private Callable adapter(String method) {
        return switch (method) {
            case "quote" -> call -> SqlText.quotedName(Printing.text(call.only()));
            case "type" -> call -> "snowflake";
            case "dispatch" ->
                call -> {
                    CallArguments named = call.bind("macro_name", "macro_namespace");
                    String namespace = Values.knownText(named.get("macro_namespace", model.owner.name()));
                    return project.macros().dispatch(named.text("macro_name"), namespace);
                };
            case "get_relation" -> call -> existing(relation(call));
            case "get_columns_in_relation" ->
                call -> execute
                        ? new ArrayList<Object>(project.database()
                                .columns(DbtDatabase.relationOf(
                                        call.bind("relation").get("relation"))))
                        : new ArrayList<>();
            default -> query("adapter." + method);
        };
    }

    private Object existing(DbtRelation relation) {
        return execute ? project.database().find(relation, built ? null : model) : None.NONE;
    }

    private static DbtRelation relation(CallArguments call) {
        Dict parts =
                new Dict(call.bind("database", "schema", "identifier", "type").keywords());
        return new DbtRelation(
                parts.text("database").orElse(""),
                parts.text("schema").orElse(""),
                parts.text("identifier").orElse(""),
                Dict.EMPTY);
    }

    private static Callable exception(String name) {
        return call -> {
            if (name.equals("warn")) {
                return "";
            }
            String message = call.positional().isEmpty()
                    ? name
                    : Printing.text(call.positional().get(0));
            throw new TemplateFault(
                    "it raises an error: " + message.strip().lines().findFirst().orElse(""));
        };
    }

    private static Callable query(String name) {
        return call -> {
            throw new TemplateFault("it asks the database, with " + name, COMPILE);
        };
    }
}
