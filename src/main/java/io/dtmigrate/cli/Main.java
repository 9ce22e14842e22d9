package io.dtmigrate.cli;

import io.dtmigrate.api.DtMigrateException;
import io.dtmigrate.compiler.WarmUp;
import io.dtmigrate.settings.Spelling;
import io.dtmigrate.source.UnusableException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line: finds the command, runs it, and turns every failure into a message and an exit code. */
public final class Main {
    private static final Set<String> TRANSLATING = Set.of("translate", "plan", "rehearse");

    private Main() {}

    public static void main(String[] arguments) {
        // We read every value as text. Picocli's converters would load java.sql and java.time, which slows the start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time|nio)\\..*");
        Terminal terminal = Terminal.system();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> System.exit(fail(terminal, failure)));
        if (arguments.length > 1 && TRANSLATING.contains(arguments[0])) {
            WarmUp.start();
        }
        System.exit(run(commands(), terminal, arguments));
    }

    static List<Command> commands() {
        return List.of(
                new TranslateCommand(),
                new PlanCommand(),
                new ProfileCommand(),
                new RehearseCommand(),
                new ValidateCommand(),
                new ExtractCommand(),
                new DeployCommand(),
                new StatusCommand(),
                new CompareCommand(),
                new ExplainCommand());
    }

    static int run(List<Command> commands, Terminal terminal, String... arguments) {
        try {
            return dispatch(commands, terminal, arguments);
        } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError failure) {
            return fail(terminal, failure);
        }
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    static CommandLine parser(List<Command> commands) {
        CommandSpec root = spec("dtmigrate", "Moves Snowflake dynamic-table projects to other lakehouse engines.");
        root.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        root.usageMessage().synopsisSubcommandLabel("COMMAND");
        for (Command command : commands) {
            CommandSpec spec = spec(command.name, command.summary);
            command.declare(spec);
            root.addSubcommand(command.name, spec);
        }
        return new CommandLine(root).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    private static int dispatch(List<Command> commands, Terminal terminal, String[] arguments) {
        // Picocli is slow to set up a command, so it gets only the one that is named.
        List<Command> named = commands.stream()
                .filter(command -> arguments.length > 0 && command.name.equals(arguments[0]))
                .toList();
        CommandLine parser = parser(named.isEmpty() ? commands : named);
        ParseResult parsed = parser.parseArgs(arguments);
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (parsed.isVersionHelpRequested()) {
            terminal.print("dtmigrate " + version() + "\n");
            return Command.DONE;
        }
        if (parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
            terminal.print(chosen.commandSpec().commandLine().getUsageMessage(Ansi.OFF));
            return Command.DONE;
        }
        for (Command command : commands) {
            if (command.name.equals(chosen.commandSpec().name())) {
                return command.run(terminal);
            }
        }
        terminal.say(parser.getUsageMessage(Ansi.OFF));
        return Command.UNUSABLE;
    }

    private static CommandSpec spec(String name, String summary) {
        CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
        spec.usageMessage()
                .description(summary)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .longOptionsMaxWidth(30)
                .width(110);
        return spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }

    private static int fail(Terminal terminal, Throwable failure) {
        terminal.say("dtmigrate: error: " + describe(failure) + "\n");
        if (System.getenv("DTMIGRATE_TRACE") != null) {
            failure.printStackTrace(terminal.err());
        }
        return Command.UNUSABLE;
    }

    private static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ParameterException usage) {
                return describeUsage(usage);
            }
            if (cause instanceof UnusableException || cause instanceof DtMigrateException) {
                return String.valueOf(cause.getMessage());
            }
            if (cause instanceof OutOfMemoryError) {
                return "out of memory. Allow more, as with JAVA_OPTS=-Xmx4g, or leave files out with --exclude.";
            }
        }
        return "a bug stopped the run ("
                + failure.toString().lines().findFirst().orElse("")
                + "). Please report it; DTMIGRATE_TRACE=1 shows where.";
    }

    private static String describeUsage(ParameterException error) {
        CommandSpec spec = error.getCommandLine().getCommandSpec();
        String problem = String.valueOf(error.getMessage());
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0).split("=", 2)[0];
            if (unmatched.isUnknownOption()) {
                List<String> known =
                        spec.options().stream().map(OptionSpec::longestName).toList();
                problem = "unknown option '" + word + "'. " + Spelling.suggest(word, known);
            } else if (!spec.subcommands().isEmpty()) {
                problem = "unknown command '" + word + "'. "
                        + Spelling.suggest(word, spec.subcommands().keySet());
            }
        }
        return problem + "\nSee '" + spec.qualifiedName() + " --help'.";
    }
}
