package io.dtmigrate.emit;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.link.Lake;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.link.Timetable;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.Comments;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.OutsideCatalog;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.targets.PlannedObject.Trait;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.Target;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import io.dtmigrate.translate.objects.Catalogs;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Makes the {@link DeployPlan} from the last version of each object. */
public final class Planner {
    private final TranslatedProject project;
    private final LinkedProject linked;
    private final Target target;
    private final Map<ObjectVersion, Integer> positions = new HashMap<>();

    private Planner(TranslatedProject project) {
        this.project = project;
        linked = project.context().linked();
        target = project.context().target();
    }

    public static DeployPlan plan(TranslatedProject project) {
        return new Planner(project).plan(project.context().timetable());
    }

    private DeployPlan plan(Timetable timetable) {
        Set<ObjectVersion> needed = new HashSet<>();
        timetable.deployOrder().forEach(object -> needed.addAll(linked.lastNeeds(object)));
        List<PlannedObject> objects = new ArrayList<>();
        for (ObjectVersion object : timetable.deployOrder()) {
            if (isListed(object, needed.contains(object))) {
                objects.add(describe(project.object(object)));
                positions.put(object, objects.size() - 1);
            }
        }
        List<PlannedObject> dynamicTables = objects.stream()
                .filter(object -> object.kind() == RelationKind.DYNAMIC_TABLE)
                .toList();
        return new DeployPlan(
                objects,
                dynamicTables,
                timetable.schedule().jobsWith(table -> dynamicTables.get(table).forcesFullRefresh()),
                PlannedTasks.of(project),
                catalogs(timetable.deployOrder()));
    }

    /** A temporary table is left out unless something reads it. So is a template that a person must finish. */
    private boolean isListed(ObjectVersion object, boolean needed) {
        if (object.creation().head().has(HeadModifier.TEMPORARY) && !needed && !object.isDynamicTable()) {
            return false;
        }
        return object.kind() != null
                || !project.object(object).deploySql().isEmpty()
                || (needed && !project.creation(object).template().isEmpty());
    }

    private PlannedObject describe(TranslatedObject object) {
        ObjectVersion version = object.version();
        Set<Trait> traits = EnumSet.allOf(Trait.class);
        traits.removeIf(trait -> !has(object, trait));
        return new PlannedObject(
                version.title(),
                project.context().naming().of(version.id()),
                formerTitles(version),
                formerColumns(version),
                version.kind(),
                traits,
                version.creation().location(),
                object.definition(),
                linked.lastNeeds(version).stream()
                        .map(positions::get)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList(),
                outsideReads(object),
                object.deploySql(),
                version.isDynamicTable() ? refresh(object) : "",
                object.blockedBy(),
                SqlFile.remarks(project.creation(version)));
    }

    private static List<String> formerTitles(ObjectVersion last) {
        List<String> titles = new ArrayList<>();
        ObjectId name = last.id();
        for (ObjectVersion earlier = last.previous(); earlier != null; earlier = earlier.previous()) {
            if (earlier.creation() == last.creation() && !earlier.id().equals(name)) {
                name = earlier.id();
                titles.add(0, name.text());
            }
        }
        return titles;
    }

    private static List<String> formerColumns(ObjectVersion last) {
        List<String> columns = new ArrayList<>();
        for (ObjectVersion version = last;
                version != null && version.creation() == last.creation();
                version = version.previous()) {
            if (version.statement().scanned().outline() instanceof Statement.Alter alter) {
                for (AlterAction action : alter.actions()) {
                    if (action instanceof AlterAction.RenameColumn rename) {
                        columns.add(0, rename.column().key());
                    } else if (action instanceof AlterAction.DropColumn drop) {
                        columns.add(0, drop.column().key());
                    }
                }
            }
        }
        return columns;
    }

    private static boolean has(TranslatedObject object, Trait trait) {
        return switch (trait) {
            case SCHEMA -> object.version().creation().head().type() == ObjectType.SCHEMA;
            case UNTRANSLATED -> object.created().isFailure();
            case OVERRIDDEN -> object.overridden();
            case OUTSIDE -> object.version().outside();
            case INLINED -> object.shape().inlinedQuery() != null;
            case REBUILT -> isRebuilt(object);
        };
    }

    /** Whether it is a dbt table model, which every deploy fills again. */
    public static boolean isRebuilt(TranslatedObject object) {
        return object.version().creation().scanned().script().rebuilt() && isFilledByQuery(object);
    }

    /** A dbt hook may create other tables beside the model's. Hand-written SQL is taken to do what the original did. */
    private static boolean isFilledByQuery(TranslatedObject object) {
        Definition definition = object.definition();
        return object.version().kind() == RelationKind.TABLE
                && !object.version().creation().head().has(HeadModifier.IF_NOT_EXISTS)
                && (definition == null || object.overridden() || definition.query() != null);
    }

    /** What hand-written SQL reads is not known. */
    private Map<String, ObjectName> outsideReads(TranslatedObject object) {
        Map<String, ObjectName> reads = new LinkedHashMap<>();
        for (Reference read : linked.creation(object.version()).reads()) {
            if (read.source() == null
                    && linked.keepsItsSources(object.version())
                    && !object.overridden()
                    && !object.deploySql().isEmpty()) {
                reads.put(read.name().text(), project.context().naming().of(read.name()));
            }
        }
        return reads;
    }

    private String refresh(TranslatedObject table) {
        Definition definition = table.definition();
        if (definition == null || !table.isDeployable()) {
            return Comments.of(table.version().title() + " is not deployed.");
        }
        if (table.overridden() && target.has(Capability.PIPELINE_DEFINITIONS)) {
            return Comments.of(table.version().title() + " is written by hand, so only the pipeline refreshes it.");
        }
        Reporter reporter = new Reporter(Tokens.none());
        List<Node> statements = target.ddl().refresh(definition, reporter);
        // DuckDB refreshes a table by running its query, so for a hand-written table it runs the whole file.
        return reporter.hasErrors() ? table.deploySql() : target.script(statements);
    }

    private Map<String, OutsideCatalog> catalogs(List<ObjectVersion> objects) {
        Map<String, OutsideCatalog> catalogs = new TreeMap<>();
        boolean hasCatalogs = target.ddl().lake().access() != LakeDdl.Access.STAND_IN;
        for (ObjectVersion object : objects) {
            Named creation = object.creation();
            boolean isDatabase =
                    Lake.isLinkedDatabase(creation) && !linked.bypassed().contains(creation);
            boolean isTable = object.outside() && Lake.isExposedTable(creation, linked.index());
            if ((isDatabase || isTable) && hasCatalogs && project.object(object).isDeployable()) {
                catalogs.put(
                        project.context()
                                .naming()
                                .parts(Objects.requireNonNull(creation.name()))
                                .get(0),
                        Catalogs.behind(creation, linked.index()));
            }
        }
        return catalogs;
    }
}
