package io.dtmigrate.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Golden;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Status;
import io.dtmigrate.settings.Option;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What users' scripts and programs rest on. Nothing released may go, and nothing is added by accident. */
class SurfaceTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");

    @Test
    void commandsFlagsAndKeys() {
        List<String> lines = new ArrayList<>();
        Main.parser(Main.commands()).getSubcommands().forEach((name, command) -> {
            command.getCommandSpec().positionalParameters().forEach(value -> lines.add(name + " " + label(value)));
            for (OptionSpec option : command.getCommandSpec().options()) {
                for (String flag : option.names()) {
                    // Each value of --format has a line of its own, so that more can be added.
                    Stream.of(label(option).split("\\|"))
                            .forEach(value -> lines.add((name + " " + flag + " " + value).strip()));
                }
            }
        });
        Stream.of(Option.values()).forEach(option -> lines.add("dtmigrate.yml " + option.key() + " " + option.form()));

        assertListed("commands.txt", lines);
    }

    @Test
    void theJavaApi() throws IOException, ClassNotFoundException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/main/java/io/dtmigrate/api"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.matches("\\w+\\.java")) {
                    describe(Class.forName("io.dtmigrate.api." + name.replace(".java", "")), lines);
                }
            }
        }
        lines.replaceAll(line -> line.replaceAll("\\b(java\\.[a-z.]+|io\\.dtmigrate\\.api\\.)|final ", ""));

        assertListed("api.txt", lines);
    }

    /** Callers switch over these with no default, and order by them. */
    @Test
    void theEnumsAreClosed() {
        assertThat(List.of(Status.values())).hasToString("[EXACT, REVIEW, OMITTED, MANUAL, UNREADABLE]");
        assertThat(List.of(Severity.values())).hasToString("[ERROR, WARNING, NOTE]");
    }

    private static String label(ArgSpec argument) {
        return argument.arity().max() == 0 ? "" : argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
    }

    private static void describe(Class<?> type, List<String> lines) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return;
        }
        lines.add(type.getName() + ": extends " + type.getSuperclass().getName());
        Stream.<Executable>concat(Stream.of(type.getConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> Modifier.isPublic(member.getModifiers()))
                .filter(member -> !List.of("equals", "hashCode", "toString").contains(member.getName()))
                .forEach(member -> lines.add(type.getName() + ": "
                        + member.toGenericString().replace("public ", "").replace(type.getName() + ".", "")));
        if (type.isRecord()) {
            // A constructor's types do not show that two strings have traded places.
            RecordComponent[] components = type.getRecordComponents();
            for (int at = 0; at < components.length; at++) {
                lines.add(type.getName() + ": component " + (at + 1) + " is " + components[at].getName());
            }
        }
        Stream.of(type.getClasses())
                .filter(inner -> inner.getDeclaringClass() == type)
                .forEach(inner -> describe(inner, lines));
    }

    private static void assertListed(String file, List<String> lines) {
        List<String> sorted = lines.stream().sorted().toList();
        Golden.assertKept(RELEASED.resolve(file), sorted);
        Golden.assertFile(RELEASED.resolve(file), sorted.stream().collect(joining("\n", "", "\n")));
    }
}
