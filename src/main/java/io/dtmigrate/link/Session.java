package io.dtmigrate.link;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.parse.NameParser;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The current database and schema, which are empty until known, and the session variables.
 *
 * @param tooLong the variables whose values would pass {@link #MOST_VARIABLE_BYTES}, and so are not known
 * @param hidden the tables that a temporary table of the same name hides
 */
public record Session(
        String database,
        String schema,
        Map<String, Expr.Literal> variables,
        Set<String> tooLong,
        Set<ObjectId> hidden) {
    /** Snowflake's own limit. */
    public static final int MOST_VARIABLE_BYTES = 16 * 1024;

    public Session in(String otherDatabase, String otherSchema) {
        return new Session(otherDatabase, otherSchema, variables, tooLong, hidden);
    }

    /** This session in the schema of an object. */
    public Session beside(ObjectId object) {
        return in(object.database(), object.schema());
    }

    public Session with(String variable, Expr.@Nullable Literal value) {
        Map<String, Expr.Literal> changed = new HashMap<>(variables);
        changed.compute(variable, (name, old) -> value);
        Set<String> others = new HashSet<>(tooLong);
        others.remove(variable);
        return new Session(database, schema, changed, others, hidden);
    }

    Session withTooLong(String variable) {
        Set<String> all = new HashSet<>(tooLong);
        all.add(variable);
        return new Session(database, schema, with(variable, null).variables, all, hidden);
    }

    /** A name's parts. A variable with no value becomes a placeholder. */
    public List<Ident> parts(ObjectName name) {
        if (name.variable() == null) {
            return name.parts();
        }
        Expr.Literal value = variables.get(name.variable());
        ObjectName spelled = value == null ? null : NameParser.parse(value.value(), name.src());
        return spelled == null ? List.of(Ident.of("${" + name.variable() + "}")) : spelled.parts();
    }

    /** The object that a name of one to three parts stands for. */
    public ObjectId object(ObjectName name) {
        return object(parts(name));
    }

    public ObjectId object(List<Ident> parts) {
        int count = parts.size();
        return new ObjectId(
                count > 2 ? parts.get(count - 3).key() : database,
                count > 1 ? parts.get(count - 2).key() : schema,
                parts.get(count - 1).key());
    }

    public ObjectId schema(ObjectName name) {
        List<Ident> parts = parts(name);
        int count = parts.size();
        return new ObjectId(
                count > 1 ? parts.get(count - 2).key() : database,
                parts.get(count - 1).key(),
                "");
    }

    /** An option's value as text, also from a variable. */
    public String text(Clause option) {
        if (!option.values().isEmpty()
                && option.values().get(0) instanceof ObjectName name
                && name.variable() != null) {
            Expr.Literal value = variables.get(name.variable());
            return value == null ? "${" + name.variable() + "}" : value.value();
        }
        return option.text();
    }

    /** What a name means while a temporary table may hide it. No target has such tables, so ours gets a name of its own. */
    ObjectId visible(ObjectId name) {
        return hidden.contains(name)
                ? new ObjectId(name.database(), name.schema(), name.object() + "_TEMPORARY")
                : name;
    }
}
