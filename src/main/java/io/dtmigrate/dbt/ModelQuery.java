package io.dtmigrate.dbt;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.print.Printed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Makes a translated query fit to be a model. */
final class ModelQuery {
    private static final Set<String> BEFORE_A_TABLE =
            Set.of("from", "join", "into", "update", "using", "table", "view");

    private ModelQuery() {}

    /** The query with a marked name in the place of each of these tables. */
    static String of(Printed query, Map<ObjectId, String> marked, boolean dynamic, DbtRun run) {
        Map<String, ObjectId> byTargetName = new HashMap<>();
        marked.keySet().forEach(id -> byTargetName.put(run.key(id), id));
        List<TextToken> tokens = TextToken.code(TextToken.of(query.text(), run.dialect()));
        List<TextEdit> edits = new ArrayList<>();
        String as = Character.isLowerCase(tokens.get(0).text().charAt(0)) ? " as " : " AS ";
        for (Printed.TableSpan span : query.tables()) {
            String name = span.name().parts().stream().map(Ident::text).collect(Collectors.joining("."));
            ObjectId id = byTargetName.get(name.toLowerCase(Locale.ROOT));
            if (id != null) {
                String own = run.dialect().name(span.name().last().text());
                // dbt gives an ephemeral model another name, and columns may be qualified by this one.
                boolean needsAlias =
                        run.isWrittenOut(id) && qualifies(own, tokens) && !hasAlias(span.end(), tokens, run);
                edits.add(TextEdit.replacing(span.start(), span.end(), marked.get(id) + (needsAlias ? as + own : "")));
            }
        }
        String sql = TextEdit.apply(query.text(), edits);
        return dynamic && run.adapter().appendsLimit() && endsInLimit(tokens)
                ? "SELECT * FROM (\n" + sql + "\n) AS limited"
                : sql;
    }

    /**
     * Target SQL for which no tree is at hand, with a mark or a tag in the place of each of these names. A bare name
     * counts only where a table's must stand, since a column can have it too.
     */
    static String linked(String sql, Map<String, String> byTargetName, Dialect dialect) {
        List<TextToken> tokens = TextToken.code(TextToken.of(sql, dialect));
        List<TextEdit> edits = new ArrayList<>();
        for (int at = 1; at < tokens.size(); at++) {
            StringJoiner name = new StringJoiner(".");
            for (int last = at; !tokens.get(at - 1).is("."); last += 2) {
                name.add(tokens.get(last).text().replace(String.valueOf(dialect.quote()), ""));
                if (last + 2 >= tokens.size() || !tokens.get(last + 1).is(".")) {
                    String link = byTargetName.get(name.toString().toLowerCase(Locale.ROOT));
                    if (link != null
                            && (last > at
                                    || BEFORE_A_TABLE.contains(
                                            tokens.get(at - 1).key()))) {
                        edits.add(TextEdit.replacing(
                                tokens.get(at).start(), tokens.get(last).end(), link));
                    }
                    break;
                }
            }
        }
        return TextEdit.apply(sql, edits);
    }

    /** The query of a hand-written CREATE. Empty if the CREATE also lists columns, or if more than a refresh follows. */
    static Optional<String> ofOverride(String sql, Dialect dialect) {
        List<TextToken> tokens = TextToken.code(TextToken.of(sql, dialect));
        int as = 0;
        while (as < tokens.size()
                && !Set.of("as", "(", ";").contains(tokens.get(as).key())) {
            as++;
        }
        int end = as;
        while (end < tokens.size() && !tokens.get(end).is(";")) {
            end++;
        }
        boolean alone = end + 1 >= tokens.size() || tokens.get(end + 1).is("refresh");
        return end > as + 1 && tokens.get(0).is("create") && tokens.get(as).is("as") && alone
                ? Optional.of(
                        sql.substring(tokens.get(as).end(), tokens.get(end - 1).end())
                                .strip())
                : Optional.empty();
    }

    private static boolean qualifies(String name, List<TextToken> tokens) {
        for (int at = 1; at < tokens.size(); at++) {
            if (tokens.get(at).is(".") && tokens.get(at - 1).text().equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasAlias(int end, List<TextToken> tokens, DbtRun run) {
        return tokens.stream()
                .filter(token -> token.start() >= end)
                .findFirst()
                .filter(next -> next.is("as")
                        || next.text().charAt(0) == run.dialect().quote()
                        || (next.isWord() && run.dialect().name(next.text()).equals(next.text())))
                .isPresent();
    }

    private static boolean endsInLimit(List<TextToken> tokens) {
        int[] closers = TextToken.closers(tokens);
        for (int at = 0; at < tokens.size(); at = closers[at] + 1) {
            if (tokens.get(at).is("limit") || tokens.get(at).is("offset")) {
                return true;
            }
        }
        return false;
    }
}
