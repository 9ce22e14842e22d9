package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Node;

/**
 * A pass that rewrites Snowflake SQL into simpler Snowflake SQL before lowering, as PIVOT into GROUP BY. The tree is
 * analysed again after each pass that applies.
 */
public interface Reshape<N extends Node> {

    boolean applies(N node, Lowering cx);

    /**
     * The simpler node.
     *
     * @param original has the types and bindings
     * @param rebuilt is the same node over its reshaped children
     */
    Node apply(N original, N rebuilt, Lowering cx);
}
