package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.source.Location;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Traces the findings of one model to the macros and the project-wide hooks that cause them. */
record SharedCauses(Resource model, Macros macros, List<Hook> hooks) implements Script.Shared {
    /** The part of the model's script that a hook of the project file wrote. */
    record Hook(int start, int end, Location place) {}

    private static final Pattern MACRO_CALL = Pattern.compile("\\{\\{[-+]?\\s*+(?:(\\w++)\\.)?(\\w++)\\s*+\\(");

    @Override
    public Optional<Location> causeOf(Finding finding, int statementStart) {
        if (finding.code() instanceof TemplateCode) {
            return Optional.ofNullable(model.fault)
                    .filter(fault -> finding.code() == TemplateCode.UNRENDERED)
                    .flatMap(TemplateFault::macro);
        }
        for (Hook hook : hooks) {
            if (hook.start <= statementStart && statementStart < hook.end) {
                return Optional.of(hook.place);
            }
        }
        // A warning about a query stays with its model, whose values it is about.
        return finding.level() == Level.ERROR ? macroCalledAt(finding.at()) : Optional.empty();
    }

    private Optional<Location> macroCalledAt(Location at) {
        String line = at.file().line(at.line());
        int start = line.offsetByCodePoints(0, at.column() - 1);
        // The name may stand on the line after the braces.
        Matcher call = MACRO_CALL.matcher(model.file.text());
        int lineStart = model.file
                .text()
                .lines()
                .limit(at.line() - 1L)
                .mapToInt(text -> text.length() + 1)
                .sum();
        return at.file() == model.file
                        && call.region(lineStart + start, model.file.text().length())
                                .lookingAt()
                ? macros.definitionOf(call.group(1) == null ? model.owner.name() : call.group(1), call.group(2))
                : Optional.empty();
    }
}
