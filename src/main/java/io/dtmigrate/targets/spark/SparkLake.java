package io.dtmigrate.targets.spark;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.SparkCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.OutsideCatalog;
import io.dtmigrate.targets.OutsideTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spark reaches outside catalogs by the settings in {@link SparkSettings}, so they need no statements. */
record SparkLake(boolean iceberg) implements LakeDdl {
    static final String SESSION_CATALOG = "spark_catalog";

    /** Iceberg's GlueCatalog refuses CREATE VIEW. Spark's own catalog takes it, and on AWS that is Glue too. */
    @Override
    public @Nullable String catalogOfViewsOnGlue() {
        return iceberg ? SESSION_CATALOG : null;
    }

    @Override
    public Access access() {
        return Access.READ_AND_WRITE;
    }

    @Override
    public boolean readsInPlace() {
        return true;
    }

    @Override
    public List<Node> connect(OutsideCatalog catalog, Reporter reporter) {
        if (catalog.kind() == OutsideCatalog.Kind.FILES) {
            return Forms.none(reporter, "Spark's catalogs find Iceberg tables by name, and not by their files");
        }
        String login = switch (catalog.login()) {
            case NONE -> "";
            case OAUTH -> "an OAuth client's id and secret as the catalog's setting credential";
            case BEARER -> "a token as the catalog's setting token";
            case SIGV4 -> "AWS credentials" + (catalog.role().isEmpty() ? "" : " with the rights of " + catalog.role());
        };
        if (login.isEmpty()) {
            return settings(reporter, "this becomes catalog settings in spark-defaults.conf");
        }
        reporter.report(
                SparkCode.CATALOG_LOGIN,
                Src.NONE,
                "this becomes catalog settings in spark-defaults.conf, with no login",
                "Give Spark " + login + ".");
        return List.of();
    }

    @Override
    public List<Node> link(Ident database, OutsideCatalog catalog, Reporter reporter) {
        return settings(reporter, "this becomes the catalog " + database.text() + " in spark-defaults.conf");
    }

    @Override
    public List<Node> expose(ObjectName name, OutsideTable table, Reporter reporter) {
        String place = String.join(".", name.parts().stream().map(Ident::text).toList());
        if (table.namespace().isEmpty()) {
            reporter.report(
                    NeighbourCode.NOT_DEFINED,
                    Src.NONE,
                    "the project does not say which namespace holds this table, so it is taken to be " + place,
                    "Add CATALOG_NAMESPACE, or give its name with --map.");
        }
        return settings(reporter, "Spark reads this table where it is, as " + place);
    }

    @Override
    public List<Node> conceal(ObjectName name, OutsideTable table, boolean ifExists, Reporter reporter) {
        return Forms.needless(reporter, "Spark has no name of its own for this table, which stays in its catalog");
    }

    @Override
    public List<Node> refresh(ObjectName name, Reporter reporter) {
        return List.of(Form.of("REFRESH TABLE $1", name));
    }

    private static List<Node> settings(Reporter reporter, String message) {
        reporter.report(SparkCode.CATALOG_SETTINGS, Src.NONE, message, "");
        return List.of();
    }
}
