package io.dtmigrate.targets.spark;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.OutsideCatalog;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.targets.PlannedObject.Trait;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Writes {@code spark-defaults.conf}, a Java properties file: the catalogs, and what the queries take for granted. */
final class SparkSettings {
    /** The Iceberg catalog of the names that have no database. */
    static final String DEFAULT_CATALOG = "lake";

    /** What the queries take for granted, for a session that may not read the file. */
    static final List<String> SESSION = List.of(
            "SET spark.sql.ansi.enabled=true;",
            "SET spark.sql.variable.substitute=false;",
            "SET spark.sql.session.timeZone=UTC;");

    private static final String ICEBERG_VERSION = "1.12.0";
    private static final int WITH_CATALOG = 3;

    private final StringBuilder text = new StringBuilder();

    private SparkSettings() {}

    static String of(DeployPlan plan, boolean iceberg) {
        SparkSettings file = new SparkSettings();
        file.comment("Spark reads this file when SPARK_CONF_DIR names this folder.");
        file.set("spark.sql.ansi.enabled", "true");
        file.comment("Otherwise Spark replaces ${...} inside strings.");
        file.set("spark.sql.variable.substitute", "false");
        file.comment("In a zone with daylight saving, timestamps without a zone can shift near a clock change.");
        file.set("spark.sql.session.timeZone", "UTC");
        if (iceberg || !plan.catalogs().isEmpty()) {
            file.packages(plan);
        }
        if (iceberg) {
            file.ownCatalogs(plan);
        }
        plan.catalogs().forEach(file::outside);
        if (!iceberg || created(plan).stream().anyMatch(SparkSettings::isInSessionCatalog)) {
            file.paragraph("Keeps the list of tables between runs: in this folder, unless Spark has a metastore.");
            file.set("spark.sql.catalogImplementation", "hive");
        }
        return file.text.toString();
    }

    static boolean usesDefaultCatalog(DeployPlan plan) {
        return created(plan).stream().anyMatch(name -> name.parts().size() < WITH_CATALOG);
    }

    static boolean isInSessionCatalog(ObjectName name) {
        return name.parts().size() == WITH_CATALOG && name.parts().get(0).text().equals(SparkLake.SESSION_CATALOG);
    }

    private void packages(DeployPlan plan) {
        boolean aws =
                plan.catalogs().values().stream().anyMatch(catalog -> catalog.login() == OutsideCatalog.Login.SIGV4);
        paragraph("Iceberg, for Spark 4.1. Remove the packages where the cluster has them.");
        set(
                "spark.jars.packages",
                "org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:" + ICEBERG_VERSION
                        + (aws ? ",org.apache.iceberg:iceberg-aws-bundle:" + ICEBERG_VERSION : ""));
        set("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");
    }

    private void ownCatalogs(DeployPlan plan) {
        Set<String> own = new TreeSet<>();
        for (ObjectName name : created(plan)) {
            own.add(
                    name.parts().size() < WITH_CATALOG
                            ? DEFAULT_CATALOG
                            : name.parts().get(0).text());
        }
        own.removeAll(plan.catalogs().keySet());
        own.remove(SparkLake.SESSION_CATALOG);
        for (String name : own) {
            paragraph("On a cluster, give " + name + " a shared warehouse, and the type of your catalog service.");
            catalog(name, "hadoop");
            option(name, "warehouse", "spark-warehouse/" + name);
        }
        if (usesDefaultCatalog(plan)) {
            paragraph("For the names that have no database.");
            set("spark.sql.defaultCatalog", DEFAULT_CATALOG);
            option(DEFAULT_CATALOG, "default-namespace", "default");
        }
    }

    private void outside(String name, OutsideCatalog catalog) {
        if (catalog.kind() == OutsideCatalog.Kind.UNKNOWN) {
            paragraph("Add the catalog " + name + " here: the project does not define its integration.");
            return;
        }
        paragraph("From the catalog integration " + catalog.name() + ". It has no login here.");
        if (catalog.kind() == OutsideCatalog.Kind.GLUE) {
            catalog(name, "glue");
            option(name, "glue.id", catalog.warehouse());
            option(name, "client.region", catalog.region());
            option(name, "io-impl", "org.apache.iceberg.aws.s3.S3FileIO");
            return;
        }
        catalog(name, "rest");
        option(name, "uri", catalog.uri());
        option(name, "warehouse", catalog.warehouse());
        option(name, "scope", catalog.scope());
        if (catalog.login() == OutsideCatalog.Login.SIGV4) {
            option(name, "rest.auth.type", "sigv4");
            option(name, "rest.signing-region", catalog.region());
        }
    }

    private void catalog(String name, String type) {
        set("spark.sql.catalog." + name, "org.apache.iceberg.spark.SparkCatalog");
        option(name, "type", type);
    }

    private void option(String catalog, String key, String value) {
        if (!value.isEmpty()) {
            set("spark.sql.catalog." + catalog + "." + key, value);
        }
    }

    private void set(String key, String value) {
        text.append(escape(key).replaceAll("[ =:]", "\\\\$0") + "=" + escape(value) + "\n");
    }

    private void paragraph(String comment) {
        text.append('\n');
        comment(comment);
    }

    private void comment(String comment) {
        text.append("# ").append(escape(comment)).append('\n');
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    }

    private static List<ObjectName> created(DeployPlan plan) {
        return plan.objects().stream()
                .filter(object -> object.kind() != null
                        && !object.is(Trait.OUTSIDE)
                        && object.isDeployable()
                        && !object.createSql().isEmpty())
                .map(PlannedObject::name)
                .toList();
    }
}
