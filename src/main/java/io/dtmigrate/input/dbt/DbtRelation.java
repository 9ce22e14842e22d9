package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code ref}, {@code source} and {@code this} stand for. A part that is not there is empty.
 *
 * @param quoting which of {@code database}, {@code schema} and {@code identifier} are written in quotes
 */
record DbtRelation(String database, String schema, String identifier, Dict quoting) implements TemplateObject {
    private static final String MARKED = "marked";

    /**
     * The dotted name. It leaves out a database or schema that no profile gives, as a script without {@code USE} does.
     */
    @Override
    public String text() {
        List<String> parts = new ArrayList<>();
        if (!database.isEmpty() && !database.equals(DbtProfile.UNKNOWN_DATABASE)) {
            parts.add(spelled("database", database));
        }
        if (!schema.isEmpty() && !(parts.isEmpty() && schema.equals(DbtProfile.UNKNOWN_SCHEMA))) {
            parts.add(spelled("schema", schema));
        }
        if (!identifier.isEmpty()) {
            parts.add(spelled("identifier", identifier));
        }
        String name = String.join(".", parts);
        return quoting.has(MARKED) ? DbtSources.LINK_START + name + DbtSources.LINK_END : name;
    }

    /** The same relation, whose name stands between the marks of a traced rendering. */
    DbtRelation marked() {
        return new DbtRelation(database, schema, identifier, quoting.with(new Dict(Map.of(MARKED, true))));
    }

    DbtRelation unmarked() {
        Map<String, Object> own = new LinkedHashMap<>(quoting.entries());
        own.remove(MARKED);
        return new DbtRelation(database, schema, identifier, new Dict(own));
    }

    /** Packages test {@code is mapping} and {@code metadata} to tell a relation from a string. */
    @Override
    public boolean isMapping() {
        return true;
    }

    String sql() {
        return Unknown.spelled(text());
    }

    /** The same text for any two spellings of one table. */
    String key() {
        return Stream.of(spelled("database", database), spelled("schema", schema), spelled("identifier", identifier))
                .map(part -> part.startsWith("\"") ? part : SqlText.quotedName(part.toUpperCase(Locale.ROOT)))
                .collect(Collectors.joining("."));
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "database" -> database.isEmpty() ? None.NONE : database;
            case "schema" -> schema.isEmpty() ? None.NONE : schema;
            case "identifier", "name", "table" -> identifier;
            case "render" -> (Callable) call -> text();
            case "include" -> (Callable) call -> include(call.bind("database", "schema", "identifier"));
            case "is_cte" -> identifier.startsWith(Resource.CTE_PREFIX);
            case "metadata" -> Map.of("type", "SnowflakeRelation");
            case "get" ->
                (Callable) call -> attribute(call.bind("key", "default").text("key"));
            case "alias" -> Undefined.blank("the alias of a relation");
            default -> throw new TemplateFault("the attribute " + name + " of a relation is not supported");
        };
    }

    private DbtRelation include(CallArguments parts) {
        return new DbtRelation(
                Values.isTrue(parts.get("database", true)) ? database : "",
                Values.isTrue(parts.get("schema", true)) ? schema : "",
                Values.isTrue(parts.get("identifier", true)) ? identifier : "",
                quoting);
    }

    private String spelled(String part, String name) {
        return quoting.get(part).equals(true) ? SqlText.quotedName(name) : name;
    }
}
