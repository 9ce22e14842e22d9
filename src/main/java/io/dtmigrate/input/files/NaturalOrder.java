package io.dtmigrate.input.files;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The order in which people number their files: {@code 2_x} before {@code 10_x}, in any letter case. */
public final class NaturalOrder {
    /** For relative paths with forward slashes. {@code a.sql} comes before {@code a-2.sql} and {@code a/b.sql}. */
    public static final Comparator<String> PATHS = Comparator.comparing(NaturalOrder::sortKey);

    private static final Pattern NUMBER = Pattern.compile("0*([0-9]+)");

    private NaturalOrder() {}

    /** Computes each key once, which matters for thousands of files. */
    static List<InputFile> sorted(List<InputFile> files) {
        return files.stream()
                .map(file -> Map.entry(sortKey(file.path()), file))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    /** A text that sorts as the path should. The extension and the letter case only break ties. */
    private static String sortKey(String path) {
        int dot = path.lastIndexOf('.');
        String stem = dot > path.lastIndexOf('/') ? path.substring(0, dot) : path;
        // A slash sorts before any other character. A number sorts by how many digits it has, and then by them.
        String folded = stem.toLowerCase(Locale.ROOT).replace('/', '\1');
        return NUMBER.matcher(folded)
                        .replaceAll(number -> "0\\" + (char) number.group(1).length() + "$1")
                + '\0'
                + path;
    }
}
