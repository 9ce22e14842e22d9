package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.jinja.TemplateTrace;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Unknown;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's context for a traced rendering. It marks the names that {@code ref}, {@code source} and {@code this} give,
 * and notes whatever depends on the engine's adapter.
 */
final class TracedContext implements Environment {
    /** dbt's own macros that no adapter replaces. */
    private static final Set<String> SAME_EVERYWHERE = Set.of(
            "is_incremental",
            "should_full_refresh",
            "set_sql_header",
            "before_begin",
            "after_commit",
            "in_transaction");

    private static final Set<String> OF_EVERY_TARGET =
            Set.of("name", "target_name", "schema", "database", "profile_name");

    final Map<String, String> links = new LinkedHashMap<>();
    final Map<String, String> settings = new LinkedHashMap<>();

    final Map<String, List<String>> hooks = new LinkedHashMap<>();
    boolean readsNumbers;

    private final Environment base;
    private final Macros macros;
    private final Resource model;
    private final DbtSources.Scenario scenario;
    private final TemplateTrace trace;
    private final @Nullable String adapterType;
    private boolean insideLink;

    /** With an adapter's type, it renders as on that adapter, and fails where we cannot know what that would give. */
    TracedContext(
            Environment base,
            Macros macros,
            Resource model,
            DbtSources.Scenario scenario,
            TemplateTrace trace,
            @Nullable String adapterType) {
        this.base = base;
        this.macros = macros;
        this.model = model;
        this.scenario = scenario;
        this.trace = trace;
        this.adapterType = adapterType;
    }

    @Override
    public Object lookUp(String name) {
        Object value = base.lookUp(name);
        if (value instanceof Callable function && (name.equals("ref") || name.equals("source"))) {
            return (Callable) call -> linkBy(function, call, name);
        }
        if (macros.own(model.owner, name).isPresent()) {
            return value;
        }
        return switch (name) {
            case "this" -> link(value, "this");
            case "builtins" -> (TemplateObject) member -> ofBuiltins(value, member);
            case "is_incremental" -> (Callable) call -> scenario.incremental();
            case "var", "env_var" -> (Callable) call -> variable(name, ((Callable) value).apply(call), call);
            case "config" -> new SeenConfig(value);
            case "target" -> (TemplateObject) member -> ofTarget(value, member);
            case "adapter" -> (TemplateObject) member -> ofAdapter(value, member);
            default -> {
                if (macros.isStandIn(name) && !SAME_EVERYWHERE.contains(name)) {
                    askAdapter();
                } else if (name.equals(UnionRelations.PACKAGE)) {
                    yield (TemplateObject) member -> ofUtils(value, member);
                }
                yield value;
            }
        };
    }

    /** A link always stays, so it does not matter what the project's own {@code ref} macro asks of the adapter. */
    private Object linkBy(Callable function, CallArguments call, String name) {
        boolean outermost = !insideLink;
        insideLink = true;
        try {
            Object value = function.apply(call);
            return outermost ? link(value, name + arguments(call)) : value;
        } finally {
            insideLink = !outermost;
        }
    }

    private Object ofBuiltins(Object builtins, String member) {
        Object value = ((TemplateObject) builtins).attribute(member);
        return value instanceof Callable function && (member.equals("ref") || member.equals("source"))
                ? (Callable) call -> linkBy(function, call, "builtins." + member)
                : value;
    }

    private Object link(Object value, String expression) {
        if (!(value instanceof DbtRelation relation)) {
            return value;
        }
        DbtRelation marked = relation.marked();
        links.putIfAbsent(marked.sql(), expression);
        return marked;
    }

    private Object variable(String function, Object value, CallArguments call) {
        if (value instanceof String text && Unknown.isIn(text)) {
            links.putIfAbsent(Unknown.spelled(text), function + arguments(call));
        }
        readsNumbers |= value instanceof Long;
        return scenario.otherNumbers() && value instanceof Long number ? (Object) (number + 1) : value;
    }

    private Object ofTarget(Object target, String member) {
        if (!OF_EVERY_TARGET.contains(member) && !insideLink) {
            trace.askedAdapter();
            if (adapterType != null) {
                return member.equals("type") ? adapterType : Unknown.named("another_" + member);
            }
        }
        return ((TemplateObject) target).attribute(member);
    }

    private Object ofAdapter(Object adapter, String member) {
        Object method = ((TemplateObject) adapter).attribute(member);
        if (!member.equals("dispatch")) {
            askAdapter();
            return method;
        }
        return (Callable) call -> {
            if (!macros.hasOnlyDefault(
                    call.bind("macro_name", "macro_namespace").text("macro_name"))) {
                askAdapter();
            }
            return ((Callable) method).apply(call);
        };
    }

    private Object ofUtils(Object utils, String member) {
        if (member.equals(UnionRelations.NAME)) {
            askAdapter();
        }
        return ((TemplateObject) utils).attribute(member);
    }

    private void askAdapter() {
        if (insideLink) {
            return;
        }
        if (adapterType != null) {
            throw new TemplateFault("it depends on the adapter");
        }
        trace.askedAdapter();
    }

    private static String arguments(CallArguments call) {
        return Stream.concat(
                        call.positional().stream().map(TracedContext::literal),
                        call.keywords().entrySet().stream()
                                .map(named -> named.getKey() + "=" + literal(named.getValue())))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String literal(Object value) {
        String list = Printing.text(List.of(value instanceof TemplateObject object ? object.text() : value));
        return Unknown.spelled(list.substring(1, list.length() - 1)).replaceAll(DbtSources.LINK_MARKS, "");
    }

    /** {@code config}, which keeps what it is given as Jinja's literals. */
    private final class SeenConfig implements TemplateObject, Callable {
        private final Object config;

        SeenConfig(Object config) {
            this.config = config;
        }

        @Override
        public Object apply(CallArguments call) {
            call.positional().forEach(given -> Dict.of(given).entries().forEach(this::keep));
            call.keywords().forEach(this::keep);
            return "";
        }

        @Override
        public Object attribute(String name) {
            return ((TemplateObject) config).attribute(name);
        }

        private void keep(String key, Object value) {
            String name = key.replace('-', '_');
            settings.put(name, literal(value));
            if (name.endsWith("_hook")) {
                DbtTemplate.hooksIn(value)
                        .forEach(hook -> hooks.computeIfAbsent(name, added -> new ArrayList<>())
                                .add(hook));
            }
        }
    }
}
