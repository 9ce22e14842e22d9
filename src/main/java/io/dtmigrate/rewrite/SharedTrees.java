package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Searches a lowered tree, whose nodes are shared: {@code f(f(f(x)))} holds x eight times if f repeats its argument. */
public final class SharedTrees {
    private SharedTrees() {}

    /** Like {@link Trees#find}, but it visits each shared node once. */
    public static <T extends Node> List<T> find(Node root, Class<T> kind) {
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<T> found = new ArrayList<>();
        Trees.walk(root, node -> {
            boolean isNew = seen.add(node);
            if (isNew && kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
            return isNew && !(node instanceof Query);
        });
        return found;
    }
}
