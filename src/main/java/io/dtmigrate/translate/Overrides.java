package io.dtmigrate.translate;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.input.files.Excludes;
import io.dtmigrate.input.files.FolderWalk;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.settings.ScheduleSettings;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.Ddl;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Hand-written target SQL, one file an object, that stands in for the object's last definition. A file in a folder that
 * is named after a target, such as {@code duckdb/raw.orders.sql}, is for that target. Any other is for the project's own.
 */
public final class Overrides {
    private final Map<Named, OverrideFile> byCreation = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Settings settings;
    private final LinkedProject project;
    private final Naming naming;

    public Overrides(Settings settings, List<String> targets, LinkedProject project, Naming naming) {
        this.settings = settings;
        this.project = project;
        this.naming = naming;
        Path folder = settings.overrides();
        List<InputFile> files =
                folder == null ? List.of() : FolderWalk.list(folder, new Excludes(List.of()), Set.of(), findings::add);
        for (InputFile found : files) {
            String top = StringUtils.substringBefore(found.path(), "/").toLowerCase(Locale.ROOT);
            boolean scoped = targets.contains(top);
            if (found.endsWith(".sql") && (!scoped || top.equals(settings.target()))) {
                new InputFile("overrides/" + found.path(), found.location())
                        .read(findings::add)
                        .ifPresent(file -> match(file, found.stem(), scoped));
            }
        }
    }

    /** What is wrong with the files that stand in for no object. */
    public List<Finding> findings() {
        return findings;
    }

    /** The schedule's settings, with each timer that an override sets for itself as a pinned interval. */
    public ScheduleSettings schedule(Ddl ddl) {
        ScheduleSettings schedule = settings.schedule();
        Map<String, Duration> pins = new LinkedHashMap<>(schedule.pinnedIntervals());
        for (OverrideFile override : byCreation.values()) {
            Duration timer = isOwn(override) ? timer(override, ddl) : null;
            if (timer != null && !timer.isZero()) {
                pins.keySet().removeIf(name -> override.last().title().equalsIgnoreCase(name));
                pins.put('"' + override.last().title() + '"', timer);
            }
        }
        return new ScheduleSettings(
                schedule.mode(),
                schedule.unreadLag(),
                schedule.unreadFollowsUpstream(),
                pins,
                schedule.refreshDurations(),
                schedule.places());
    }

    /** The file's SQL in place of a CREATE's translation, if there is such a file, with the table's masks and row filter. */
    public Translated apply(Translated statement, Upstream upstream, ProjectContext context) {
        OverrideFile override = byCreation.get(statement.named());
        Translated result = override == null ? statement : replace(statement, override, upstream, context);
        for (TranslatedObject object : result.objects()) {
            result = object.overridden() ? protect(result, object, context) : result;
        }
        return result;
    }

    /** In sql/ a CREATE gets its own policies. In deploy.sql it gets those that the last ALTER leaves. */
    private Translated protect(Translated statement, TranslatedObject object, ProjectContext context) {
        OverrideFile override = byCreation.get(object.version().creation());
        Definition definition = object.definition();
        if (override == null
                || definition == null
                || !definition.protection().hidesAnything()
                || object.deploySql().isEmpty()) {
            return statement;
        }
        OverrideProtection protection = new OverrideProtection(override, definition.protection(), context);
        Translated result = object.version().previous() == null ? statement.withSql(protection.sql()) : statement;
        return object.version() != override.last()
                ? result
                : result.withObject(object.withDeployment(definition, protection.sql()))
                        .withVerdict(result.verdict().plus(protection.losses()));
    }

    private Translated replace(Translated statement, OverrideFile override, Upstream upstream, ProjectContext context) {
        if (!isOwn(override)
                && (!statement.verdict().isFailure()
                        || override.words().matches("(?s).*\\b(DYNAMIC TABLE|MATERIALIZED VIEW)\\b.*"))) {
            return withoutForeign(statement, override);
        }
        ObjectName name = naming.of(override.last().id());
        List<Finding> faults = override.faults(name, context.provider());
        boolean usable = faults.stream().noneMatch(fault -> fault.level() == Level.ERROR);
        OverrideProtection.Policies policies = OverrideProtection.policies(statement, upstream, context);
        Verdict verdict = new Verdict(usable ? Outcome.EXACT : Outcome.MANUAL, faults)
                .plus(List.of(override.freshness()))
                .plus(aboutTimer(override, context))
                .plus(policies.findings());
        String sql = usable ? OverrideFile.terminated(override.file().text()) : "";
        TranslatedObject replaced = statement.objects().get(0);
        RelationKind kind = override.last().kind();
        TranslatedObject object = new TranslatedObject(
                replaced.version(),
                replaced.shape().notInlined(),
                kind == null ? null : Definition.unknown(kind, name).withProtection(policies.protection()),
                sql,
                verdict.outcome(),
                true,
                List.of(),
                false);
        return new Translated(
                statement.linked(),
                verdict,
                sql,
                "",
                statement.template(),
                null,
                List.of(),
                List.of(object),
                null,
                PlainFormUse.NONE);
    }

    private boolean isOwn(OverrideFile override) {
        return override.scoped() || settings.target().equals(settings.ownTarget());
    }

    /** A rehearsal runs its own translation, and says that the target will run something else. */
    private Translated withoutForeign(Translated statement, OverrideFile override) {
        Finding warning = StatementCode.OVERRIDE_STALE.at(
                statement.named().location(),
                override.file().path() + " is written for " + settings.ownTarget()
                        + ", so it is not used here. One for " + settings.target() + " goes in the folder "
                        + settings.target() + " beside it",
                "");
        return statement.withVerdict(statement.verdict().plus(List.of(warning)));
    }

    private @Nullable Duration timer(OverrideFile override, Ddl ddl) {
        return override.last().isDynamicTable() && settings.schedule().mode() != ScheduleSettings.Mode.EXTERNAL
                ? ddl.timerOf(override.words())
                : null;
    }

    private List<Finding> aboutTimer(OverrideFile override, ProjectContext context) {
        Duration timer = timer(override, context.target().ddl());
        if (timer == null
                || !timer.isZero()
                || context.timetable().timer(override.last()).interval() == null) {
            return List.of();
        }
        return List.of(StatementCode.REFRESH_RISK.at(
                override.last().creation().location(),
                override.file().path() + " sets no schedule, so the table stays as it is first filled",
                "Give it the interval that `dtmigrate plan` shows."));
    }

    private void match(SourceFile file, String stem, boolean scoped) {
        ObjectName written = NameParser.parse(stem, Src.NONE);
        List<ObjectVersion> matches = project.objects().stream()
                .filter(object -> !object.id().object().isEmpty())
                .filter(object -> object.id().endsWith(written)
                        || naming.text(object.id()).equalsIgnoreCase(stem))
                .toList();
        OverrideFile other = matches.size() == 1 ? byCreation.get(matches.get(0).creation()) : null;
        if (matches.size() != 1 || (other != null && other.scoped() == scoped)) {
            String fault = matches.isEmpty()
                    ? "the project has no object named " + stem
                    : "more than one object or file fits "
                            + Texts.firstFew(
                                    matches.stream().map(ObjectVersion::title).toList());
            findings.add(StatementCode.OVERRIDE_STALE.at(
                    file.locate(0, 0),
                    fault + ", so this override is not used",
                    "Name the file DATABASE.SCHEMA.OBJECT.sql."));
        } else if (other == null || scoped) {
            byCreation.put(matches.get(0).creation(), new OverrideFile(file, matches.get(0), scoped));
        }
    }
}
