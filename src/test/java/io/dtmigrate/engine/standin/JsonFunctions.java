package io.dtmigrate.engine.standin;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.VariantType;

import com.fasterxml.jackson.databind.JsonNode;
import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.Json;
import io.dtmigrate.engine.UnclearException;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The JSON type's functions. Spark carries JSON as VARIANT, which it likewise cannot compare, group or sort. */
final class JsonFunctions {
    private static final Map<String, DataType> EXTRACTED = Map.of(
            "string", StringType,
            "boolean", BooleanType,
            "int", IntegerType,
            "bigint", DataTypes.LongType,
            "float", DataTypes.FloatType,
            "double", DataTypes.DoubleType,
            "date", DataTypes.DateType,
            "timestamp", DataTypes.TimestampType,
            "timestamp_ntz", DataTypes.TimestampNTZType);

    private JsonFunctions() {}

    static void defineIn(Functions functions) {
        defineReading(functions);
        defineAggregates(functions);
        functions.define("parse_json json_parse", VariantType, call -> parse(call.text(0)));
        functions.define(
                "json_valid", BooleanType, call -> Json.parse(call.text(0)).isPresent());
        functions.define(
                "json_minify",
                StringType,
                call -> parse(call.text(0), LinkedHashMap::new).toString());
        functions.define(
                "json_normalize", StringType, call -> parse(call.text(0)).toString());
        functions.define("json_array", VariantType, call -> toJson(call.values()));
        functions.define("json_object", VariantType, JsonFunctions::object);
        functions.define(
                "json_remove", VariantType, call -> JsonPath.parse(call.text(1)).remove(call.json(0)));
        functions.define("to_json", StringType, call -> {
            if (call.values().get(0) == null) {
                throw new UnclearException("whether TO_JSON(NULL) is NULL, '' or 'null'");
            }
            return Json.of(
                            call.value(0),
                            leaf -> leaf instanceof BigDecimal number ? number.doubleValue() : plain(leaf))
                    .toString();
        });
    }

    private static void defineReading(Functions functions) {
        functions.define("json_extract", VariantType, JsonFunctions::extract);
        EXTRACTED.forEach((name, type) ->
                functions.define("json_extract_" + name, type, call -> Casts.cast(extract(call), type, call.zone())));
        functions.define(
                "get_json_object",
                StringType,
                call -> Casts.cast(JsonPath.parse(call.text(1)).find(parse(call.text(0))), StringType, call.zone()));
        functions.define(
                "json_array_get",
                StringType,
                call -> Arguments.present(JsonPath.child(call.json(0), call.whole(1)))
                        .toString());
        functions.define("json_type", StringType, call -> "JSON_" + kind(call.json(0)));
        functions.define("json_length", IntegerType, call -> {
            JsonNode json = call.has(1) ? Arguments.present(extract(call)) : call.json(0);
            return json.isContainerNode() ? (long) json.size() : 1L;
        });
        functions.define(
                "json_contains",
                BooleanType,
                call -> contains(
                        call.has(2)
                                ? Arguments.present(JsonPath.parse(call.text(2)).find(call.json(0)))
                                : call.json(0),
                        call.json(1)));
        functions.define("json_entries", DataTypes.createMapType(StringType, VariantType), call -> {
            Map<String, JsonNode> entries = new TreeMap<>();
            call.json(0).forEachEntry(entries::put);
            return entries;
        });
    }

    /** For no rows the manual gives no result. NULL makes a translation that relies on [] or {} show. */
    private static void defineAggregates(Functions functions) {
        functions.define("json_array_of_group", StringType, call -> {
            if (call.whole(1) > 0) {
                throw new UnclearException("whether JSON_ARRAY_AGG keeps NULLs");
            }
            return call.list(0).isEmpty() ? null : toJson(call.list(0)).toString();
        });
        functions.define("json_object_of_group", StringType, call -> {
            List<Object> pairs = new ArrayList<>();
            call.list(0).forEach(pair -> pairs.addAll(((Map<?, ?>) pair).values()));
            return pairs.isEmpty()
                    ? null
                    : object(new Arguments(pairs, VariantType, call.zone())).toString();
        });
        functions.define("json_merge_group", VariantType, call -> {
            Map<String, JsonNode> merged = new TreeMap<>();
            call.list(0).forEach(object -> ((JsonNode) object).forEachEntry(merged::put));
            return call.list(0).isEmpty() ? null : Json.of(merged);
        });
    }

    /** As CAST and the constructors do it: a DECIMAL becomes a JSON string. */
    static JsonNode toJson(Object value) {
        return Json.of(value, JsonFunctions::plain);
    }

    private static Object plain(Object leaf) {
        if (leaf instanceof BigDecimal || leaf instanceof Temporal) {
            return Texts.of(leaf);
        } else if (leaf instanceof Number || leaf instanceof Boolean || leaf instanceof String) {
            return leaf;
        }
        throw new UnclearException("the JSON form of " + leaf);
    }

    /** The page JSON prints objects with their keys sorted. */
    private static JsonNode parse(String text) {
        return parse(text, TreeMap::new);
    }

    private static JsonNode parse(String text, Supplier<Map<String, JsonNode>> maps) {
        return rebuild(Json.parse(text).orElseThrow(Arguments.NoValue::new), maps);
    }

    /** A copy whose keys are in the order of the given maps, and whose numbers are all BIGINT or DOUBLE. */
    private static JsonNode rebuild(JsonNode json, Supplier<Map<String, JsonNode>> maps) {
        if (json.isObject()) {
            Map<String, JsonNode> entries = maps.get();
            json.forEachEntry((key, value) -> entries.put(key, rebuild(value, maps)));
            return Json.of(entries);
        } else if (json.isArray()) {
            return Json.of(json.valueStream().map(value -> rebuild(value, maps)).toList());
        }
        return json.isBigInteger() ? Json.of(json.doubleValue()) : json;
    }

    private static JsonNode extract(Arguments call) {
        return JsonPath.parse(call.text(1)).find(call.json(0));
    }

    private static JsonNode object(Arguments call) {
        List<Object> values = call.values();
        if (values.size() % 2 != 0) {
            throw new EngineException("JSON_OBJECT takes pairs");
        }
        Map<String, Object> entries = new TreeMap<>();
        for (int i = 0; i < values.size(); i += 2) {
            if (values.get(i) == null || entries.containsKey(call.text(i))) {
                throw new UnclearException("a JSON object made with a NULL or repeated key");
            }
            entries.put(call.text(i), values.get(i + 1));
        }
        return toJson(entries);
    }

    private static String kind(JsonNode json) {
        if (json.isNumber()) {
            return json.isIntegralNumber() ? "INTEGER" : "DOUBLE";
        }
        return json.getNodeType().name();
    }

    private static boolean contains(JsonNode target, JsonNode candidate) {
        if (target.isArray()) {
            if (candidate.isArray()) {
                return candidate
                        .valueStream()
                        .allMatch(element -> contains(target, element) || hasElement(target, element));
            }
            if (candidate.isObject()) {
                // The page's example finds an object's pairs even when they are spread over several elements.
                return candidate.propertyStream().allMatch(pair -> hasElement(target, Json.of(Map.ofEntries(pair))));
            }
            return hasElement(target, candidate);
        }
        if (target.isObject() && candidate.isObject()) {
            return candidate
                    .propertyStream()
                    .allMatch(
                            pair -> target.has(pair.getKey()) && contains(target.get(pair.getKey()), pair.getValue()));
        }
        return Json.same(target, candidate);
    }

    private static boolean hasElement(JsonNode array, JsonNode candidate) {
        return array.valueStream().anyMatch(element -> contains(element, candidate));
    }
}
