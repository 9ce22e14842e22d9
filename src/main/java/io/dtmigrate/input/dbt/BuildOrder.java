package io.dtmigrate.input.dbt;

import io.dtmigrate.input.Script;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.support.Graph;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Renders each resource once, and writes its script once. A template that asks for a model's columns has that model's
 * script written early.
 */
final class BuildOrder {
    private final Consumer<Resource> render;
    private final Function<Resource, Script> write;
    private final Set<Resource> rendered = new HashSet<>();
    private final Set<Resource> busy = new HashSet<>();
    private final Map<Resource, Script> scripts = new HashMap<>();

    BuildOrder(Consumer<Resource> render, Function<Resource, Script> write) {
        this.render = render;
        this.write = write;
    }

    /** Renders a resource, and returns those that it reads. */
    List<Resource> reads(Resource resource) {
        if (rendered.add(resource)) {
            busy.add(resource);
            render.accept(resource);
            busy.remove(resource);
        }
        return List.copyOf(resource.references.keySet());
    }

    /** A model after all that it needs. It does not look behind those that are done. */
    List<Resource> upTo(Resource model, Set<Resource> done) {
        List<Resource> order = Graph.order(List.of(model), next -> done.contains(next) ? List.of() : reads(next));
        if (order.stream().anyMatch(busy::contains)) {
            throw new TemplateFault(
                    "it asks for the columns of " + model.name + ", which is not built before it",
                    ModelContext.COMPILE);
        }
        return order;
    }

    /** To be called in build order. */
    Script script(Resource resource) {
        Script script = scripts.get(resource);
        if (script == null) {
            busy.add(resource);
            script = write.apply(resource);
            busy.remove(resource);
            scripts.put(resource, script);
        }
        return script;
    }
}
