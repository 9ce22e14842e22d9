package io.dtmigrate.project.statements;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.project.link.Directory;
import io.dtmigrate.project.link.Naming;
import io.dtmigrate.project.link.Resolver;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.target.Target;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What every statement's translation can consult.
 *
 * @param assumed columns for tables that the project does not create
 */
public record Project(
        Settings settings,
        Target target,
        Naming naming,
        Resolver resolver,
        Map<Name, Columns> assumed,
        Function<SourceFile, List<Finding>> validator) {
    /** What the target's strict grammar, if it has one, finds in its SQL. */
    List<Finding> faults(SourceFile sql) {
        return validator.apply(sql);
    }

    public Directory directory() {
        return resolver.directory();
    }
}
