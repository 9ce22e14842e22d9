package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.rewrite.Reporter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A target's statements about files and loading them. With an error, statements are a template. The defaults refuse. */
public interface LoadDdl {
    /** For a storage integration on S3. */
    default List<Node> storage(Ident name, String role, Reporter reporter) {
        return Forms.unknown(reporter, "a storage integration");
    }

    default List<Node> internalStage(ObjectName name, Reporter reporter) {
        return Forms.unknown(reporter, "a stage");
    }

    /**
     * A stage on S3. Without an integration, it has credentials of its own or is public.
     *
     * @param watched whether a stream follows its files
     */
    default List<Node> externalStage(
            ObjectName name, String url, @Nullable Ident integration, boolean watched, Reporter reporter) {
        return Forms.unknown(reporter, "a stage");
    }

    /** Whether a stage needs a name that no schema has. */
    default boolean stagesShareNamesWithSchemas() {
        return false;
    }

    /** A stream of the files of an external stage. */
    default List<Node> fileStream(Definition.Mode mode, ObjectName name, ObjectName stage, Reporter reporter) {
        return Forms.unknown(reporter, "a stream of a stage's files");
    }

    /** Null if no load has a translation. */
    default @Nullable LoadReader reader() {
        return null;
    }

    /** If there are {@link #newFiles}, these statements load one of them. */
    default List<Node> load(Load load, Reporter reporter) {
        return Forms.unknown(reporter, "COPY INTO");
    }

    /** Statements that end in a list of files, if a script must load those one by one. Empty otherwise. */
    default List<Node> newFiles(Load load) {
        return List.of();
    }

    default List<Node> unload(Unload unload, Reporter reporter) {
        return Forms.unknown(reporter, "COPY INTO a stage");
    }

    /** Whether a pipe of the target's own can repeat a load. If not, a job does. */
    default boolean hasPipe(Load load) {
        return false;
    }

    default List<Node> pipe(ObjectName name, String cluster, Load load, Reporter reporter) {
        return Forms.unknown(reporter, "a pipe");
    }

    default List<Node> pausePipe(ObjectName name, boolean paused, Reporter reporter) {
        return Forms.unknown(reporter, "a pipe");
    }
}
