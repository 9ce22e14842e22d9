package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Lake;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectIndex;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.OutsideCatalog;
import io.dtmigrate.targets.OutsideCatalog.Kind;
import io.dtmigrate.targets.OutsideCatalog.Login;
import io.dtmigrate.targets.OutsideTable;
import io.dtmigrate.targets.RelationKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns catalog integrations and outside tables into records for the targets, leaving out all credentials. */
public final class Catalogs {
    private Catalogs() {}

    /** The catalog that a CREATE CATALOG INTEGRATION describes. */
    public static OutsideCatalog of(Named integration) {
        String source = upper(integration.text("CATALOG_SOURCE"));
        boolean glue = source.equals("GLUE")
                || upper(integration.text("CATALOG_API_TYPE")).equals("AWS_GLUE");
        String uri = integration.text("CATALOG_URI");
        String region = integration.text("GLUE_REGION", "SIGV4_SIGNING_REGION");
        if (source.equals("GLUE")) {
            uri = "https://glue." + (region.isEmpty() ? "<region>" : region) + ".amazonaws.com/iceberg";
        } else if (region.isEmpty() && uri.matches("https://glue\\.[a-z0-9-]+\\.amazonaws\\.com(/\\w*)?")) {
            region = uri.split("\\.", -1)[1];
        }
        Login login = switch (upper(integration.text("TYPE"))) {
            case "OAUTH" -> Login.OAUTH;
            case "SIGV4" -> Login.SIGV4;
            case "", "NONE" -> glue ? Login.SIGV4 : Login.NONE;
            default -> Login.BEARER;
        };
        Clause scopes = integration.option("OAUTH_ALLOWED_SCOPES");
        return new OutsideCatalog(
                plain(Objects.requireNonNull(integration.name()).object()),
                glue ? Kind.GLUE : uri.isEmpty() ? Kind.FILES : Kind.REST,
                login,
                uri.replaceFirst("//[^/]*@", "//"),
                integration.text("CATALOG_NAME", "WAREHOUSE", "GLUE_CATALOG_ID"),
                integration.text("CATALOG_NAMESPACE"),
                region,
                integration.text("SIGV4_IAM_ROLE", "GLUE_AWS_ROLE_ARN"),
                scopes == null ? "" : String.join(" ", scopes.texts()));
    }

    /** The catalog of a linked database or of an outside table. */
    public static OutsideCatalog behind(Named user, ObjectIndex index) {
        Named integration = Lake.integration(user, index);
        return integration != null
                ? of(integration)
                : new OutsideCatalog(plain(user.text("CATALOG")), Kind.UNKNOWN, Login.NONE, "", "", "", "", "", "");
    }

    /** The existing table that {@code CREATE ICEBERG TABLE t CATALOG_TABLE_NAME = 'x'} points at. */
    public static OutsideTable table(Named named, ObjectIndex index) {
        OutsideCatalog catalog = behind(named, index);
        String namespace = named.text("CATALOG_NAMESPACE");
        return new OutsideTable(
                catalog, namespace.isEmpty() ? catalog.namespace() : namespace, named.text("CATALOG_TABLE_NAME"));
    }

    /** The objects whose names on the target a catalog decides: outside tables, and the views of a project on Glue. */
    public static Map<ObjectId, List<String>> fixedNames(LinkedProject project, LakeDdl lake) {
        Map<ObjectId, List<String>> names = lake.readsInPlace() ? namesInPlace(project) : new HashMap<>();
        String catalog = lake.catalogOfViewsOnGlue();
        boolean onGlue = catalog != null
                && project.statements().stream()
                        .map(Linked::named)
                        .anyMatch(named -> named.creates()
                                && named.head().type() == ObjectType.CATALOG_INTEGRATION
                                && of(named).kind() == Kind.GLUE);
        for (Linked statement : onGlue ? project.statements() : List.<Linked>of()) {
            for (ObjectVersion version : statement.versions()) {
                ObjectId view = version.id();
                if (version.kind() == RelationKind.VIEW) {
                    String schema = Stream.of(view.database(), view.schema())
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining("_"));
                    names.put(
                            view, List.of(catalog, schema.isEmpty() ? "default" : plain(schema), plain(view.object())));
                }
            }
        }
        return names;
    }

    /** For each outside table, its name in its own catalog: catalog, namespace and table. */
    private static Map<ObjectId, List<String>> namesInPlace(LinkedProject project) {
        Map<ObjectId, List<String>> names = new HashMap<>();
        for (Linked linked : project.statements()) {
            Named named = linked.named();
            ObjectId name = named.name();
            if (name != null && linked.outside() && named.option("CATALOG_TABLE_NAME") != null) {
                OutsideTable table = table(named, project.index());
                String schema = name.schema().isEmpty() ? "default" : plain(name.schema());
                String namespace = table.namespace().isEmpty() ? schema : table.namespace();
                if (!table.catalog().name().isEmpty()) {
                    names.put(name, List.of(table.catalog().name(), namespace, table.table()));
                }
            }
        }
        return names;
    }

    /** Whether a project has Iceberg tables or catalogs. */
    public static boolean usesIceberg(List<Named> statements) {
        return statements.stream()
                .anyMatch(named -> Lake.isLinkedDatabase(named)
                        || (named.head().has(HeadModifier.ICEBERG) && named.name() != null)
                        || named.head().is(Verb.CREATE, ObjectType.CATALOG_INTEGRATION));
    }

    private static String plain(String name) {
        return Naming.plain(name.replace("\"", ""));
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
