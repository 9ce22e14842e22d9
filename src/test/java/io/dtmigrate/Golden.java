package io.dtmigrate;

import io.dtmigrate.output.UnifiedDiff;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares output with files in the repository. With {@code -Dgolden.update}, it rewrites those files instead. */
public final class Golden {
    private Golden() {}

    public static boolean updating() {
        String update = System.getProperty("golden.update");
        return update != null && !update.equals("false");
    }

    /** The file holds exactly this text. */
    public static void assertFile(Path file, String actual) {
        String name = file.getFileName().toString();
        Map<String, String> expected = Files.exists(file) ? Map.of(name, read(file)) : Map.of();
        settle(file, file.toAbsolutePath().getParent(), expected, Map.of(name, actual));
    }

    /** Every line of the file is among these. An update adds the new ones, and removes none. */
    public static void assertKept(Path file, Collection<String> lines) {
        List<String> recorded = Files.exists(file) ? read(file).lines().toList() : List.of();
        List<String> lost =
                recorded.stream().filter(line -> !lines.contains(line)).toList();
        if (!lost.isEmpty()) {
            throw new AssertionError(
                    "These are released, as " + file + " says, and must stay:\n" + String.join("\n", lost));
        }
        if (updating()) {
            assertFile(file, String.join("\n", lines) + "\n");
        }
    }

    /** The folder holds exactly these files, by their paths in it, and no other. */
    public static void assertFolder(Path folder, Map<String, String> actual) {
        settle(folder, folder, contents(folder), actual);
    }

    /** Every file under a folder, by its path there with forward slashes; none if the folder is missing. */
    public static Map<String, String> contents(Path folder) {
        Map<String, String> contents = new TreeMap<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> entries = Files.walk(folder)) {
                entries.filter(Files::isRegularFile)
                        .forEach(file ->
                                contents.put(folder.relativize(file).toString().replace('\\', '/'), read(file)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return contents;
    }

    private static void settle(Path named, Path folder, Map<String, String> expected, Map<String, String> actual) {
        if (expected.equals(actual)) {
            return;
        }
        if (!updating()) {
            throw new AssertionError(named + " differs from what the code gives (-: the file, +: the code).\n"
                    + UnifiedDiff.between(expected, actual)
                    + "If the change is right, run this test again with -Dgolden.update.");
        }
        try {
            for (String path : expected.keySet()) {
                Files.delete(folder.resolve(path));
            }
            for (Map.Entry<String, String> file : actual.entrySet()) {
                Files.createDirectories(folder.resolve(file.getKey()).getParent());
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
