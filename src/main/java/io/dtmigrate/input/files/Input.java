package io.dtmigrate.input.files;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.source.Texts;
import io.dtmigrate.source.UnusableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One file or folder that the user named, with the files in it.
 *
 * @param folder the folder itself, or the one that holds the file
 * @param single whether the user named one file, which is read as SQL whatever its extension
 */
public record Input(Path folder, boolean single, List<InputFile> files) {
    /** Lists each input. A file that several of them hold belongs to the first, and no two SQL files share a path. */
    public static List<Input> listAll(
            List<Path> paths, Excludes excludes, List<Path> skippedFolders, Consumer<Finding> findings) {
        Set<Path> skipped = skippedFolders.stream().map(Input::real).collect(Collectors.toSet());
        List<Input> inputs = paths.stream()
                .map(path -> list(path, excludes, skipped, findings))
                .toList();
        if (inputs.size() == 1) {
            return inputs;
        }
        Set<Path> seen = new HashSet<>();
        List<Input> distinct = inputs.stream()
                .map(input -> input.withFiles(input.files.stream()
                        .filter(file -> seen.add(real(file.location())))
                        .toList()))
                .toList();
        return pathsCollide(distinct) ? underTheirNames(distinct) : distinct;
    }

    public List<InputFile> sqlFiles() {
        return files.stream().filter(file -> single || file.isSql()).toList();
    }

    private static Input list(Path path, Excludes excludes, Set<Path> skipped, Consumer<Finding> findings) {
        if (!Files.exists(path)) {
            throw new UnusableException(path + " does not exist");
        }
        if (!Files.isDirectory(path)) {
            if (!Files.isReadable(path)) {
                throw new UnusableException(path + " cannot be read: permission denied");
            }
            Path folder = path.toAbsolutePath().resolveSibling(".").normalize();
            InputFile file = new InputFile(FolderWalk.nameOf(path), path);
            return new Input(folder, true, excludes.matches(file.path()) ? List.of() : List.of(file));
        }
        Input input =
                new Input(path.toAbsolutePath().normalize(), false, FolderWalk.list(path, excludes, skipped, findings));
        if (input.sqlFiles().isEmpty()) {
            throw new UnusableException(path + " holds no .sql file to read. Hidden folders, dtmigrate's own output"
                    + " and whatever --exclude matches are left out."
                    + UnreadDefinitions.in(input.files).stream()
                            .findFirst()
                            .map(unread -> " " + unread.message() + ". " + unread.hint())
                            .orElse(""));
        }
        return input;
    }

    /** Ignores letter case, since the output may go to a file system that does. */
    private static boolean pathsCollide(List<Input> inputs) {
        Set<String> earlier = new HashSet<>();
        for (Input input : inputs) {
            List<String> paths = input.sqlFiles().stream()
                    .map(file -> file.path().toLowerCase(Locale.ROOT))
                    .toList();
            if (paths.stream().anyMatch(earlier::contains)) {
                return true;
            }
            earlier.addAll(paths);
        }
        return false;
    }

    private static List<Input> underTheirNames(List<Input> inputs) {
        Set<String> taken = new HashSet<>();
        List<Input> named = new ArrayList<>();
        for (Input input : inputs) {
            String name = input.folder.getFileName() == null ? "root" : FolderWalk.nameOf(input.folder);
            String prefix = Texts.unique(name, "-", free -> taken.add(free.toLowerCase(Locale.ROOT))) + "/";
            named.add(input.withFiles(input.files.stream()
                    .map(file -> new InputFile(prefix + file.path(), file.location()))
                    .toList()));
        }
        return named;
    }

    private Input withFiles(List<InputFile> others) {
        return new Input(folder, single, others);
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }
}
