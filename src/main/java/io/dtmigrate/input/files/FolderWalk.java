package io.dtmigrate.input.files;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.InputCode;
import io.dtmigrate.source.OwnFiles;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Loops;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Lists the files under a folder that can belong to a project. */
public final class FolderWalk {

    private static final List<String> EXTENSIONS = List.of(".yml", ".yaml", ".csv", ".py", ".conf", ".toml", ".md");

    /** A folder that holds one of these is our own output, or a Python environment with other people's SQL in it. */
    private static final Set<String> SKIP_MARKERS = Set.of(OwnFiles.OUTPUT_MANIFEST, "pyvenv.cfg");

    private final Excludes excludes;
    private final Set<Path> skippedFolders;
    private final Consumer<Finding> findings;
    private final Set<Path> visited = new HashSet<>();
    private final Deque<InputFile> pending = new ArrayDeque<>();
    private final List<InputFile> files = new ArrayList<>();

    private FolderWalk(Excludes excludes, Set<Path> skippedFolders, Consumer<Finding> findings) {
        this.excludes = excludes;
        this.skippedFolders = skippedFolders;
        this.findings = findings;
    }

    /**
     * The files in natural path order.
     *
     * @param skippedFolders real paths
     */
    public static List<InputFile> list(
            Path root, Excludes excludes, Set<Path> skippedFolders, Consumer<Finding> findings) {
        FolderWalk walk = new FolderWalk(excludes, skippedFolders, findings);
        try {
            walk.visit(new InputFile("", root));
        } catch (IOException e) {
            throw new UnusableException(root + " cannot be read: " + InputFile.reason(e), e);
        }
        while (!walk.pending.isEmpty()) {
            InputFile folder = walk.pending.removeFirst();
            try {
                walk.visit(folder);
            } catch (IOException e) {
                findings.accept(InputFile.unreadable(folder.path(), e));
            }
        }
        return NaturalOrder.sorted(walk.files);
    }

    /**
     * The file name. Under a locale that is not UTF-8, Java garbles letters outside ASCII, but not in the path's URI.
     */
    public static String nameOf(Path path) {
        String name = String.valueOf(path.getFileName());
        if (StringUtils.isAsciiPrintable(name) && name.indexOf('?') < 0) {
            return name;
        }
        String whole = path.toUri().getPath().replaceAll("/$", "");
        return whole.substring(whole.lastIndexOf('/') + 1);
    }

    private void visit(InputFile folder) throws IOException {
        Path real = folder.location().toRealPath();
        if (skippedFolders.contains(real)) {
            return;
        }
        if (leadsUp(folder, real) || !visited.add(real)) {
            findings.accept(InputCode.LINK_LOOP.at(
                    SourceFile.of(folder.path(), "").locate(0, 0),
                    "this link leads to a folder above it, or to one that is already read",
                    "Nothing to do: each folder is read once."));
            return;
        }
        List<InputFile> entries = entries(folder);
        if (!Loops.any(entries, entry -> SKIP_MARKERS.contains(entry.name()))) {
            List<InputFile> others = new ArrayList<>();
            for (InputFile entry : Loops.filter(entries, this::isWanted)) {
                if (!Files.isRegularFile(entry.location())) {
                    others.add(entry);
                } else if (isListed(entry)) {
                    files.add(entry);
                }
            }
            NaturalOrder.sorted(others).forEach(this::addOther);
        }
    }

    /** A link to a folder above the input would bring in everything beside the input. */
    private static boolean leadsUp(InputFile folder, Path real) throws IOException {
        return !folder.path().isEmpty()
                && Files.isSymbolicLink(folder.location())
                && folder.location().resolveSibling(".").toRealPath().startsWith(real);
    }

    private static List<InputFile> entries(InputFile folder) throws IOException {
        String prefix = folder.path().isEmpty() ? "" : folder.path() + "/";
        List<InputFile> entries = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder.location())) {
            listing.forEach(entry -> entries.add(new InputFile(prefix + nameOf(entry), entry)));
        } catch (DirectoryIteratorException e) {
            throw new IOException("its listing broke off", e);
        }
        return entries;
    }

    private boolean isWanted(InputFile entry) {
        return !entry.name().startsWith(".") && !entry.name().equals("node_modules") && !excludes.matches(entry.path());
    }

    private static boolean isListed(InputFile file) {
        return file.isSql() || EXTENSIONS.stream().anyMatch(file::endsWith) || UnreadDefinitions.mayBeIn(file);
    }

    private void addOther(InputFile entry) {
        Path location = entry.location();
        if (Files.isDirectory(location)) {
            // Links are followed last, so a folder that a link also leads to is listed under its real name.
            if (Files.isSymbolicLink(location)) {
                pending.addLast(entry);
            } else {
                pending.addFirst(entry);
            }
        } else if (isListed(entry) && !Files.exists(location)) {
            // A broken link stays, to be reported when it is read. A pipe would block the read.
            files.add(entry);
        }
    }
}
