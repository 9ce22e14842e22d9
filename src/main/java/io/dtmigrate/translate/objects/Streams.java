package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Statement.Command;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectIndex;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.rewrite.rules.TimeTravel;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.StreamSpec;
import io.dtmigrate.translate.ObjectShape;
import io.dtmigrate.translate.OtherOptions;
import io.dtmigrate.translate.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE STREAM. */
public final class Streams {
    private Streams() {}

    public static void translate(StatementContext context, Command command) {
        Clause on = command.option("ON TABLE", "ON DYNAMIC TABLE", "ON ICEBERG TABLE");
        Reference read =
                context.linked.reads().isEmpty() ? null : context.linked.reads().get(0);
        if (command.option("ON STAGE") != null) {
            onStage(context);
            return;
        }
        if (on == null || read == null || read.outside()) {
            context.manual(
                    "a stream has a translation only on a table or a dynamic table of " + context.targetTitle()
                            + "'s own",
                    "Make its source a dynamic table, and put the stream on that.");
            return;
        }
        Relation.Table table = on.values(Relation.Table.class).get(0);
        context.showToReaders(ObjectShape.of(columns(context.cx.environment().columns(table.name()))), null);
        Relation.Point point = table.point();
        StreamSpec spec = new StreamSpec(
                context.modeKeepingState(),
                context.targetName(),
                context.cx.environment().targetName(table.name()),
                point == null ? null : TimeTravel.instant(point, context.cx),
                context.named.isOn("APPEND_ONLY") || context.named.isOn("INSERT_ONLY"),
                context.named.isOn("SHOW_INITIAL_ROWS"),
                context.comment());
        OtherOptions.report(
                context,
                command.options(),
                List.of(on.key(), "APPEND_ONLY", "INSERT_ONLY", "SHOW_INITIAL_ROWS", "COMMENT"));
        context.emit(context.ddl().objects().stream(spec, context.reporter));
        context.deploy(context.ddl().objects().stream(spec.keeping(), new Reporter(context.tokens)));
    }

    /** A stream that only a task's WHEN names is not needed, since the job's COPY finds the new files. */
    private static void onStage(StatementContext context) {
        Named stage = stage(context.named, context.project.index());
        if (!isRead(context.named, context.project.linked())) {
            context.omit("no statement reads this stream, and a job's COPY finds new files by itself");
        } else if (stage == null || stage.option("URL") == null) {
            context.manual(
                    "a stream of files has a translation only on an external stage of the project",
                    "Load new files with a pipe, or with a scheduled COPY INTO.");
        } else {
            ObjectName volume = context.naming().of(Objects.requireNonNull(stage.name()));
            context.emit(context.ddl()
                    .loads()
                    .fileStream(context.modeKeepingState(), context.targetName(), volume, context.reporter));
        }
    }

    private static boolean isRead(Named stream, LinkedProject project) {
        return project.statements().stream()
                .flatMap(statement -> statement.reads().stream())
                .anyMatch(read -> read.name().equals(stream.name()));
    }

    /** Whether a stream that something reads follows the files of a stage. */
    static boolean followFilesOf(Named stage, LinkedProject project) {
        return project.statements().stream()
                .map(Linked::named)
                .anyMatch(stream -> stream.head().is(Verb.CREATE, ObjectType.STREAM)
                        && stage(stream, project.index()) == stage
                        && isRead(stream, project));
    }

    /** The stream's known columns. The list is marked as incomplete, since the target's stream has more of its own. */
    private static Columns columns(Columns table) {
        List<Field> fields = new ArrayList<>(table.fields());
        fields.add(new Field("METADATA$ACTION", Type.TEXT));
        fields.add(new Field("METADATA$ISUPDATE", Type.BOOLEAN));
        return new Columns(fields, true, table.undeclared());
    }

    /** The streams that a statement reads, also through views. */
    static List<ObjectId> readBy(Linked statement, LinkedProject project) {
        return Graph.order(
                        Reference.sources(statement.reads()),
                        source -> source.kind() == RelationKind.VIEW
                                ? Reference.sources(project.creation(source).reads())
                                : List.of())
                .stream()
                .filter(ObjectVersion::isStream)
                .map(ObjectVersion::id)
                .toList();
    }

    /** The CREATE of the stage whose files a stream follows. */
    static @Nullable Named stage(Named stream, ObjectIndex index) {
        Clause on = stream.option("ON STAGE");
        if (on == null) {
            return null;
        }
        ObjectName written = on.values(Relation.Table.class).get(0).name();
        return index.find(ObjectType.STAGE, index.name(ObjectType.STAGE, written, stream), stream);
    }
}
