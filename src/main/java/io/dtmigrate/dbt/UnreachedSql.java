package io.dtmigrate.dbt;

import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateOutline.Part;
import io.dtmigrate.input.jinja.TemplateOutline.Role;
import io.dtmigrate.input.jinja.TemplateTrace.Spot;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the SQL in branches that no rendering took. Nothing translated it, so it must not run unnoticed. */
final class UnreachedSql {
    static final String GUARD = "{{ dtmigrate_untranslated() }}";

    static final String GUARD_MACRO = """
            {# Stands before SQL that is still Snowflake's. Translate that SQL, and remove the call. #}
            {% macro dtmigrate_untranslated() -%}
              {% if execute %}{{ exceptions.raise_compiler_error("This branch is still Snowflake's SQL.") }}{% endif %}
            {%- endmacro %}
            """;

    /** Expressions that give no SQL, or only a name or a value. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(?s)(config|log|print|exceptions\\.\\w+|ref|source|var|env_var|return)\\s*\\(.*|[\\w.]+|'[,\\s]*'|\"[,\\s]*\"");

    /** Words that mean the same on every engine, and that join what loops and conditions write. */
    private static final Set<String> JOINING = Set.of(",", "(", ")", "and", "or", "union", "all", "where");

    private UnreachedSql() {}

    /** The first part with SQL of each stretch in a range that did not run. */
    static List<Part> in(SourceFile file, TemplateOutline outline, int from, int to, Set<Spot> reached) {
        List<Part> found = new ArrayList<>();
        boolean guarded = false;
        for (Part part : outline.parts()) {
            guarded &= part.role() != Role.TAG;
            if (!guarded
                    && from <= part.start()
                    && part.end() <= to
                    && !reached.contains(new Spot(file.path(), part.start()))
                    && holdsSql(part)) {
                found.add(part);
                guarded = true;
            }
        }
        return found;
    }

    static TextEdit guard(Part part) {
        int indent = part.role() == Role.TEXT
                ? part.content().length() - part.content().stripLeading().length()
                : 0;
        return TextEdit.inserting(part.start() + indent, GUARD);
    }

    private static boolean holdsSql(Part part) {
        return switch (part.role()) {
            case TEXT ->
                TextToken.code(TextToken.ofSnowflake(part.content())).stream()
                        .anyMatch(token -> !JOINING.contains(token.key()));
            case EXPRESSION -> !HARMLESS.matcher(part.content()).matches();
            default -> false;
        };
    }
}
