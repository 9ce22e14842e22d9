package io.dtmigrate.engine.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.UnclearException;
import io.dtmigrate.validate.grammar.SingdataParser.CallContext;
import io.dtmigrate.validate.grammar.SingdataParser.SortKeyContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.ParseTree;

/** Spells a call for Spark, by its row in {@code functions.txt} or else as one of the {@link Functions}. */
final class Calls {
    private static final Map<String, String> TEMPLATES = load();
    private static final Pattern SLOT = Pattern.compile("\\$(\\d|\\*|tail|values|separator)");
    private static final Set<String> UNIT_FIRST = Set.of("dateadd", "timestampadd", "timestampdiff", "datediff");
    private static final Set<String> WITH_OVER = Set.of(
            "sum",
            "avg",
            "count",
            "min",
            "max",
            // No page shows it, but the vendor ran it in customer_segments.sql of snowflake-dbt2lakehouse-dbt.
            "stddev",
            "first",
            "last",
            "first_value",
            "last_value",
            "nth_value",
            "lag",
            "lead",
            "row_number",
            "rank",
            "dense_rank",
            "percent_rank",
            "cume_dist",
            "ntile");

    private final SparkSpelling spelling;
    private final String name;
    private final CallContext call;
    private final List<String> arguments = new ArrayList<>();

    Calls(SparkSpelling spelling, String name, CallContext call) {
        this.spelling = spelling;
        this.name = name;
        this.call = call;
        call.arguments.forEach(argument -> arguments.add(spelling.of(argument)));
        if (UNIT_FIRST.contains(name) && arguments.size() == 3) {
            arguments.set(0, Texts.sparkLiteral(call.arguments.get(0).getText()));
        }
    }

    /** The names that pass to Spark unchanged. */
    static List<String> sameAsSpark() {
        return TEMPLATES.values().stream()
                .filter(template -> template.matches("\\w+\\(\\$\\*\\) \\$tail"))
                .map(template -> template.substring(0, template.indexOf('(')))
                .toList();
    }

    String spell() {
        if (call.within != null || call.position != null) {
            throw new EngineException("The stand-in does not model this form of " + name);
        }
        if (call.over != null && (call.distinct != null || !WITH_OVER.contains(name))) {
            throw new UnclearException("OVER after " + name + (call.distinct == null ? "" : " with DISTINCT"));
        }
        String template = TEMPLATES.getOrDefault(name + "/" + arguments.size(), TEMPLATES.get(name));
        if (template == null && !Functions.ALL.has(name)) {
            throw new EngineException("The stand-in does not model the function " + name);
        } else if (template == null) {
            template = "sd_" + name + "($*)";
        } else if (template.startsWith("unclear ")) {
            throw new UnclearException(template.substring("unclear ".length()));
        }
        if (call.order != null && !template.contains("$values")) {
            throw new UnclearException("ORDER BY inside " + name);
        }
        return SLOT.matcher(template).replaceAll(slot -> Matcher.quoteReplacement(fill(slot.group(1))));
    }

    private String fill(String slot) {
        return switch (slot) {
            case "*" -> distinct() + (call.all != null ? "*" : String.join(", ", arguments));
            case "tail" -> tail();
            case "values" -> values();
            case "separator" -> call.separator == null ? "','" : spelling.of(call.string());
            default -> arguments.get(Integer.parseInt(slot) - 1);
        };
    }

    private String distinct() {
        return call.distinct == null ? "" : "DISTINCT ";
    }

    /** FILTER, IGNORE NULLS and OVER. */
    private String tail() {
        return spelling.all(
                call.children.stream().filter(this::followsArguments).toList());
    }

    private boolean followsArguments(ParseTree child) {
        return child.getSourceInterval().a > call.end.getTokenIndex();
    }

    /** An array of the group's values of the last argument, without NULLs, in the call's order. */
    private String values() {
        String value = arguments.get(arguments.size() - 1);
        if (call.order == null) {
            return "collect_list(" + distinct() + value + ") " + tail();
        }
        SortKeyContext key = call.order.sortKey(0);
        if (call.order.sortKey().size() > 1 || key.NULLS() != null) {
            throw new UnclearException("a second key, or a NULLS clause, in an aggregate's ORDER BY");
        }
        String pairs = "(collect_list(named_struct('v', %s, 'k', %s)) %s)"
                .formatted(value, spelling.of(key.expression()), tail());
        return "array_compact(sd_sort_group(%1$s.v, %1$s.k, %2$s))".formatted(pairs, key.DESC() != null);
    }

    private static Map<String, String> load() {
        Map<String, String> templates = new HashMap<>();
        try (InputStream in = Calls.class.getResourceAsStream("functions.txt")) {
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.isBlank() || line.startsWith("#")) {
                    continue;
                }
                String[] sides = line.split(" +=> ", 2);
                for (String name : sides[0].split(" +")) {
                    templates.put(name, sides.length > 1 ? sides[1] : name.replaceFirst("/.*", "") + "($*) $tail");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return templates;
    }
}
