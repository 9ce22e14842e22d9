package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.support.Graph;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that changes rows after a table was filled from others. deploy.sql has no DML, so after {@code CREATE TABLE
 * dev CLONE prod; UPDATE dev SET ssn = NULL}, making the clone again would bring back what the UPDATE took away.
 *
 * @param table the one that it writes to: the copy, or a source of the copy
 * @param rewritesCopy whether it changes or deletes rows of the copy, and does not only add some
 */
public record LaterWrite(Named statement, ObjectId table, boolean rewritesCopy) {
    /** For each copy that has any, the one that matters most. */
    static Map<Named, LaterWrite> byCopy(List<Linked> statements) {
        Map<Named, List<Linked>> writes = new HashMap<>();
        for (Linked statement : statements) {
            for (ObjectVersion table :
                    statement.clearsEarlierTable() ? List.<ObjectVersion>of() : statement.allWritten()) {
                writes.computeIfAbsent(table.creation(), unused -> new ArrayList<>())
                        .add(statement);
            }
        }
        Map<Named, LaterWrite> found = new HashMap<>();
        for (Linked copy : statements) {
            if (!writes.isEmpty() && copy.named().head().is(Verb.CREATE, ObjectType.TABLE)) {
                found.computeIfAbsent(copy.named(), unused -> find(copy, statements, writes));
            }
        }
        return found;
    }

    private static @Nullable LaterWrite find(Linked copy, List<Linked> statements, Map<Named, List<Linked>> writes) {
        List<Linked> own = writes.getOrDefault(copy.named(), List.of());
        Optional<LaterWrite> rewrite = own.stream()
                .filter(write -> !onlyAdds(write.named()))
                .findFirst()
                .map(write -> of(write, true));
        Stream<Linked> toSources = Graph.order(List.of(copy), reader -> sources(reader, copy, statements)).stream()
                .flatMap(source -> writes.getOrDefault(source.named(), List.of()).stream())
                .filter(write -> follows(write.named(), copy.named()));
        return rewrite.or(
                        () -> Stream.concat(own.stream(), toSources).findFirst().map(write -> of(write, false)))
                .orElse(null);
    }

    private static LaterWrite of(Linked write, boolean rewritesCopy) {
        return new LaterWrite(
                write.named(), Objects.requireNonNull(write.written()).id(), rewritesCopy);
    }

    /** What the copy reads, and what the views and dynamic tables among those read. */
    private static List<Linked> sources(Linked reader, Linked copy, List<Linked> statements) {
        return reader != copy && reader.kind() == RelationKind.TABLE
                ? List.of()
                : Loops.map(
                        Reference.sources(reader.reads()),
                        source -> statements.get(source.creation().index()));
    }

    /** The order of plain files is a guess, so a write in another one may be meant to come first. */
    private static boolean follows(Named write, Named copy) {
        return write.index() > copy.index()
                && (FinalBindings.isInOrder(write)
                        || write.scanned().script() == copy.scanned().script());
    }

    private static boolean onlyAdds(Named write) {
        return write.head().verb() == Verb.INSERT
                && !write.scanned().fragment().tokens().is(1, "OVERWRITE");
    }
}
