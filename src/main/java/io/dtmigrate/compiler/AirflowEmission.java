package io.dtmigrate.compiler;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.settings.Emit;
import io.dtmigrate.settings.ScheduleSettings;
import io.dtmigrate.settings.ScheduleSettings.Mode;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.AirflowSetup;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.outputs.AirflowDags;
import io.dtmigrate.translate.TranslatedProject;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What {@code --emit airflow} changes in a compilation. */
final class AirflowEmission {
    private AirflowEmission() {}

    /** Airflow does all the refreshing on a target that has no timers. */
    static ScheduleSettings schedule(ScheduleSettings wanted, Settings settings) {
        boolean external =
                settings.emits().contains(Emit.AIRFLOW) && setup(settings).kind() != AirflowSetup.Kind.WAREHOUSE;
        return external ? wanted.with(Mode.EXTERNAL) : wanted;
    }

    static Map<String, String> files(
            TranslatedProject project, DeployPlan plan, List<Script> scripts, Consumer<Finding> findings) {
        Settings settings = project.context().settings();
        SourceFile first =
                scripts.isEmpty() ? SourceFile.of("", "") : scripts.get(0).file();
        return new AirflowDags(plan, project.context().target(), setup(settings), findings)
                .write(schedule(settings.schedule(), settings).mode() == Mode.EXTERNAL, first.locate(0, 0));
    }

    private static AirflowSetup setup(Settings settings) {
        return Targets.find(settings.target()).orElseThrow().airflow();
    }
}
