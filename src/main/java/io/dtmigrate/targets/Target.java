package io.dtmigrate.targets;

import io.dtmigrate.ast.Node;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.print.Printer;
import io.dtmigrate.rewrite.QueryTarget;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An engine that a project can move to.
 *
 * @param outputs what is written for it besides {@code sql/} and the reports
 */
public record Target(
        Dialect dialect, QueryTarget queries, Ddl ddl, Capabilities capabilities, List<OutputKind> outputs) {
    public String title() {
        return queries.title();
    }

    public boolean has(Capability trait) {
        return capabilities.traits().contains(trait);
    }

    /** The same engine, for queries that become dbt models. It is dbt that writes a view out in its readers. */
    public Target withBareQueries() {
        Set<Capability> traits = EnumSet.of(Capability.BARE_QUERIES);
        traits.addAll(capabilities.traits());
        traits.remove(Capability.INLINED_VIEWS);
        Capabilities bare =
                new Capabilities(traits, capabilities.timers(), capabilities.defaultZone(), capabilities.tpch());
        return new Target(dialect, queries, ddl, bare, outputs);
    }

    /** Statements that stand for none of the input, each with its semicolon. */
    public String script(List<Node> statements) {
        return statements.stream()
                .map(statement -> Printer.print(statement, dialect) + ";")
                .collect(Collectors.joining("\n"));
    }
}
