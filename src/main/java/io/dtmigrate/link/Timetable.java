package io.dtmigrate.link;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.schedule.Lag;
import io.dtmigrate.schedule.PipelineTable;
import io.dtmigrate.schedule.Retention;
import io.dtmigrate.schedule.Schedule;
import io.dtmigrate.schedule.Scheduler;
import io.dtmigrate.schedule.Timers;
import io.dtmigrate.schedule.Timing;
import io.dtmigrate.settings.ScheduleSettings;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.RelationKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The schedule of the dynamic tables.
 *
 * @param tables their last versions, upstream first, as the schedule numbers them
 * @param deployOrder the last version of every object, each after those that it needs
 */
public record Timetable(
        List<ObjectVersion> tables,
        Schedule schedule,
        List<ObjectVersion> deployOrder,
        Map<ObjectVersion, Timer> byVersion) {

    /**
     * How often one version of a dynamic table refreshes.
     *
     * @param interval null if it has no timer
     * @param followedTables for a table that takes its pace from its inputs, which are all dynamic tables, how many it has
     */
    public record Timer(@Nullable Duration interval, int followedTables) {
        static final Timer NONE = new Timer(null, 0);
    }

    /** The dynamic tables that an object reads, also through views, and the retention of all that it reads. */
    private record UpstreamTables(Set<Integer> tables, Set<Integer> acrossBoundary, Set<Retention> retentions) {
        UpstreamTables() {
            this(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
        }
    }

    public static Timetable plan(LinkedProject project, ScheduleSettings wanted, Timers timers) {
        ScheduleSettings settings = possible(wanted, timers);
        List<ObjectVersion> order = Graph.order(project.objects(), project::lastNeeds);
        List<ObjectVersion> tables = new ArrayList<>();
        List<PipelineTable> pipeline = new ArrayList<>();
        Map<ObjectVersion, UpstreamTables> seenByReaders = new HashMap<>();
        for (ObjectVersion object : order) {
            UpstreamTables own =
                    object.kind() == RelationKind.TABLE ? new UpstreamTables() : inputs(object, project, seenByReaders);
            UpstreamTables seen = object.kind() == RelationKind.VIEW ? own : new UpstreamTables();
            Freshness freshness = object.freshness();
            if (object.isDynamicTable()) {
                seen.tables.add(tables.size());
                tables.add(object);
                pipeline.add(new PipelineTable(
                        object.title(),
                        object.lag(),
                        List.copyOf(own.tables),
                        List.copyOf(own.acrossBoundary),
                        List.copyOf(own.retentions),
                        Objects.requireNonNullElseGet(freshness.lagPlace(), object.creation()::location)));
            }
            if (freshness.retentionDays() != null) {
                seen.retentions.add(new Retention(object.title(), freshness.retentionDays()));
            }
            seenByReaders.put(object, seen);
        }
        Schedule schedule = Scheduler.plan(pipeline, settings, timers);
        return new Timetable(tables, schedule, order, timersOfVersions(project, tables, schedule, settings));
    }

    public Timer timer(@Nullable ObjectVersion version) {
        return byVersion.getOrDefault(version, Timer.NONE);
    }

    /** What the scheduler says of each table, by its CREATE. */
    public Map<Named, List<Finding>> findings() {
        Map<Named, List<Finding>> findings = new HashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            findings.put(tables.get(i).creation(), schedule.findings(i));
        }
        return findings;
    }

    private static ScheduleSettings possible(ScheduleSettings wanted, Timers timers) {
        return timers == Timers.NONE_AT_ALL ? wanted.with(ScheduleSettings.Mode.EXTERNAL) : wanted;
    }

    private static UpstreamTables inputs(
            ObjectVersion reader, LinkedProject project, Map<ObjectVersion, UpstreamTables> seenByReaders) {
        UpstreamTables all = new UpstreamTables();
        for (Reference read : project.creation(reader).reads()) {
            UpstreamTables source = seenByReaders.get(project.relations().get(read.name()));
            if (source != null) {
                (read.boundary() ? all.acrossBoundary : all.tables).addAll(source.tables);
                all.acrossBoundary.addAll(source.acrossBoundary);
                all.retentions.addAll(source.retentions);
            }
        }
        return all;
    }

    /** Only last versions are scheduled. An earlier one gets the same timer if it has the same lag, and else its own lag. */
    private static Map<ObjectVersion, Timer> timersOfVersions(
            LinkedProject project, List<ObjectVersion> tables, Schedule schedule, ScheduleSettings settings) {
        Map<ObjectVersion, Timer> timers = new HashMap<>();
        Map<ObjectId, ObjectVersion> byCreatedName = new HashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            ObjectVersion table = tables.get(i);
            Timing timing = schedule.timing(i);
            List<Reference> reads = project.creation(table).reads();
            boolean follows =
                    schedule.followsInputs(i) && reads.stream().allMatch(read -> read.is(RelationKind.DYNAMIC_TABLE));
            int followed = follows
                    ? (int) reads.stream().map(Reference::name).distinct().count()
                    : 0;
            timers.put(table, new Timer(timing.hasTimer() ? timing.interval() : null, followed));
            byCreatedName.put(table.creation().name(), table);
        }
        for (Linked statement : project.statements()) {
            for (ObjectVersion version : statement.versions()) {
                ObjectVersion last = version.isDynamicTable()
                        ? byCreatedName.get(version.creation().name())
                        : null;
                if (last != null && (last == version || last.lag().equals(version.lag()))) {
                    timers.putIfAbsent(version, timers.get(last));
                } else if (version.lag() instanceof Lag.Timed timed
                        && settings.mode() != ScheduleSettings.Mode.EXTERNAL) {
                    timers.putIfAbsent(
                            version,
                            new Timer(
                                    Duration.ofMinutes(
                                            Math.max(1, timed.duration().toMinutes())),
                                    0));
                }
            }
        }
        return timers;
    }
}
