package io.dtmigrate.targets;

/** A trait of a target that code outside its package must know. */
public enum Capability {
    /** A name keeps its database, as the first of three parts. */
    DATABASES,

    /** A database becomes a catalog in a settings file that we write, so nobody has to create it. */
    CATALOGS_IN_SETTINGS,

    /** {@code Orders} and {@code orders} are two tables, so every use of a name is spelled alike. */
    CASE_SENSITIVE_NAMES,

    /** A dynamic table names the cluster that refreshes it. */
    CLUSTERS,

    /** A dynamic table cannot read a view well, so the view's query is written out inside it. */
    INLINED_VIEWS,

    /** A dynamic table can refresh by the changes in its sources, which a sort of the whole result prevents. */
    INCREMENTAL_REFRESH,
    /** Such a refresh needs change tracking on every table that it reads. */
    TRACKED_SOURCES,
    /** A query stands without its CREATE, as in a dbt model, so it names its own columns. */
    BARE_QUERIES,
    /** A call of a user function can turn incremental refresh off, so the function's body is written out. */
    INLINED_FUNCTIONS,

    /** A dynamic table's definition runs only inside a pipeline, and never in {@code deploy.sql}. */
    PIPELINE_DEFINITIONS
}
