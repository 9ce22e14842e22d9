package io.dtmigrate.rehearse.generate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Knows which branches of a UNION a filter on a constant leaves. After {@code WHERE kind = 'refund'}, a test of another
 * column must be passed in the branch that selects {@code 'refund' AS kind}.
 */
final class UnionBranches {
    /** One branch's value for one column. */
    record Branch(int number, Flow.Option option) {}

    private record Column(int union, List<Branch> branches) {}

    private final Map<Flow, Column> columns = new IdentityHashMap<>();
    private int unions;

    /** The number of a further UNION. */
    int next() {
        return unions++;
    }

    Flow column(int union, List<Branch> branches) {
        Flow flow = Flow.choice(branches.stream().map(Branch::option).toList());
        if (branches.size() > 1) {
            columns.put(flow, new Column(union, branches));
        }
        return flow;
    }

    /** What the filter of one SELECT leaves. */
    final class Filter {
        private final Map<Integer, Set<Integer>> left = new HashMap<>();

        /** Notes that the filter wants one of these values. */
        void allow(Flow tested, List<Object> values) {
            Column column = columns.get(tested);
            if (column != null) {
                left.put(
                        column.union,
                        column.branches.stream()
                                .filter(branch -> branch.option.then().constant() == null
                                        || values.contains(branch.option.then().constant()))
                                .map(Branch::number)
                                .collect(Collectors.toSet()));
            }
        }

        Flow narrowed(Flow flow) {
            Column column = columns.get(flow);
            Set<Integer> numbers = column == null ? null : left.get(column.union);
            if (column == null || numbers == null) {
                return flow;
            }
            List<Branch> kept = new ArrayList<>(column.branches);
            return kept.removeIf(branch -> !numbers.contains(branch.number)) && !kept.isEmpty()
                    ? column(column.union, kept)
                    : flow;
        }
    }
}
