package io.dtmigrate.input.files;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.InputCode;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Loops;
import io.dtmigrate.support.Workers;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A file that an input holds.
 *
 * @param path what the user is shown: relative to the input, with forward slashes
 * @param location where it is on disk
 */
public record InputFile(String path, Path location) {
    private static final List<String> SQL_EXTENSIONS = List.of(".sql", ".ddl", ".sql.j2", ".sql.jinja", ".sql.jinja2");
    private static final long MAX_BYTES = 256L << 20;

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The path up to and with its last slash; empty at the top of the input. */
    public String folder() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** The name without its extension. */
    public String stem() {
        int dot = name().lastIndexOf('.');
        return dot < 0 ? name() : name().substring(0, dot);
    }

    /** Whether the name has this extension, in any letter case. */
    public boolean endsWith(String extension) {
        return path.regionMatches(true, path.length() - extension.length(), extension, 0, extension.length());
    }

    public boolean isSql() {
        return Loops.any(SQL_EXTENSIONS, this::endsWith);
    }

    /** The file's text. If it cannot be read, this reports why and returns nothing. */
    public Optional<SourceFile> read(Consumer<Finding> findings) {
        try {
            if (Files.size(location) > MAX_BYTES) {
                throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MB");
            }
            FileText decoded = FileText.read(location);
            SourceFile file = SourceFile.of(path, decoded.text());
            if (decoded.guessed()) {
                findings.accept(notUtf8(file));
            }
            conflictIn(file).ifPresent(findings);
            return Optional.of(file);
        } catch (IOException e) {
            findings.accept(unreadable(path, e));
            return Optional.empty();
        }
    }

    /** Reads files on every core. The findings arrive on the calling thread, in the order of the files. */
    public static List<SourceFile> readAll(List<InputFile> files, Consumer<Finding> findings) {
        record Read(Optional<SourceFile> text, List<Finding> found) {}
        List<SourceFile> texts = new ArrayList<>();
        List<Read> all = Workers.map(files, file -> {
            List<Finding> found = new ArrayList<>(0);
            return new Read(file.read(found::add), found);
        });
        for (Read read : all) {
            read.found.forEach(findings);
            read.text.ifPresent(texts::add);
        }
        return texts;
    }

    /** Reads a file that may hold a password. No finding about it shows any of its text. */
    public Optional<SourceFile> readPrivately(Consumer<Finding> findings) {
        return read(finding -> findings.accept(
                finding.code().at(SourceFile.of(path, "").locate(0, 0), finding.message(), finding.hint())));
    }

    static Finding unreadable(String path, IOException cause) {
        return InputCode.UNREADABLE_FILE.at(
                SourceFile.of(path, "").locate(0, 0),
                "this cannot be read: " + reason(cause),
                "Make it readable, or leave it out with --exclude.");
    }

    /** The JDK's messages hold absolute paths and depend on the locale, so reports would differ between machines. */
    static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof NoSuchFileException) {
            return "it does not exist, or is a link to nothing";
        }
        return cause instanceof FileSystemException ? "the file system refused it" : String.valueOf(cause.getMessage());
    }

    private static Optional<Finding> conflictIn(SourceFile file) {
        String text = file.text();
        int start = text.startsWith("<<<<<<< ") ? 0 : text.indexOf("\n<<<<<<< ") + 1;
        if (!text.startsWith("<<<<<<< ", start) || text.indexOf("\n>>>>>>> ", start) < 0) {
            return Optional.empty();
        }
        return Optional.of(InputCode.MERGE_CONFLICT.at(
                file.locate(start, start + "<<<<<<<".length()),
                "this file has Git conflict markers, so it holds both sides of an unfinished merge",
                "Finish the merge."));
    }

    private static Finding notUtf8(SourceFile file) {
        int first = (int) file.text().chars().takeWhile(letter -> letter < 128).count();
        return InputCode.NOT_UTF8.at(
                file.locate(first, first + 1),
                "this file is not valid UTF-8, so its letters outside ASCII are a guess",
                "Check those letters in the output, or save the file as UTF-8.");
    }
}
