package io.dtmigrate.translate;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Window;
import java.util.List;
import java.util.Locale;

/** Finds the built-in functions that one node of a lowered query calls, by their names on the target. */
final class TargetCalls {
    /** Is told of each call. */
    interface Listener {
        void called(Node caller, String name, boolean overWindow);
    }

    private TargetCalls() {}

    static void find(Node node, Listener listener) {
        if (node instanceof Call call) {
            listener.called(node, call.name().last().key().toUpperCase(Locale.ROOT), call.over() != null);
        } else if (node instanceof Form form) {
            for (int at = 1, count = form.parts().size(); at < count; at++) {
                if (form.parts().get(at) instanceof Form.Token open
                        && open.gap() == Form.Gap.NONE
                        && open.text().equals("(")
                        && form.parts().get(at - 1) instanceof Form.Token name) {
                    listener.called(node, name.text(), hasWindow(form.parts(), at));
                }
            }
        }
    }

    /** Whether OVER follows the parenthesis that closes the one here. */
    private static boolean hasWindow(List<Form.Part> parts, int open) {
        int depth = 0;
        int at = open;
        do {
            depth += is(parts.get(at), "(") ? 1 : is(parts.get(at), ")") ? -1 : 0;
            at++;
        } while (depth > 0 && at < parts.size());
        while (at < parts.size() && (is(parts.get(at), "IGNORE") || is(parts.get(at), "NULLS"))) {
            at++;
        }
        return at < parts.size()
                && (is(parts.get(at), "OVER")
                        || (parts.get(at) instanceof Form.Slot slot && slot.node() instanceof Window));
    }

    private static boolean is(Form.Part part, String text) {
        return part instanceof Form.Token token && token.text().equals(text);
    }
}
