package io.dtmigrate.project.statements;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.project.link.Directory;
import io.dtmigrate.project.link.Naming;
import io.dtmigrate.project.link.Resolver;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.target.Target;
import java.util.Map;

/**
 * What every statement's translation can consult.
 *
 * @param assumed columns for tables that the project does not create
 */
public record Project(Settings settings, Target target, Naming naming, Resolver resolver, Map<Name, Columns> assumed) {
    public Directory directory() {
        return resolver.directory();
    }
}
