package io.dtmigrate.input.dbt;

import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.source.SourceFile;
import java.util.List;
import java.util.stream.Stream;

/** A model, a seed, a snapshot, a singular test or an analysis of the user's own project, as the reader understood it. */
public final class DbtTemplate {
    /** The section of {@code dbt_project.yml} that configures it. */
    public enum Section {
        MODELS,
        SEEDS,
        SNAPSHOTS,
        TESTS,
        ANALYSES
    }

    private final Section section;
    private final SourceFile file;
    private final Resource resource;

    DbtTemplate(Section section, SourceFile file, Resource resource) {
        this.section = section;
        this.file = file;
        this.resource = resource;
    }

    public Section section() {
        return section;
    }

    public SourceFile file() {
        return file;
    }

    public String name() {
        return resource.name;
    }

    /** Its name in properties files, which a versioned model shares with its other versions. */
    public String declaredName() {
        return resource.properties.text("name").orElse(resource.name);
    }

    /** The project's name, its folders and its own name. */
    public List<String> qualifiedName() {
        return resource.qualifiedName();
    }

    public String materialization() {
        return resource.materialization;
    }

    /** The name under which dbt writes an ephemeral model into its readers. */
    public String cteName() {
        return resource.cteName();
    }

    /** Its name on Snowflake, as SQL spells it. */
    public String sqlName() {
        return resource.relation.sql();
    }

    /** Another name in its schema, as SQL spells it. */
    public String nameBeside(String identifier) {
        DbtRelation own = resource.relation;
        return new DbtRelation(own.database(), own.schema(), identifier, own.quoting()).sql();
    }

    public boolean hasContract() {
        return Printing.text(resource.config.dict("contract").get("enforced")).equalsIgnoreCase("true");
    }

    /** Its database, schema and table on Snowflake, without quotes. */
    public List<String> relation() {
        DbtRelation own = resource.relation;
        return Stream.of(own.database(), own.schema(), own.identifier())
                .map(Unknown::spelled)
                .toList();
    }

    /** One of its settings. Empty if it has none, or if that cannot be rendered. */
    public String setting(String key) {
        try {
            return Unknown.spelled(resource.config.text(key).orElse(""));
        } catch (TemplateFault fault) {
            return "";
        }
    }

    /** Its hooks under one key, from all levels, with their Jinja. */
    public List<String> hooks(String key) {
        return hooksIn(resource.config.unrendered(key));
    }

    static List<String> hooksIn(Object setting) {
        return Dict.listOf(setting).stream().map(Hooks::templateOf).toList();
    }

    /** The files of the models and seeds that its renderings so far refer to. */
    public List<String> referencedPaths() {
        return resource.references.keySet().stream()
                .map(read -> read.file.path())
                .toList();
    }

    Resource resource() {
        return resource;
    }
}
