package io.dtmigrate.targets;

import io.dtmigrate.schedule.RefreshJob;
import java.util.List;
import java.util.Map;

/**
 * What the target must hold at the end of the history, and how to get there.
 *
 * @param objects each after those that it needs
 * @param dynamicTables those among them, upstream first, as the jobs number them
 * @param jobs for an outside scheduler; where the target's own timers refresh the tables, only those that force a full refresh
 * @param tasks those with a translation, live or not, each after its predecessors
 * @param catalogs the catalogs outside Snowflake, by the name that queries use
 */
public record DeployPlan(
        List<PlannedObject> objects,
        List<PlannedObject> dynamicTables,
        List<RefreshJob> jobs,
        List<ScheduledTask> tasks,
        Map<String, OutsideCatalog> catalogs) {}
