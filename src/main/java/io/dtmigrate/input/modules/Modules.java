package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.input.values.Values;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Python modules that dbt offers as {@code modules}. They never read the machine's clock or zone.
 *
 * @param startedAt what {@code --var run_started_at} says, which is the present moment for every template
 */
public record Modules(@Nullable String startedAt) implements TemplateObject {
    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "re" -> new RegexModule();
            case "datetime" -> new DateTimeModule(this::now);
            case "pytz" -> (TemplateObject) Modules::pytz;
            case "itertools" -> (TemplateObject) Modules::itertools;
            default -> throw unsupported("modules." + name);
        };
    }

    /** dbt's {@code run_started_at}: a moment in UTC, or else a placeholder or the user's own text. */
    public Object runStartedAt() {
        return startedAt == null
                ? Unknown.named(Unknown.CLOCK)
                : DateTimeModule.fromIso(startedAt)
                        .<Object>map(moment -> moment.zone() == null
                                ? new PythonDate(moment.local(), false, PythonZone.UTC, ZoneOffset.UTC)
                                : moment.in(PythonZone.UTC))
                        .orElse(startedAt);
    }

    private PythonDate now() {
        if (Values.known(runStartedAt()) instanceof PythonDate moment) {
            return moment;
        }
        throw new TemplateFault(
                "it reads the clock, and " + Unknown.CLOCK + " is not a time such as 2026-01-31T06:00:00",
                "Correct that --var.");
    }

    static TemplateFault unsupported(String what) {
        return new TemplateFault(what + " is not supported");
    }

    private static Object pytz(String name) {
        return switch (name) {
            case "utc", "UTC" -> PythonZone.UTC;
            case "timezone" -> (Callable) call -> PythonZone.named(Values.knownText(call.only()));
            default -> throw unsupported("modules.pytz." + name);
        };
    }

    private static Callable itertools(String name) {
        return switch (name) {
            case "chain" ->
                call -> {
                    List<Object> all = new ArrayList<>();
                    lists(call).forEach(list -> all.addAll(call.count(list)));
                    return all;
                };
            case "product" -> Modules::product;
            default -> throw unsupported("modules.itertools." + name);
        };
    }

    private static Object product(CallArguments call) {
        List<Object> rows = List.of(new Tuple(List.of()));
        for (List<Object> list : lists(call)) {
            List<Object> longer = new ArrayList<>();
            for (Object row : rows) {
                list.forEach(item ->
                        longer.add(call.count(new Tuple(Stream.concat(Values.items(row).stream(), Stream.of(item))
                                .toList()))));
            }
            rows = longer;
        }
        return rows;
    }

    private static List<List<Object>> lists(CallArguments call) {
        if (!call.keywords().isEmpty()) {
            throw unsupported("a named argument of modules.itertools");
        }
        return call.positional().stream().map(Values::items).toList();
    }
}
