package io.dtmigrate.cli;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Translation;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.report.TextReport;
import io.dtmigrate.settings.Flags;
import io.dtmigrate.settings.Option;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The inputs and options of a command on a Snowflake project. */
final class ProjectArguments {
    private final PositionalParamSpec inputs =
            Arguments.positionals("INPUT", "A folder, a file, or - for standard input. Together, one project.");
    private final OptionSpec config = Arguments.single(
            "FILE", "A file of these options. Default: dtmigrate.yml in the first input folder.", "--config");
    private final Map<Option, OptionSpec> flags = new EnumMap<>(Option.class);
    private final List<Option> withoutFlag;

    /** Takes the options that have no bearing on the command. They get no flag, and may still stand in the file. */
    ProjectArguments(Option... withoutFlag) {
        this.withoutFlag = List.of(withoutFlag);
    }

    void declare(CommandSpec spec) {
        spec.addPositional(inputs);
        for (Option option : Option.values()) {
            if (option.hasFlag() && !withoutFlag.contains(option)) {
                String name = "--" + option.key();
                OptionSpec flag = option.form() == Option.Form.SINGLE
                        ? Arguments.single(option.label(), option.help(Targets.IDS), name)
                        : Arguments.repeated(option.label(), option.help(Targets.IDS), name);
                flags.put(option, flag);
                spec.addOption(flag);
            }
        }
        spec.addOption(config);
    }

    /** The inputs that are on disk. */
    List<Path> paths() {
        return Arguments.values(inputs).stream()
                .filter(input -> !input.equals(StandardInput.NAME))
                .map(Arguments::path)
                .toList();
    }

    Translation translate(List<Path> all, Terminal terminal) {
        Options.Builder options = Options.builder();
        given().forEach(value -> options.set(value.getKey().key(), value.getValue()));
        configFile().ifPresent(options::config);

        return Progress.during(terminal, "Reading", () -> DtMigrate.translate(all, options.build()));
    }

    /** The options, for a command that needs more of the compiler than the API gives. */
    Flags flags() {
        Flags none = Flags.none(Targets.IDS);
        Flags all = configFile().map(none::withConfig).orElse(none);
        for (Map.Entry<Option, String> value : given()) {
            all = all.with(value.getKey(), value.getValue());
        }
        return all;
    }

    /** Every input, with standard input as a file. That can be read only once. */
    List<Path> inputs(Terminal terminal) {
        return StandardInput.among(Arguments.values(inputs), terminal);
    }

    /** Prints diagnostics on standard error, at paths that an editor can open. */
    void printDiagnostics(Terminal terminal, List<Diagnostic> diagnostics, List<Statement> statements) {
        terminal.err().print(new TextReport(terminal.colour(), locations()).diagnostics(diagnostics, statements));
    }

    InputPaths locations() {
        return new InputPaths(
                paths(), () -> Optional.ofNullable(flags().settingsFor(paths()).overrides()));
    }

    private Optional<Path> configFile() {
        return Arguments.value(config).map(Arguments::path);
    }

    private List<Map.Entry<Option, String>> given() {
        List<Map.Entry<Option, String>> given = new ArrayList<>();
        flags.forEach((option, flag) -> Arguments.values(flag).forEach(value -> given.add(Map.entry(option, value))));
        return given;
    }
}
