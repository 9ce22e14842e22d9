package io.dtmigrate.input.dbt;

import io.dtmigrate.input.KnownColumns;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Answers the questions that templates put to dbt's adapter, from the project itself and the scripts before it. */
final class DbtDatabase {
    private static final int TABLES_NAMED = 3;

    private final KnownColumns known;
    private final ResourceNames names;
    private final BuildOrder builds;
    private final Set<Resource> replayed = new HashSet<>();

    DbtDatabase(KnownColumns known, ResourceNames names, BuildOrder builds) {
        this.known = known;
        this.names = names;
        this.builds = builds;
    }

    static DbtRelation relationOf(Object value) {
        if (value instanceof DbtRelation relation) {
            return relation;
        }
        throw Values.expected("a relation, as ref or source gives it", value);
    }

    /**
     * {@code adapter.get_relation}: the relation, or none. Every model exists but the one that is about to be built, since
     * that is translated as its first run.
     */
    Object find(DbtRelation asked, @Nullable Resource unbuilt) {
        DbtRelation relation = asked.unmarked();
        Optional<Resource> model = names.builderOf(relation);
        if (model.isPresent()) {
            return model.get() == unbuilt || model.get().isEphemeral()
                    ? None.NONE
                    : asked.equals(relation) ? model.get().relation : asked;
        }
        if (known.describe(relation.sql()).columns().isEmpty()) {
            throw new TemplateFault(
                    "it asks the database whether " + relation.sql() + " exists",
                    "If it does, put its CREATE TABLE in a script before the project. " + ModelContext.COMPILE);
        }
        return asked;
    }

    /** {@code adapter.get_columns_in_relation}. It never gives only some of them. */
    List<DbtColumn> columns(DbtRelation asked) {
        DbtRelation relation = asked.unmarked();
        Optional<Resource> model = names.builderOf(relation);
        model.ifPresent(builder -> known.replay(scriptsFor(builder)));
        if (model.isPresent() && model.get().fault != null) {
            throw new TemplateFault(
                    "it asks for the columns of " + relation.sql() + ", which cannot be rendered",
                    "See to " + model.get().file.path() + ".");
        }
        KnownColumns.Description table = known.describe(relation.sql());
        String hint = hint(table);
        if (!table.complete()) {
            throw new TemplateFault("it asks for the columns of " + relation.sql() + ", which are not known", hint);
        }
        return table.columns().stream()
                .map(column -> new DbtColumn(column, hint))
                .toList();
    }

    private List<Script> scriptsFor(Resource model) {
        return builds.upTo(model, replayed).stream()
                .filter(replayed::add)
                .map(builds::script)
                .toList();
    }

    private static String hint(KnownColumns.Description table) {
        List<String> missing = List.copyOf(new TreeSet<>(table.undeclared()));
        String tables = String.join(", ", missing.subList(0, Math.min(TABLES_NAMED, missing.size())))
                + (missing.size() > TABLES_NAMED ? " and others" : "");
        return missing.isEmpty()
                ? ModelContext.COMPILE
                : "Put the CREATE TABLE of " + tables + " in a script before the project; dtmigrate extract writes it.";
    }
}
