package io.dtmigrate.properties;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dtmigrate.parse.Splitter;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.SyntaxException;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.validate.DatabricksValidator;
import io.dtmigrate.validate.SingdataValidator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What Jazzer runs under {@code -Pfuzz}. A finding does not stop it: the shortest input of each kind is kept in
 * {@code target/fuzz/findings}.
 */
public final class FuzzTarget {
    private static final Path FOLDER = Path.of("target/fuzz");

    /** Every input is split and parsed. Translating them all would leave little time for that. */
    private static final int TRANSLATED_ONE_IN = 32;

    private FuzzTarget() {}

    /** Starts the corpus from our own fixtures, a statement at a time, since Jazzer cuts a long input short. */
    public static void fuzzerInitialize() throws IOException {
        Files.createDirectories(FOLDER.resolve("findings"));
        Path corpus = Files.createDirectories(FOLDER.resolve("corpus"));
        List<String> samples = new ArrayList<>();
        for (String text : Samples.all()) {
            samples.add(text);
            Splitter.split(SourceFile.of("", text), (statement, tokens) -> samples.add(statement.text()));
        }
        for (int i = 0; i < samples.size(); i++) {
            Files.writeString(corpus.resolve(i + ".sql"), samples.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        String target = Promises.TARGETS.get(input.length % 2 == 0 ? 0 : input.length / 2 % Promises.TARGETS.size());
        try {
            read(SourceFile.of("input.sql", text));
            for (String broken : Arrays.hashCode(input) % TRANSLATED_ONE_IN == 0
                    ? Promises.broken(text, target)
                    : List.<String>of()) {
                keep(broken.startsWith("lost") ? broken.substring(0, broken.indexOf(':')) : broken, target, input);
            }
        } catch (RuntimeException | StackOverflowError e) {
            keep(e.getClass().getSimpleName() + " " + e.getStackTrace()[0], target, input);
        }
    }

    private static void read(SourceFile file) {
        SingdataValidator.check(file);
        DatabricksValidator.check(file);
        Splitter.split(file, (fragment, tokens) -> {
            long retries = SqlParser.retries();
            try {
                SqlParser.parse(fragment, tokens);
            } catch (SyntaxException refused) {
                return;
            }
            if (SqlParser.retries() != retries) {
                throw new IllegalStateException("valid input needed the slow parse");
            }
        });
    }

    private static void keep(String kind, String target, byte[] input) throws IOException {
        String name = (target + " " + kind).replaceAll("[^A-Za-z0-9]+", "-");
        Path file = FOLDER.resolve("findings").resolve(name.substring(0, Math.min(name.length(), 150)) + ".sql");
        if (!Files.exists(file) || Files.size(file) > input.length) {
            Files.write(file, input);
        }
    }
}
