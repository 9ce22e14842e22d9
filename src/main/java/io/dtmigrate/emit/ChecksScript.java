package io.dtmigrate.emit;

import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.print.Comments;
import io.dtmigrate.source.OwnFiles;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.translate.PlainFormUse;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code checks.sql}, which has a query for each assumption of each table. */
public final class ChecksScript {
    /** One assumption of an object. One that is blocked has a gap in place of its check. */
    public record Entry(ObjectVersion object, PlainFormUse.Use use) {}

    private ChecksScript() {}

    /** In the order of the definitions. */
    public static List<Entry> entries(TranslatedProject project) {
        List<Entry> entries = new ArrayList<>();
        project.statements().forEach(statement -> {
            for (PlainFormUse.Use use : statement.plainForms().uses()) {
                ObjectVersion last = Objects.requireNonNull(project.context()
                        .linked()
                        .last(Objects.requireNonNull(statement.linked().version())));
                entries.add(new Entry(last, project.object(last).isDeployable() ? use : blocked(use)));
            }
        });
        return entries;
    }

    private static PlainFormUse.Use blocked(PlainFormUse.Use use) {
        return new PlainFormUse.Use(
                use.assumption(), use.expressions(), use.profiled(), "", List.of("it cannot be deployed yet"));
    }

    /** No file if nothing is assumed. */
    public static Map<String, String> files(TranslatedProject project) {
        List<Entry> entries = entries(project);
        StringBuilder script = new StringBuilder(
                "-- Each query counts the rows that break an assumption, and must give 0. Run them with dtmigrate"
                        + " status --checks.\n");
        for (Entry entry : entries) {

            PlainFormUse.Use use = entry.use();
            String title =
                    entry.object().title() + " assumes " + use.assumption().key();
            script.append('\n')
                    .append(PlannedObject.heading(entry.object().creation().location(), title));
            use.gaps().forEach(gap -> script.append(Comments.of("Not checked: " + gap + ".") + "\n"));
            if (!use.check().isEmpty()) {
                script.append(use.check()).append(";\n");
            } else if (use.gaps().isEmpty()) {
                script.append("-- No row can break it.\n");
            }
        }
        return entries.isEmpty() ? Map.of() : Map.of(OwnFiles.CHECKS, script.toString());
    }
}
