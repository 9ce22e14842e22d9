package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectRef;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.Session;
import io.dtmigrate.targets.Grant;
import io.dtmigrate.targets.ObjectKind;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE. */
public final class Inspections {
    private static final Set<ObjectType> TABLE_TYPES = Set.of(ObjectType.TABLE, ObjectType.VIEW, ObjectType.NONE);

    private Inspections() {}

    static void emit(StatementContext context, List<Node> statements, String difference) {
        context.emit(statements);
        if (!statements.isEmpty()) {
            context.report(
                    NeighbourCode.OTHER_COLUMNS,
                    "this becomes " + context.targetTitle() + "'s own listing, with other columns" + difference,
                    "Change any program that reads it.");
        }
    }

    static void omit(StatementContext context) {
        context.omit("this only looks at something that " + context.targetTitle() + " does not have");
    }

    public static void describe(StatementContext context, @Nullable ObjectKind kind, @Nullable ObjectName written) {
        inspect(context, kind, written, (type, name) -> context.ddl().objects().describe(type, name, context.reporter));
    }

    /** Emits a statement about one object, or omits it if the target has no such object. */
    private static void inspect(
            StatementContext context,
            @Nullable ObjectKind kind,
            @Nullable ObjectName written,
            BiFunction<ObjectKind, ObjectName, List<Node>> statements) {
        ObjectName name = kind == null || written == null ? null : name(context, kind, written);
        if (kind == null || name == null) {
            omit(context);
        } else {
            emit(context, statements.apply(kind, name), "");
        }
    }

    /** The target's name for an object; null if the target has no such object. */
    static @Nullable ObjectName name(StatementContext context, ObjectKind kind, ObjectName written) {
        Session session = context.session();
        ObjectId name = kind == ObjectKind.SCHEMA ? session.schema(written) : session.object(written);
        if (kind == ObjectKind.WAREHOUSE) {
            Ident cluster = Warehouses.cluster(context, name.object());
            return cluster == null ? null : ObjectName.of(cluster);
        }
        if (kind == ObjectKind.CONNECTION) {
            ObjectId bare = new ObjectId("", "", name.object());
            boolean known = Stream.of(ObjectType.CATALOG_INTEGRATION, ObjectType.STORAGE_INTEGRATION)
                    .anyMatch(type -> !context.project.index().all(type, bare).isEmpty());
            return known ? context.naming().of(bare) : null;
        }
        return name.isMetadata()
                ? null
                : context.naming().of(context.project.resolver().complete(name));
    }

    public static void show(StatementContext context, Statement.Show show) {
        ObjectKind kind = ObjectKind.of(show.objectType());
        ObjectRef in = show.in();
        if (show.objectType().equals("GRANTS")) {
            grants(context, show.to(), show.on());
        } else if (show.objectType().equals("COLUMNS") && in != null && TABLE_TYPES.contains(in.type())) {
            describe(context, ObjectKind.TABLE, in.name());
        } else if (kind == null || (kind == ObjectKind.WAREHOUSE && show.like() != null)) {
            omit(context);
        } else {
            String pattern = show.like() == null ? null : show.like().toLowerCase(Locale.ROOT);
            ObjectName within = scope(context, kind, in);
            boolean isWider = within == null || show.hasOtherClauses();
            emit(
                    context,
                    context.ddl().objects().list(kind, within, pattern, context.reporter),
                    isWider ? " and perhaps other rows" : "");
        }
    }

    /** The target's schema or catalog to list; null for none in particular. */
    private static @Nullable ObjectName scope(StatementContext context, ObjectKind kind, @Nullable ObjectRef in) {
        Session session = context.session();
        ObjectId name = new ObjectId(session.database(), session.schema(), "");
        if (in != null) {
            ObjectName written = in.name();
            if (in.type() == ObjectType.DATABASE || (kind == ObjectKind.SCHEMA && in.type() == ObjectType.NONE)) {
                String database = written == null
                        ? session.database()
                        : session.object(written).object();
                name = new ObjectId(database, "", "");
            } else if (in.type() != ObjectType.SCHEMA && in.type() != ObjectType.NONE) {
                return null;
            } else if (written != null) {
                name = context.project.resolver().complete(session.schema(written));
            }
        }
        ObjectName within = switch (kind) {
            case WAREHOUSE, ROLE, USER, CONNECTION -> null;
            case SCHEMA -> context.naming().of(new ObjectId(name.database(), "", ""));
            default -> name.schema().isEmpty() ? null : context.naming().of(name);
        };
        return within == null || within.parts().isEmpty() ? null : within;
    }

    private static void grants(StatementContext context, @Nullable ObjectRef to, @Nullable ObjectRef on) {
        if (Roles.isNeedless(context)) {
            return;
        }
        Grant.Grantee grantee = to == null ? null : Roles.grantee(context, to);
        if (grantee != null && !Roles.isAdmin(grantee)) {
            emit(context, context.ddl().access().grantsTo(grantee, context.reporter), "");
            return;
        }
        ObjectKind kind = on == null || on.type() == ObjectType.DATABASE_ROLE ? null : ObjectKind.of(on.typeWords());
        inspect(
                context,
                kind,
                on == null ? null : on.name(),
                (type, name) -> context.ddl().access().grantsOn(type, name, context.reporter));
    }
}
