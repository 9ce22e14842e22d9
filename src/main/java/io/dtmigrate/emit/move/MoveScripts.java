package io.dtmigrate.emit.move;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.MoveCode;
import io.dtmigrate.settings.Emit;
import io.dtmigrate.settings.MoveSettings;
import io.dtmigrate.settings.Option;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code --emit move} writes: scripts with which the two engines move the rows, through Parquet files in a bucket. */
public final class MoveScripts {
    private static final String UNNAMED = "dtmigrate_move";

    private MoveScripts() {}

    /** What the scripts leave to the user. */
    public static List<Finding> findings(TranslatedProject project) {
        List<Finding> findings = new ArrayList<>();
        if (tables(project, findings).isEmpty()) {
            return findings;
        }
        ProjectContext context = project.context();
        List<String> missing = new ArrayList<>();
        if (context.settings().move().stage() == null) {
            missing.add(Option.MOVE_STAGE.key());
        }
        if (root(context) == null) {
            missing.add((readsVolume(context) ? Option.MOVE_VOLUME : Option.MOVE_LOCATION).key());
        }
        if (!missing.isEmpty()) {
            findings.add(MoveCode.NO_BUCKET.at(
                    MovePlanner.start(project),
                    "the scripts in move/ say " + UNNAMED + " in place of " + String.join(" and ", missing),
                    "In dtmigrate.yml, name a Snowflake stage over a folder in your bucket, and the "
                            + (readsVolume(context) ? "volume over" : "URL of") + " the same folder."));
        }
        return findings;
    }

    /** The content of each script, by its path in the output folder. */
    public static Map<String, String> files(TranslatedProject project, LiveDialect live) {
        List<MovedTable> tables = tables(project, new ArrayList<>());
        if (tables.isEmpty()) {
            return Map.of();
        }
        ProjectContext context = project.context();
        String stage = Objects.requireNonNullElse(context.settings().move().stage(), UNNAMED);
        String root = Objects.requireNonNullElse(root(context), UNNAMED);
        boolean catchesUp = tables.stream().anyMatch(table -> table.watermark() != null);
        Map<String, String> files = new LinkedHashMap<>();
        for (Round round : catchesUp ? List.of(Round.values()) : List.of(Round.FULL)) {
            files.put("move/" + round.unloadFile, new UnloadScript(stage, round, tables).text());
            files.put("move/" + round.loadFile, new LoadScript(context, live, root, round).text(tables));
        }
        return files;
    }

    private static List<MovedTable> tables(TranslatedProject project, List<Finding> findings) {
        return project.context().settings().emits().contains(Emit.MOVE)
                ? MovePlanner.plan(project, findings)
                : List.of();
    }

    private static @Nullable String root(ProjectContext context) {
        MoveSettings settings = context.settings().move();
        return readsVolume(context) ? settings.volume() : settings.location();
    }

    private static boolean readsVolume(ProjectContext context) {
        return context.target().ddl().moves().readsVolume();
    }
}
