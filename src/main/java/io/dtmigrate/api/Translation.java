package io.dtmigrate.api;

import java.util.List;
import java.util.Map;

/**
 * The result of translating a project.
 *
 * @param statements in the order of the input
 * @param dynamicTables upstream first
 * @param diagnostics in the order of the input
 * @param files {@code sql/...}, {@code deploy.sql}, {@code refresh.sql} and any other generated script; no report
 * @param objects each after those that it reads
 * @param assumed what the tables and views assume of their data, in the order of their definitions
 * @param wouldShorten by the name of an assumption, how many more expressions it would give a plain form
 */
public record Translation(
        String target,
        List<Statement> statements,
        List<DynamicTable> dynamicTables,
        List<Source> sources,
        List<Diagnostic> diagnostics,
        List<OutputFile> files,
        List<ProjectObject> objects,
        List<Assumed> assumed,
        Map<String, Integer> wouldShorten) {

    /** One that assumes nothing. */
    public Translation(
            String target,
            List<Statement> statements,
            List<DynamicTable> dynamicTables,
            List<Source> sources,
            List<Diagnostic> diagnostics,
            List<OutputFile> files,
            List<ProjectObject> objects) {
        this(target, statements, dynamicTables, sources, diagnostics, files, objects, List.of(), Map.of());
    }
    /** One with no objects. */
    public Translation(
            String target,
            List<Statement> statements,
            List<DynamicTable> dynamicTables,
            List<Source> sources,
            List<Diagnostic> diagnostics,
            List<OutputFile> files) {
        this(target, statements, dynamicTables, sources, diagnostics, files, List.of());
    }
}
