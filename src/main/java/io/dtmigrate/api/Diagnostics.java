package io.dtmigrate.api;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Secrets;
import io.dtmigrate.support.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Turns the compiler's findings into the API's diagnostics, with no credential left in them. */
final class Diagnostics {
    /** Shorter values would blank parts of ordinary words in a message. */
    private static final int SHORTEST_SECRET = 4;

    /** A line with its credentials hidden, and those credentials, longest first. */
    private record Line(String text, List<String> secrets) {}

    private final SourceFile file;

    // The whole file is hidden, because a value can stand on a later line than its name.
    private final SourceFile hidden;

    // Findings share their line, which can be megabytes long.
    private final Map<Integer, Line> lines = new ConcurrentHashMap<>();

    /** Messages and hints as they are shown. A project repeats most of them. */
    private final Map<String, String> shown;

    private Diagnostics(SourceFile file, Map<String, String> shown) {
        this.shown = shown;
        this.file = file;
        String text = Secrets.hide(file.text());
        hidden = text.equals(file.text()) ? file : SourceFile.of(file.path(), text);
    }

    /** One diagnostic for each finding, in the same order. */
    static List<Diagnostic> of(List<Finding> findings) {
        List<SourceFile> files =
                findings.stream().map(finding -> finding.at().file()).distinct().toList();
        Map<SourceFile, Diagnostics> byFile = new HashMap<>();
        Map<String, String> shown = new ConcurrentHashMap<>();
        Workers.map(files, file -> new Diagnostics(file, shown)).forEach(inFile -> byFile.put(inFile.file, inFile));
        return Workers.map(
                findings,
                finding ->
                        Objects.requireNonNull(byFile.get(finding.at().file())).convert(finding));
    }

    static Severity severity(Level level) {
        return Severity.valueOf(level.name());
    }

    private Diagnostic convert(Finding finding) {
        Location at = finding.at();
        Line line = lines.computeIfAbsent(at.line(), this::read);
        return new Diagnostic(
                finding.code().entry().id(),
                severity(finding.level()),
                at.file().path(),
                at.line(),
                at.column(),
                at.length(),
                hide(finding.message(), line),
                hide(finding.hint(), line),
                line.text());
    }

    private Line read(int number) {
        String masked = hidden.line(number);
        String written = file.line(number);
        return new Line(masked, masked.equals(written) ? List.of() : secretsOf(written, masked));
    }

    private static List<String> secretsOf(String written, String shown) {
        int[] letters = written.codePoints().toArray();
        int[] masked = shown.codePoints().toArray();
        List<String> secrets = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= masked.length; end++) {
            if (end == masked.length || masked[end] != Secrets.MASK) {
                if (end - start >= SHORTEST_SECRET) {
                    secrets.add(new String(letters, start, end - start));
                }
                start = end + 1;
            }
        }
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        return secrets;
    }

    /** A message may quote a value without the name that marks it as a credential, and may cut it short. */
    private String hide(String message, Line line) {
        String result = message;
        for (String secret : line.secrets()) {
            String head = secret.substring(0, Math.min(secret.length(), 2 * SHORTEST_SECRET));
            for (int at = result.indexOf(head); at >= 0; at = result.indexOf(head, at + head.length())) {
                int length = head.length();
                while (length < secret.length() && result.regionMatches(at + length, secret, length, 1)) {
                    length++;
                }
                String mask = String.valueOf(Secrets.MASK).repeat(length);
                result = result.substring(0, at) + mask + result.substring(at + length);
            }
        }
        return shown.computeIfAbsent(result, Secrets::hide);
    }
}
