package io.dtmigrate.input.dbt;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The SQL that {@code dbt compile} left in {@code target/manifest.json}, for models that we cannot render. */
final class DbtManifest {
    private static final Set<String> KEPT =
            Set.of("raw_code", "compiled_code", "relation_name", "config", "source_name", "name");

    private final DbtPackage root;
    private final List<Resource> resources;
    private final ResourceNames names;
    private final Consumer<Finding> findings;
    private @Nullable Map<String, Dict> nodes;

    DbtManifest(DbtPackage root, List<Resource> resources, ResourceNames names, Consumer<Finding> findings) {
        this.root = root;
        this.resources = resources;
        this.names = names;
        this.findings = findings;
    }

    /** Gives a model that we could not render the query that dbt compiled, unless its file has changed since. */
    void supply(Resource model) {
        TemplateFault fault = model.fault;
        if (fault == null
                || model.kind != Resource.Kind.MODEL
                || model.file.path().endsWith(".py")) {
            return;
        }
        Dict node = nodeOf(model);
        String compiled = queryOf(model);
        if (compiled.isEmpty()) {
            return;
        }
        try {
            model.query = aligned(withOurNames(compiled, model), model.file.text());
        } catch (TemplateFault unnamedSource) {
            return;
        }
        model.fault = null;
        // The fault may have come before the model's own config call.
        node.dict("config").entries().forEach((key, value) -> {
            if (Dict.listOf(model.config.unrendered(key)).isEmpty() || key.equals("target_lag")) {
                model.config.add(key, value);
            }
        });
        model.materialization = node.dict("config").text("materialized").orElse(model.materialization);
        findings.accept(TemplateCode.FROM_MANIFEST.at(
                model.file.locate(fault.offset(), fault.offset() + 2),
                "this model's SQL is taken from target/manifest.json, because " + fault.reason(),
                "Run dbt compile again if its macros, its variables or the tables that it reads have changed."));
    }

    /** The query that dbt compiled; empty if there is none that we can use. */
    String queryOf(Resource model) {
        Dict node = nodeOf(model);
        String compiled = lines(node.text("compiled_code").orElse(""));
        boolean current =
                lines(node.text("raw_code").orElse("")).equals(model.file.text().strip());
        // Compiled where its table existed, an incremental model holds only the query for new rows.
        boolean readsItself = node.text("relation_name")
                .filter(name -> wholeNames(Set.of(name)).matcher(compiled).find())
                .isPresent();
        return current && !readsItself ? compiled : "";
    }

    private Dict nodeOf(Resource resource) {
        return nodes().getOrDefault(resource.uniqueId(), Dict.EMPTY);
    }

    /** The manifest may be for another target, so each table that the query names gets the name that we gave it. */
    private String withOurNames(String sql, Resource model) {
        Map<String, String> ours = new HashMap<>();
        for (Resource resource : resources) {
            nodeOf(resource)
                    .text("relation_name")
                    .filter(sql::contains)
                    .ifPresent(name -> ours.put(name, resource.relation.sql()));
        }
        for (Dict node : nodes().values()) {
            Optional<String> name =
                    node.text("relation_name").filter(text -> node.has("source_name") && sql.contains(text));
            name.ifPresent(text -> ours.putIfAbsent(
                    text,
                    names.source(
                                    model,
                                    0,
                                    node.text("source_name").orElse(""),
                                    node.text("name").orElse(""))
                            .sql()));
        }
        return ours.isEmpty()
                ? sql
                : wholeNames(ours.keySet())
                        .matcher(sql)
                        .replaceAll(match -> Matcher.quoteReplacement(ours.get(match.group())));
    }

    private static Pattern wholeNames(Set<String> names) {
        return Pattern.compile(
                names.stream().map(Pattern::quote).collect(Collectors.joining("|", "(?<![\\w$.])(?:", ")(?![\\w$])")));
    }

    /**
     * Maps compiled SQL back to the model's file. A line that is not found there points just after the last line that
     * was.
     */
    private static MappedText aligned(String sql, String template) {
        MappedText text = new MappedText();
        int at = 0;
        for (String line : sql.split("(?<=\n)", -1)) {
            int found = line.strip().length() < 4 ? -1 : template.indexOf(line, at);
            if (found < 0) {
                text.write(line, at);
            } else {
                text.copy(line, found);
                at = found + line.length();
            }
        }
        return text;
    }

    private Map<String, Dict> nodes() {
        if (nodes == null) {
            nodes = root.manifest().filter(Files::isRegularFile).map(this::read).orElse(Map.of());
        }
        return nodes;
    }

    /** Reads one node at a time, since a manifest can be far larger than its project. */
    private Map<String, Dict> read(Path file) {
        Map<String, Dict> read = new LinkedHashMap<>();
        try (JsonParser json = new ObjectMapper().createParser(Files.newInputStream(file))) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                boolean wanted =
                        json.currentName().equals("nodes") || json.currentName().equals("sources");
                if (json.nextToken() != JsonToken.START_OBJECT || !wanted) {
                    json.skipChildren();
                    continue;
                }
                while (json.nextToken() == JsonToken.FIELD_NAME) {
                    String id = json.currentName();
                    json.nextToken();
                    Dict node = Dict.of(valueOf(json.readValueAs(Object.class)));
                    node.entries().keySet().retainAll(KEPT);
                    read.put(id, node);
                }
            }
            return read;
        } catch (IOException e) {
            findings.accept(TemplateCode.BAD_SETTINGS.at(
                    SourceFile.of(root.folder() + "target/manifest.json", "").locate(0, 0),
                    "this cannot be read as JSON, so no model's SQL is taken from it",
                    "Run dbt compile again."));
            return Map.of();
        }
    }

    private static Object valueOf(@Nullable Object json) {
        if (json instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(key, valueOf(value)));
            return copy;
        }
        if (json instanceof List<?> list) {
            return list.stream().map(DbtManifest::valueOf).toList();
        }
        return json == null ? None.NONE : json instanceof Number ? json.toString() : json;
    }

    private static String lines(String text) {
        return text.replace("\r\n", "\n").strip();
    }
}
