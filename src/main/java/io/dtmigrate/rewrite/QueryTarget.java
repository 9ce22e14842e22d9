package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What lowering needs to know of a target.
 *
 * @param rows the names of its rows in the function tables, in order of preference, as in {@code databricks, spark}
 * @param title its name in messages
 * @param types spells each type that is known
 */
public record QueryTarget(List<String> rows, String title, Set<Feature> features, Function<Type, String> types) {
    public QueryTarget with(Feature feature) {
        Set<Feature> all = EnumSet.copyOf(features);
        all.add(feature);
        return new QueryTarget(rows, title, all, types);
    }
}
