package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Statement.Command;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Naming;
import io.dtmigrate.targets.LoadDdl;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Locale;

/** Stages, and the storage integrations behind them. */
public final class Stages {
    private Stages() {}

    public static void integration(StatementContext context) {
        if (!context.named.text("STORAGE_PROVIDER").toUpperCase(Locale.ROOT).startsWith("S3")) {
            otherCloud(context);
            return;
        }
        Ident name = Ident.of(Naming.plain(context.name().object()));
        context.offer(
                context.ddl().loads().storage(name, context.named.text("STORAGE_AWS_ROLE_ARN"), context.reporter));
    }

    public static void create(StatementContext context, Command command) {
        LoadDdl ddl = context.ddl().loads();
        String url = context.named.text("URL");
        if (command.option("CLONE") != null) {
            context.manual("a clone of a stage has no translation", "Repeat the stage's definition.");
        } else if (command.option("URL") == null) {
            context.emit(ddl.internalStage(context.targetName(), context.reporter));
            context.report(
                    StatementCode.REMARK,
                    "the stage's files are not copied, and one that exists is kept with its files",
                    "");
        } else if (url.toLowerCase(Locale.ROOT).startsWith("s3://") || !url.contains("://")) {
            String integration = Naming.plain(context.named.text("STORAGE_INTEGRATION"));
            if (!integration.isEmpty() && context.linked.uses().isEmpty()) {
                context.report(
                        NeighbourCode.NOT_DEFINED,
                        "the project does not define the storage integration " + integration
                                + ", so this works only once a connection of that name does",
                        "Add its CREATE STORAGE INTEGRATION to the input, to get a template.");
            }
            String place = url.replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", "");
            context.offer(ddl.externalStage(
                    context.targetName(),
                    place,
                    integration.isEmpty() ? null : Ident.of(integration),
                    Streams.followFilesOf(context.named, context.project.linked()),
                    context.reporter));
        } else {
            otherCloud(context);
        }
        context.warnIfTemporary();
        if (ddl.stagesShareNamesWithSchemas()) {
            reportNamesake(context);
        }
    }

    /** Singdata's manual wants a volume's name to be unique among the volumes and schemas of its workspace. */
    private static void reportNamesake(StatementContext context) {
        String own = context.targetName().last().text();
        boolean isTaken = context.project.index().schemas().stream().anyMatch(schema -> {
            List<String> parts = context.naming().parts(schema);
            return parts.get(parts.size() - 1).equalsIgnoreCase(own);
        });
        if (isTaken) {
            context.report(
                    NeighbourCode.FORM_UNCONFIRMED,
                    "a schema is named " + own + " too, which " + context.targetTitle()
                            + "'s manual does not allow for a volume",
                    "Rename the stage with --map " + context.name().text() + "=" + own + "_files.");
        }
    }

    private static void otherCloud(StatementContext context) {
        context.manual(
                "only storage on S3 has a translation",
                "Copy the files to the cloud that " + context.targetTitle()
                        + " runs on, or upload them to an internal stage.");
    }
}
