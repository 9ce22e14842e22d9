package io.dtmigrate.translate;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Precedence;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.support.Secrets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The credentials that one statement takes from session variables. {@code $api_token} is translated to its value, which
 * no name then marks as a credential. So each string that holds one gets {@link Secrets#MARK} before it.
 */
final class SecretVariables {
    /** A shorter value could be part of any string. */
    private static final int SHORTEST_PART = 4;

    private final Set<String> values = new HashSet<>();

    /** Notes the credentials in a variable's value. It can hold another's, after {@code SET h = 'Basic ' || $token}. */
    void read(Expr.Literal value, Map<String, Expr.Literal> variables) {
        variables.forEach((name, other) -> {
            if (Secrets.isSecretName(name) && isText(other) && holds(value, other.value())) {
                values.add(other.value());
            }
        });
    }

    Node marked(Node node) {
        if (values.isEmpty()) {
            return node;
        }
        if (node instanceof Expr.Literal text && values.stream().anyMatch(secret -> holds(text, secret))) {
            return new Form(
                    text.src(),
                    Precedence.PRIMARY,
                    List.of(
                            new Form.Token(Form.Gap.NONE, Secrets.MARK),
                            new Form.Slot(Form.Gap.SPACE, Expr.Literal.of(text.value()), Precedence.ANY)));
        }
        return Trees.map(node, this::marked);
    }

    private static boolean holds(Expr.Literal text, String secret) {
        return isText(text)
                && (secret.length() < SHORTEST_PART
                        ? text.value().equals(secret)
                        : text.value().contains(secret));
    }

    private static boolean isText(Expr.Literal literal) {
        return literal.kind() == Expr.Literal.Kind.STRING && !literal.value().isEmpty();
    }
}
