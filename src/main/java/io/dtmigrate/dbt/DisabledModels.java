package io.dtmigrate.dbt;

import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.input.dbt.DbtTemplate.Section;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Disables the models that dbt must not build, and those that read them, each under a comment with the reason. */
final class DisabledModels {
    private static final Pattern PYTHON_BODY =
            Pattern.compile("(?m)^def model\\s*+\\([^)]*+\\)[^:\\n]*+:[^\\n]*+\\n(?=\\s*?^([ \\t]++)\\S)");

    private DisabledModels() {}

    /** Returns their names. */
    static Set<String> disable(List<ModelFile> models, AdapterSettings settings, DbtRun run) {
        Map<String, List<ModelFile>> readers = new HashMap<>();
        // dbt itself skips the tests of a disabled model.
        models.stream()
                .filter(model -> model.isEnabled() && model.template.section() != Section.TESTS)
                .forEach(model -> model.reads.forEach(path ->
                        readers.computeIfAbsent(path, key -> new ArrayList<>()).add(model)));
        for (ModelFile cause : models.stream()
                .filter(model -> model.isEnabled() && !model.reason.isEmpty())
                .toList()) {
            List<ModelFile> waiting = new ArrayList<>(List.of(cause));
            for (int at = 0; at < waiting.size(); at++) {
                for (ModelFile reader : readers.getOrDefault(waiting.get(at).path(), List.of())) {
                    if (reader.reason.isEmpty()) {
                        reader.disable("it waits for " + cause.template.name() + ". Its own SQL is translated");
                        waiting.add(reader);
                    }
                }
            }
            run.report(
                    DbtCode.DISABLED,
                    cause.template.file(),
                    0,
                    "in dbt/, this is disabled"
                            + (waiting.size() == 1
                                    ? ""
                                    : ", with "
                                            + Texts.count(waiting.size() - 1, "model that reads", "models that read")
                                            + " it")
                            + ": " + cause.reason,
                    "Mend it there, and remove enabled=false.");
        }
        Set<String> names = new HashSet<>();
        for (ModelFile model : models) {
            if (!model.reason.isEmpty()) {
                write(model, settings);
                names.add(model.template.declaredName());
            }
        }
        return names;
    }

    static String comment(String reason) {
        return JinjaText.comment(remark(reason)) + "\n";
    }

    private static String remark(String reason) {
        return "Disabled by dtmigrate: " + reason.replaceAll("\\s+", " ") + ".";
    }

    private static void write(ModelFile model, AdapterSettings settings) {
        if (model.isTemplate()) {
            settings.set(model, "enabled", "false");
            model.text = comment(model.reason) + model.text;
        } else if (model.path().endsWith(".py")) {
            // dbt refuses a Python model that holds any Jinja.
            String remark = remark(model.reason).replaceAll("[{}]", "");
            model.text = PYTHON_BODY
                    .matcher(model.text)
                    .replaceFirst("$0$1dbt.config(enabled=False)  # " + Matcher.quoteReplacement(remark) + "\n");
        } else {
            // Its tags are broken, so dbt could not even parse it.
            model.text = comment(model.reason) + ConfigCalls.call(Map.of("enabled", "false"))
                    + JinjaText.comment(model.text) + "\n";
        }
    }
}
