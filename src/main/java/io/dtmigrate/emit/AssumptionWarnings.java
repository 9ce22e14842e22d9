package io.dtmigrate.emit;

import io.dtmigrate.diag.AssumptionCode;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Reference;
import io.dtmigrate.settings.AssumeEntry;
import io.dtmigrate.settings.AssumeSettings;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is said once for the whole project about {@code --assume} and the profile. */
final class AssumptionWarnings {
    private AssumptionWarnings() {}

    static List<Finding> of(LinkedProject project, AssumeSettings settings) {
        List<Finding> findings = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (AssumeEntry entry : settings.entries()) {
            if (entry.tables() != null
                    && seen.add(entry.tables())
                    && !project.statements().isEmpty()
                    && project.objects().stream()
                            .noneMatch(object -> object.kind() != null && entry.covers(object.title()))) {
                findings.add(AssumptionCode.NO_SUCH_TABLE.at(
                        project.statements().get(0).named().location(),
                        "--assume names " + entry.tables() + ", which fits no table or view of this project",
                        "Correct the name, or remove the entry."));
            }
        }
        Map<String, Location> inferred = inferredSources(project, settings.profile());
        if (!inferred.isEmpty()) {
            findings.add(AssumptionCode.COLUMNS_INFERRED.at(
                    inferred.values().iterator().next(),
                    "the profile inferred the types of " + Texts.firstFew(List.copyOf(inferred.keySet()))
                            + " from text files, and the real ones can differ",
                    "Check them in the profile, and add each CREATE TABLE to the input. Or profile on the account."));
        }
        return findings;
    }

    /** Each with the place of its first reader. */
    private static Map<String, Location> inferredSources(LinkedProject project, Profile profile) {
        Map<String, Location> inferred = new LinkedHashMap<>();
        for (Linked statement : profile.sources().isEmpty() ? List.<Linked>of() : project.statements()) {
            for (Reference read : statement.reads()) {
                Profile.Source source = profile.sources().get(read.name().text());
                if (read.source() == null && source != null && source.inferred()) {
                    inferred.putIfAbsent(read.name().text(), statement.named().location());
                }
            }
        }
        return inferred;
    }
}
