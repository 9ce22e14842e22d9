package io.dtmigrate.dbt;

import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.targets.Capability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes dbt give each model the name that it has in {@code deploy.sql}. Where that differs, a new {@code
 * generate_schema_name}, or the macro for the database or the alias, amends what the project's own gives. Other names,
 * such as those of a developer's schema, pass through.
 */
final class NameMacros {
    private static final List<String> PARTS = List.of("database", "schema", "alias");
    private static final String ANY = "*";
    private static final String HELPER = """
            {# The name on the target for one from Snowflake. moves has, for each old name, the new one by folder or file. #}
            {% macro dtmigrate_moved(name, node, moves) -%}
              {%- set path = node.original_file_path | replace('\\\\', '/') | replace('./', '') -%}
              {%- for start, moved in moves.get(name | upper, moves.get('*', {})).items() if path.startswith(start) -%}
                {{ moved }}
              {%- else -%}
                {{ name }}
              {%- endfor -%}
            {%- endmacro %}
            """;

    /** One part of one model's name. The path is from the project's folder. */
    private record NamePart(String path, String before, String after) {
        boolean moves() {
            return !before.equalsIgnoreCase(after);
        }
    }

    private final DbtSources project;
    private final DbtRun run;
    private final boolean dropsDatabases;
    private final Map<String, List<NamePart>> byPart = new HashMap<>();
    private boolean choosesDatabases;

    NameMacros(DbtSources project, DbtRun run) {
        this.project = project;
        this.run = run;
        dropsDatabases = !run.project().context().target().has(Capability.DATABASES);
    }

    /** Notes that a file builds a model's object. */
    void add(String path, DbtTemplate model, ObjectId name) {
        List<String> before = model.relation();
        List<String> after = run.naming().parts(name);
        choosesDatabases |= !model.setting("database").isEmpty();
        for (int part = 0; part < PARTS.size(); part++) {
            int at = part - PARTS.size() + after.size();
            String old = part == 0 && dropsDatabases ? "{{ target.database }}" : before.get(part);
            byPart.computeIfAbsent(PARTS.get(part), key -> new ArrayList<>())
                    .add(new NamePart(
                            path.replaceFirst("^" + Pattern.quote(project.folder()), ""),
                            old,
                            at < 0 ? old : after.get(at)));
        }
    }

    /** Returns the new macros, and renames those of the project that they call. */
    String write(Map<String, String> macroFiles) {
        StringBuilder macros = new StringBuilder();
        List<String> changed = new ArrayList<>();
        for (String part : PARTS) {
            String macro = "generate_" + part + "_name";
            String moves = moves(byPart.getOrDefault(part, List.of()));
            boolean own = defines(macroFiles, macro);
            boolean ofSnowflake = !own && defines(macroFiles, "snowflake__" + macro);
            boolean oneDatabase = part.equals("database") && dropsDatabases;
            if (moves.isEmpty() && !ofSnowflake && !(oneDatabase && (own || choosesDatabases))) {
                continue;
            }
            macroFiles.replaceAll(
                    (path, text) -> definition(macro).matcher(text).replaceAll("$1snowflake__" + macro));
            String parameter = "custom_" + part + "_name";
            String old = oneDatabase
                    ? "target.database"
                    : (own || ofSnowflake ? "snowflake__" : "default__") + macro + "(" + parameter + ", node) | trim";
            macros.append("{% macro " + macro + "(" + parameter + "=none, node=none) -%}\n  {{ ")
                    .append(moves.isEmpty() ? old : "dtmigrate_moved(" + old + ", node, {\n" + moves + "  })")
                    .append(" }}\n{%- endmacro %}\n\n");
            changed.add(
                    oneDatabase && moves.isEmpty()
                            ? "every model is built in the profile's database"
                            : macro + " gives the names of deploy.sql");
        }
        if (defines(macroFiles, "ref") || defines(macroFiles, "source")) {
            run.report(
                    DbtCode.NAMES_MOVED,
                    project.projectFile(),
                    0,
                    "in dbt/, the project's own ref or source macro is copied as it is",
                    "Check any database or schema that it names.");
        }
        if (!changed.isEmpty()) {
            run.report(
                    DbtCode.NAMES_MOVED,
                    project.projectFile(),
                    0,
                    "in dbt/, " + String.join(", and ", changed),
                    "Check that your other dbt targets still build in places of their own.");
        }
        return macros + (macros.indexOf("dtmigrate_moved") < 0 ? "" : HELPER + "\n");
    }

    private static boolean defines(Map<String, String> macroFiles, String macro) {
        return macroFiles.values().stream()
                .anyMatch(text -> definition(macro).matcher(text).find());
    }

    private static Pattern definition(String macro) {
        return Pattern.compile("(\\{%[-+]?\\s*+macro\\s++)" + macro + "\\b");
    }

    private static String moves(List<NamePart> all) {
        Map<String, List<NamePart>> byName = all.stream()
                .collect(Collectors.groupingBy(
                        each -> each.before.contains("{{") ? ANY : each.before.toUpperCase(Locale.ROOT),
                        TreeMap::new,
                        Collectors.toList()));
        StringBuilder lines = new StringBuilder();
        byName.forEach((name, same) -> {
            // What stands for any name must not catch the models that have one of their own.
            List<NamePart> rivals = name.equals(ANY) ? all : same;
            Map<String, String> places = new TreeMap<>();
            same.stream().filter(NamePart::moves).forEach(each -> places.put(widestPlace(each, rivals), each.after));
            if (!places.isEmpty()) {
                lines.append("    " + JinjaText.literal(name) + ": {")
                        .append(places.entrySet().stream()
                                .map(place -> JinjaText.literal(place.getKey()) + ": "
                                        + JinjaText.expression(place.getValue()))
                                .collect(Collectors.joining(", ")))
                        .append("},\n");
            }
        });
        return lines.toString();
    }

    /** The outermost folder in which all get this model's new name, or else its own file. */
    private static String widestPlace(NamePart model, List<NamePart> rivals) {
        for (int end = model.path.indexOf('/'); end >= 0; end = model.path.indexOf('/', end + 1)) {
            String folder = model.path.substring(0, end + 1);
            if (rivals.stream()
                    .allMatch(other -> !other.path.startsWith(folder) || other.after.equalsIgnoreCase(model.after))) {
                return folder;
            }
        }
        return model.path;
    }
}
