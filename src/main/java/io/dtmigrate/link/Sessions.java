package io.dtmigrate.link;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.input.Script;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays USE, SET and the statements that switch context, across files, and names each statement's object. */
final class Sessions {
    private static final Set<String> OUTSIDE_SCHEMAS = Set.of(
            "DATABASE",
            "WAREHOUSE",
            "ROLE",
            "USER",
            "SHARE",
            "ACCOUNT",
            "RESOURCE MONITOR",
            "COMPUTE POOL",
            "EXTERNAL VOLUME",
            "NETWORK POLICY",
            "SECONDARY ROLES",
            "APPLICATION",
            "APPLICATION PACKAGE");

    private Sessions() {}

    static List<Named> replay(List<Scanned> statements, Settings settings) {
        Map<String, Expr.Literal> given = new HashMap<>();
        settings.variables().forEach((name, value) -> given.put(Ident.of(name).key(), constant(value)));
        Session session =
                entered(new Session("", "", given, Set.of(), Set.of()), settings.database(), settings.schema());
        Script script = null;
        List<Named> named = new ArrayList<>(statements.size());
        for (Scanned scanned : statements) {
            if (scanned.script() != script) {
                script = scanned.script();
                session = entered(session, script.database(), script.schema());
            }
            Head head = scanned.fragment().head();
            session = head.verb() == Verb.SET ? assigned(session, scanned) : session;
            ObjectId name = subject(head, session);
            named.add(new Named(named.size(), scanned, session, name));
            boolean switches =
                    head.verb() == Verb.USE || (head.verb() == Verb.CREATE && !head.has(HeadModifier.DEFINE));
            if (switches && name != null && name.object().isEmpty()) {
                session = session.in(name.database(), name.schema().isEmpty() ? "PUBLIC" : name.schema());
            }
        }
        return named;
    }

    private static Expr.Literal constant(String value) {
        boolean number = value.matches("-?(0|[1-9]\\d{0,17})(\\.\\d+)?");
        return new Expr.Literal(Src.NONE, number ? Expr.Literal.Kind.NUMBER : Expr.Literal.Kind.STRING, value);
    }

    private static Session entered(Session session, @Nullable String database, @Nullable String schema) {
        Session inDatabase = database == null ? session : session.in(key(database), "PUBLIC");
        return schema == null ? inDatabase : inDatabase.in(inDatabase.database(), key(schema));
    }

    private static String key(String written) {
        ObjectName name = NameParser.parse(written, Src.NONE);
        return name == null ? Ident.of(written).key() : name.last().key();
    }

    static @Nullable ObjectId subject(Head head, Session session) {
        ObjectName name = head.name();
        if (name == null) {
            return null;
        }
        List<Ident> parts = session.parts(name);
        boolean bareUse = head.is(Verb.USE, ObjectType.NONE);
        if (head.type() == ObjectType.SCHEMA || (bareUse && parts.size() > 1)) {
            return session.schema(name);
        }
        if (head.type() == ObjectType.DATABASE || bareUse) {
            return new ObjectId(parts.get(0).key(), "", "");
        }
        if (isOutsideSchemas(head.typeWords())) {
            return new ObjectId("", "", parts.get(parts.size() - 1).key());
        }
        if (head.type() == ObjectType.COLUMN) {
            return parts.size() > 1 ? session.object(parts.subList(0, parts.size() - 1)) : null;
        }
        return head.type() == ObjectType.NONE && head.verb() != Verb.TRUNCATE ? null : session.object(parts);
    }

    static boolean isOutsideSchemas(String type) {
        return OUTSIDE_SCHEMAS.contains(type) || type.endsWith("INTEGRATION");
    }

    private static Session assigned(Session before, Scanned set) {
        Session result = before;
        if (set.outline() instanceof Statement.SetVariables variables) {
            for (Statement.Assignment variable : variables.assignments()) {
                String name = variable.column().key();
                result = joinedBytes(variable.value(), before) > Session.MOST_VARIABLE_BYTES
                        ? result.withTooLong(name)
                        : result.with(name, fold(variable.value(), before));
            }
        } else {
            // SET (a, b) = (SELECT ...) gives values that are not known, and the earlier ones no longer hold.
            Tokens tokens = set.fragment().tokens();
            for (int at = 1; at < tokens.size() && !tokens.is(at, "="); at++) {
                result = tokens.isName(at) ? result.with(tokens.ident(at).key(), null) : result;
            }
        }
        return result;
    }

    /** The size of text that is built from variables. Doubling it in each SET would soon fill the memory. */
    private static long joinedBytes(Expr value, Session session) {
        long bytes = 0;
        for (Expr.Variable variable : Trees.find(value, Expr.Variable.class)) {
            Expr.Literal known = session.variables().get(variable.name());
            bytes += known == null ? 0 : known.value().getBytes(StandardCharsets.UTF_8).length;
            bytes += session.tooLong().contains(variable.name()) ? Session.MOST_VARIABLE_BYTES + 1 : 0;
        }
        return bytes;
    }

    /** The value of constants and variables, alone or joined by {@code ||}. */
    private static Expr.@Nullable Literal fold(Expr expr, Session session) {
        Expr bare = Trees.bare(expr);
        if (bare instanceof Expr.Literal literal) {
            return new Expr.Literal(Src.NONE, literal.kind(), literal.value());
        }
        if (bare instanceof Expr.Variable variable) {
            return session.variables().get(variable.name());
        }
        if (bare instanceof Expr.Unary unary && unary.operator() == Operator.MINUS) {
            Expr.Literal number = fold(unary.operand(), session);
            boolean positive = number != null
                    && number.kind() == Expr.Literal.Kind.NUMBER
                    && !number.value().startsWith("-");
            return number != null && positive ? new Expr.Literal(Src.NONE, number.kind(), "-" + number.value()) : null;
        }
        if (!(bare instanceof Expr.Chain chain) || chain.operator() != Operator.CONCAT) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        for (Expr operand : chain.operands()) {
            Expr.Literal part = fold(operand, session);
            if (part == null || part.kind() != Expr.Literal.Kind.STRING) {
                return null;
            }
            text.append(part.value());
        }
        return Expr.Literal.of(text.toString());
    }
}
