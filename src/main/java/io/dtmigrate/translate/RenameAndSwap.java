package io.dtmigrate.translate;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Change;
import io.dtmigrate.targets.Ddl;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** RENAME TO and SWAP WITH. */
final class RenameAndSwap {
    private RenameAndSwap() {}

    /** Emits the rename, and returns the definition under its new name. */
    static Definition rename(StatementContext context, Definition definition) {
        Change.Rename rename = new Change.Rename(context.naming().of(otherName(context)));
        move(context, definition, rename);
        return rename.applyTo(definition);
    }

    /** Emits {@code a -> b_while_swapped, b -> a, b_while_swapped -> b}, and returns a's definition under the name b. */
    static Definition swap(StatementContext context, Definition first) {
        ObjectName own = first.name().detached();
        ObjectName other = context.naming().of(otherName(context));
        List<ObjectVersion> versions = context.linked.versions();
        Definition known = versions.size() < 2
                ? null
                : context.upstream.definition(versions.get(1).previous());
        Definition second = known == null ? Definition.unknown(first.kind(), other) : known.withName(other);
        if (first.kind() != RelationKind.TABLE && isRebuilt(context, first, other) && isRebuilt(context, second, own)) {
            context.emit(
                    context.ddl().create(first.withName(other).withMode(Definition.Mode.REPLACE), context.reporter));
            context.emit(
                    context.ddl().create(second.withName(own).withMode(Definition.Mode.REPLACE), context.reporter));
            warnOfRebuild(context);
        } else {
            ObjectName aside = other.beside(Ident.of(other.last().text() + "_while_swapped"));
            move(context, first, new Change.Rename(aside));
            move(context, second, new Change.Rename(own));
            move(context, first.withName(aside), new Change.Rename(other));
            context.report(
                    StatementCode.EFFECT_DIFFERS,
                    "the swap becomes three renames, so each name is missing for a moment",
                    "Run it while nothing reads the two tables.");
        }
        return new Change.Rename(other).applyTo(first);
    }

    /** Where the target has no such rename, the object is created again under the new name, and the old one is dropped. */
    private static void move(StatementContext context, Definition definition, Change.Rename rename) {
        Ddl ddl = context.ddl();
        if (!isRebuilt(context, definition, rename.to())) {
            context.emit(rename.statements(definition, ddl, context.reporter));
            return;
        }
        boolean isTable = definition.kind() == RelationKind.TABLE;
        Definition shell =
                isTable && definition.isDerived() ? definition.asEmptyTable(context.cx::typeName) : definition;
        ObjectName from = definition.name().detached();
        context.emit(ddl.create(rename.applyTo(shell).withMode(Definition.Mode.FAIL), context.reporter));
        context.emit(isTable ? List.of(Form.of("INSERT INTO $1 SELECT * FROM $2", rename.to(), from)) : List.of());
        context.emit(ddl.drop(definition.kind(), from, false));
        warnOfRebuild(context);
    }

    /**
     * Whether the target cannot rename an object, and enough is known to create it again under the new name. A copy of a
     * protected table would hold only what its maker may see.
     */
    private static boolean isRebuilt(StatementContext context, Definition definition, ObjectName to) {
        Reporter trial = new Reporter(context.tokens);
        context.ddl().rename(definition, to, trial);
        boolean hasPlainColumns = Stream.concat(
                        definition.columns().stream(), definition.origin().clonedColumns().stream())
                .allMatch(column -> column.identityStart() == null && column.computed() == null);
        return trial.hasErrors()
                && (definition.kind() == RelationKind.TABLE
                        ? definition.output().isSettled()
                                && hasPlainColumns
                                && !definition.protection().hidesAnything()
                        : definition.query() != null);
    }

    private static void warnOfRebuild(StatementContext context) {
        context.report(
                StatementCode.EFFECT_DIFFERS,
                context.targetTitle()
                        + " cannot rename this, so it is created again under the new name, and loses its grants and history",
                "Grant access to it again.");
    }

    static void checkSchema(StatementContext context, ObjectName written) {
        ObjectId inSession = context.session().object(written);
        ObjectId taken = otherName(context);
        if (inSession.isWhole() && taken.isWhole() && !inSession.equals(taken)) {
            context.report(
                    StatementCode.EFFECT_DIFFERS,
                    "the other name is read as " + taken.text()
                            + ", but Snowflake may look for it in the current schema, "
                            + inSession.schemaName().text(),
                    "Write the name in full.");
        }
    }

    static ObjectId otherName(StatementContext context) {
        return Objects.requireNonNull(context.linked.otherName());
    }
}
