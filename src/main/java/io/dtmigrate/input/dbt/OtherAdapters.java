package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.source.UnusableException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Stops at a dbt project that is translated already. One whose profile is for another engine only draws a warning, since
 * a project for Snowflake can keep a profile for DuckDB to test with.
 */
final class OtherAdapters {
    private OtherAdapters() {}

    static void check(DbtProject project, List<Resource> own, Consumer<Finding> findings) {
        if ("snowflake".equals(project.given().get("target.type"))) {
            return;
        }
        Set<String> adapters = project.target().onlyOtherAdapters();
        if (adapters.contains("clickzetta")) {
            throw refusal(project, "its profile is for clickzetta");
        }
        String written = DbtSources.OWN_MACROS + ".sql";
        if (project.root().holds(DbtPackage.Role.MACROS, written)) {
            throw refusal(project, "it has the macros that dtmigrate writes, in " + written);
        }
        for (Resource model : own) {
            if (has(model, "refresh_vc") && !has(model, "snowflake_warehouse")) {
                throw refusal(project, "its model " + model.name + " has Singdata's setting refresh_vc");
            }
        }
        if (!adapters.isEmpty()) {
            findings.accept(TemplateCode.OTHER_ADAPTER.at(
                    project.root().projectFile().locate(0, 0),
                    "this project's profile is for " + String.join(" and ", adapters)
                            + ", and its SQL was read as Snowflake's",
                    "If it is Snowflake's, pass --var target.type=snowflake. Else leave it out with --exclude."));
        }
    }

    private static boolean has(Resource model, String setting) {
        return !Values.isAbsent(model.config.unrendered(setting));
    }

    private static UnusableException refusal(DbtProject project, String sign) {
        return new UnusableException(project.root().projectFile().path() + " is not a project for Snowflake: " + sign
                + ". Translate the project as it was for Snowflake, or leave this one out with --exclude."
                + " If its SQL is Snowflake's, pass --var target.type=snowflake.");
    }
}
