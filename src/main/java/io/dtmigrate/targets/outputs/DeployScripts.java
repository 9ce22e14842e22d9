package io.dtmigrate.targets.outputs;

import io.dtmigrate.print.Comments;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.OutputKind;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.targets.PlannedObject.Trait;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntPredicate;

/** {@code deploy.sql}, which creates every object, and {@code refresh.sql}, which refreshes every dynamic table. */
public final class DeployScripts implements OutputKind {
    @Override
    public Map<String, String> write(DeployPlan plan, Target target) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("deploy.sql", deploy(plan.objects(), target, position -> true));
        files.put(
                "refresh.sql",
                RefreshScript.of("Refreshes every dynamic table, upstream first.", plan.dynamicTables()));
        return files;
    }

    /** Creates the objects at the included positions. Of any other, it creates only the schema. */
    public static String deploy(List<PlannedObject> objects, Target target, IntPredicate included) {
        // A joiner copies its parts once, at their full size, where a builder would grow by copying.
        StringJoiner script = new StringJoiner("");
        // Singdata's client misses a SET that follows a comment.
        target.ddl().preamble().forEach(line -> script.add(line).add("\n"));
        script.add("-- Creates each object as last defined, after what it reads. It is safe to run again.\n");
        SchemaTracker schemas = new SchemaTracker(target);
        for (PlannedObject object : objects) {
            if (object.is(Trait.SCHEMA) && object.isDeployable()) {
                schemas.add(object.name());
                script.add("\n" + object.heading() + object.createSql() + "\n");
            }
        }
        for (int at = 0; at < objects.size(); at++) {
            PlannedObject object = objects.get(at);
            if (!object.is(Trait.SCHEMA) && included.test(at)) {
                add(object, schemas, target, script);
            } else if (!object.is(Trait.SCHEMA) && object.isDeployable()) {
                script.add(schemas.before(object.name(), "\n"));
            }
        }
        return script.toString();
    }

    private static void add(PlannedObject object, SchemaTracker schemas, Target target, StringJoiner script) {
        boolean isUntranslated = object.is(Trait.UNTRANSLATED);
        if (!isUntranslated && object.createSql().isEmpty() && (object.isDeployable() || object.is(Trait.OUTSIDE))) {
            return;
        }
        script.add("\n").add(object.heading());
        if (isUntranslated) {
            script.add(object.remarks());
        } else if (!object.isDeployable()) {
            script.add(Comments.of("Blocked by " + Texts.firstFew(object.blockedBy()) + ".\n" + object.createSql()))
                    .add("\n");
        } else if (object.kind() == RelationKind.DYNAMIC_TABLE
                && object.is(Trait.OVERRIDDEN)
                && target.has(Capability.PIPELINE_DEFINITIONS)) {
            script.add(schemas.before(object.name(), "\n"))
                    .add("-- Written by hand, so only the pipeline creates it.\n");
        } else {
            script.add(object.remarks())
                    .add(schemas.before(object.name(), "\n"))
                    .add(object.createSql())
                    .add("\n");
        }
    }
}
