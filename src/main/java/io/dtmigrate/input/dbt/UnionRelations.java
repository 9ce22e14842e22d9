package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code dbt_utils.union_relations}, for where the package is not installed or a column's type is not known. The package
 * casts each column to its type in the first relation that has it. This leaves out the casts that it cannot write.
 *
 * @param installed the package's own macro
 */
record UnionRelations(
        DbtProject project, Resource model, @Nullable Callable installed) implements Callable {
    static final String PACKAGE = "dbt_utils";
    static final String NAME = "union_relations";

    @Override
    public Object apply(CallArguments call) {
        CallArguments named =
                call.bind("relations", "column_override", "include", "exclude", "source_column_name", "where");
        Map<DbtRelation, List<DbtColumn>> columns = new LinkedHashMap<>();
        List<DbtRelation> relations = Values.items(named.get("relations")).stream()
                .map(DbtDatabase::relationOf)
                .toList();
        relations.forEach(relation -> columns.put(relation, call.count(chosen(relation, named))));
        List<DbtColumn> all = columns.values().stream().flatMap(List::stream).toList();
        if (installed != null && all.stream().allMatch(DbtColumn::hasType)) {
            return installed.apply(call);
        }
        Map<String, String> types = types(all, Dict.of(named.get("column_override", None.NONE)));
        warnOfUncast(types, call);
        return relations.stream()
                .map(relation -> call.count(select(relation, columns.getOrDefault(relation, List.of()), types, named)))
                .collect(Collectors.joining("\nunion all\n"));
    }

    private List<DbtColumn> chosen(DbtRelation relation, CallArguments call) {
        boolean including = Values.isTrue(call.get("include", None.NONE));
        List<String> listed = Dict.listOf(call.get(including ? "include" : "exclude", None.NONE)).stream()
                .map(Values::knownText)
                .toList();
        return project.database().columns(relation).stream()
                .filter(found -> listed.stream().anyMatch(found.column().name()::equalsIgnoreCase) == including)
                .toList();
    }

    /** The type to which each column is cast, or nothing. A text takes the greatest length that any relation has. */
    private static Map<String, String> types(List<DbtColumn> all, Dict overrides) {
        Map<String, DbtColumn> deciding = new LinkedHashMap<>();
        for (DbtColumn next : all) {
            deciding.merge(next.column().name(), next, (first, later) -> {
                boolean longer = first.hasType()
                        && first.isText()
                        && (!later.hasType()
                                || (later.isText()
                                        && later.column().precision()
                                                > first.column().precision()));
                return !longer ? first : later.hasType() ? later : first.ofAnyLength();
            });
        }
        Map<String, String> types = new LinkedHashMap<>();
        deciding.forEach((name, column) ->
                types.put(name, overrides.text(name).orElseGet(() -> column.hasType() ? column.dataType() : "")));
        return types;
    }

    private static String select(
            DbtRelation relation, List<DbtColumn> own, Map<String, String> types, CallArguments call) {
        List<String> items = new ArrayList<>();
        Object origin = call.get("source_column_name", "_dbt_source_relation");
        if (origin != None.NONE) {
            items.add("cast(" + SqlText.literal(relation.text()) + " as TEXT) as " + Printing.text(origin));
        }
        List<String> names = own.stream().map(found -> found.column().name()).toList();
        types.forEach((name, type) -> {
            String quoted = SqlText.quotedName(name);
            String value = names.contains(name) ? quoted : "null";
            String cast = type.isEmpty() ? value : "cast(" + value + " as " + type + ")";
            items.add(cast.equals(quoted) ? quoted : cast + " as " + quoted);
        });
        Object where = call.get("where", None.NONE);
        return "(\n  select\n    " + String.join(",\n    ", items) + "\n  from " + relation.text()
                + (Values.isTrue(where) ? "\n  where " + Printing.text(where) : "") + "\n)";
    }

    private void warnOfUncast(Map<String, String> types, CallArguments call) {
        List<String> uncast = types.keySet().stream()
                .filter(name -> "".equals(types.get(name)))
                .toList();
        if (!uncast.isEmpty() && project.isCompiled(model)) {
            throw new TemplateFault("the type of the column " + uncast.get(0) + " is not known", ModelContext.COMPILE);
        }
        if (!uncast.isEmpty()) {
            project.warnOnce(TemplateCode.UNION_NOT_CAST.at(
                    model.file.locate(call.offset(), call.offset() + 2),
                    "union_relations casts each column to its type in the first relation, which is not known for "
                            + Texts.firstFew(uncast)
                            + ", so they are not cast",
                    "Check that the relations agree on these types, or put their sources' DDL before the project."));
        }
    }
}
