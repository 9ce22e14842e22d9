package io.dtmigrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.dtmigrate.settings.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps the README and the pages under {@code docs/} in step with the command line, and with each other. */
class ManualTest {
    /** After a prompt, a pipe or a workflow's {@code run:}, and up to a comment or a redirection. */
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^|^\\$ |\\| |run: )(?:\\./)?dtmigrate (.+?)(?: +[#>] .*)?$");

    private static final Pattern SHOWN = Pattern.compile("(?s)```(?:sh|console|text|yaml)\n(.*?)```");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");
    private static final Map<Path, String> PAGES = new TreeMap<>();

    @BeforeAll
    static void read() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            for (Path page : Stream.concat(Stream.of(Path.of("README.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                PAGES.put(page, Files.readString(page));
            }
        }
    }

    @Test
    void eachCommandThatIsShownParses() {
        List<String> commands = PAGES.values().stream()
                .flatMap(page -> groups(SHOWN, page))
                .flatMap(block -> groups(COMMAND, block))
                .toList();

        assertThat(commands).hasSizeGreaterThan(30).allSatisfy(command -> {
            String[] words = WORD.matcher(command)
                    .results()
                    .map(word -> word.group().replaceAll("^[\"']|[\"']$", ""))
                    .toArray(String[]::new);
            assertThatCode(() -> Main.parser(Main.commands()).parseArgs(words)).doesNotThrowAnyException();
        });
    }

    @Test
    void eachFlagAndKeyIsDescribed() {
        String manual = String.join("\n", PAGES.values());
        Stream<String> flags = Main.parser(Main.commands()).getSubcommands().values().stream()
                .flatMap(command -> command.getCommandSpec().options().stream())
                .filter(option -> !option.usageHelp())
                .map(OptionSpec::shortestName)
                .map(flag -> "`" + flag + "[` ]");
        Stream<String> keys = Stream.of(Option.values()).map(option -> "(?m)(`--|^)" + option.key() + "[`: ]");

        assertThat(Stream.concat(flags, keys))
                .filteredOn(name -> !Pattern.compile(name).matcher(manual).find())
                .isEmpty();
    }

    @Test
    void eachLinkLeadsToAFileAndItsHeading() {
        PAGES.forEach((page, text) -> assertThat(groups(LINK, text))
                .as("%s", page)
                .filteredOn(link -> !resolves(page, link))
                .isEmpty());
    }

    private static boolean resolves(Path page, String link) {
        String[] parts = link.split("#", 2);
        Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
        return parts.length == 1
                ? Files.exists(file)
                : groups(HEADING, PAGES.getOrDefault(file, ""))
                        .map(ManualTest::anchor)
                        .anyMatch(parts[1]::equals);
    }

    /** As GitHub spells it. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static Stream<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
