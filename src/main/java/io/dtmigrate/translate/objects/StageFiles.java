package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.StagePath;
import io.dtmigrate.targets.Load;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stage that a COPY names, and the files there that it means. */
record StageFiles(StatementContext context, StagePath place) {
    /** Its CREATE. It warns if the project has none. */
    @Nullable
    Named definition() {
        Named stage = context.linked.uses().stream()
                .filter(used -> used.head().is(Verb.CREATE, ObjectType.STAGE))
                .findFirst()
                .orElse(null);
        if (place.kind() == StagePath.Kind.STAGE && stage == null) {
            context.report(
                    NeighbourCode.NOT_DEFINED,
                    "the project does not define this stage, so any file format that it has is not known",
                    "Add its CREATE STAGE to the input.");
        }
        return stage;
    }

    Load.Files files(@Nullable Named definition, boolean inPipe) {
        ObjectName written = place.stage();
        ObjectName stage = written == null
                ? null
                : context.naming().of(context.project.index().name(ObjectType.STAGE, written, context.named));
        boolean ofTable = place.kind() == StagePath.Kind.TABLE;
        String url = definition == null ? "" : definition.text("URL");
        String inBucket = url.replaceFirst("\\?.*", "").replaceFirst("^(\\w+://)?[^/]*/?", "");
        String root = inBucket.isEmpty() || inBucket.endsWith("/") ? inBucket : inBucket + "/";
        Clause listed = Clause.find(context.named.clauses(), "FILES");
        if (listed == null) {
            return new Load.Files(stage, ofTable, root, List.of(), place.path(), pattern(inPipe));
        }
        List<String> names = listed.texts().stream()
                .map(name -> (place.path() + name).replaceFirst("^/", ""))
                .toList();
        return new Load.Files(stage, ofTable, root, names, "", "");
    }

    /** A pipe matches what follows its path, and a COPY the whole path in storage, whose start is not known here. */
    private String pattern(boolean inPipe) {
        String written = context.named.text("PATTERN").replaceFirst("^\\^", "").replaceFirst("(?<!\\\\)\\$$", "");
        if (!written.isEmpty() && (!written.startsWith(".*") || (inPipe && written.contains("/")))) {
            context.report(
                    NeighbourCode.LOAD_DIFFERS,
                    "the pattern is matched from any folder on, so files with a like path can load too",
                    "List the files first, or name them with FILES.");
        }
        String pattern = written.contains("|") ? "(" + written + ")" : written;
        return pattern.isEmpty() || pattern.startsWith(".*") ? pattern : ".*/" + pattern;
    }
}
