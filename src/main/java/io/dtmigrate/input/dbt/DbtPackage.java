package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.Yaml;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Workers;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code dbt_project.yml} and the files that it points at: the user's own project, or a package installed in it. */
final class DbtPackage {
    static final String PROJECT_FILE = "dbt_project.yml";

    /**
     * The kinds of folder in a project, each with its key in {@code dbt_project.yml}, the key before dbt 1.0, and its
     * default names.
     */
    enum Role {
        MODELS("model-paths", "source-paths", "models"),
        SEEDS("seed-paths", "data-paths", "seeds"),
        SNAPSHOTS("snapshot-paths", "", "snapshots"),
        MACROS("macro-paths", "", "macros"),
        TESTS("test-paths", "", "tests"),
        ANALYSES("analysis-paths", "", "analyses", "analysis"),
        TARGET("target-path", "", "target"),
        PACKAGES("packages-install-path", "modules-path", "dbt_packages", "dbt_modules", "dbt_internal_packages");

        private final List<String> keys;
        private final List<String> defaults;

        Role(String key, String oldKey, String... defaults) {
            this.keys = List.of(key, oldKey);
            this.defaults = List.of(defaults);
        }
    }

    private static final Pattern DOCS_BLOCK =
            Pattern.compile("(?s)\\{%-?\\s*+docs\\s++(\\w++)\\s*+-?%}(.*?)\\{%-?\\s*+enddocs\\s*+-?%}");

    private final SourceFile projectFile;
    private final @Nullable Path location;
    private final Dict settings;
    private final List<InputFile> files;
    private final Map<Role, List<SourceFile>> strays;
    private final Map<Role, List<String>> folders = new EnumMap<>(Role.class);
    private @Nullable Map<String, String> docs;

    private DbtPackage(
            SourceFile projectFile,
            @Nullable Path location,
            Dict settings,
            List<InputFile> files,
            Map<Role, List<SourceFile>> strays) {
        this.projectFile = projectFile;
        this.location = location;
        this.settings = settings;
        this.files = files;
        this.strays = strays;
        Arrays.stream(Role.values())
                .forEach(role ->
                        folders.put(role, namedFolders(role).map(this::pathOf).toList()));
    }

    static DbtPackage read(InputFile file, List<InputFile> all, Consumer<Finding> findings) {
        SourceFile text = file.read(findings).orElse(SourceFile.of(file.path(), ""));
        return new DbtPackage(text, file.location(), Yaml.read(text, findings).orElse(Dict.EMPTY), all, Map.of());
    }

    static DbtPackage ofStrays(List<SourceFile> models, List<SourceFile> macros, List<InputFile> others) {
        return new DbtPackage(
                models.get(0), null, Dict.EMPTY, others, Map.of(Role.MODELS, models, Role.MACROS, macros));
    }

    String name() {
        return settings.text("name").orElse("");
    }

    /** The file that findings about the whole project point at. */
    SourceFile projectFile() {
        return projectFile;
    }

    Dict settings() {
        return settings;
    }

    /** The project's folder, with its last slash. */
    String folder() {
        return location == null
                ? ""
                : projectFile.path().substring(0, projectFile.path().lastIndexOf('/') + 1);
    }

    boolean owns(String path) {
        return Arrays.stream(Role.values()).anyMatch(role -> isIn(role, path));
    }

    boolean isInstalledProjectFile(InputFile file) {
        return isIn(Role.PACKAGES, file.path())
                && file.name().equals(PROJECT_FILE)
                && partsWithin(Role.PACKAGES, file.path()).size() == 2;
    }

    Optional<Path> manifest() {
        try {
            return Optional.ofNullable(location)
                    .flatMap(file -> namedFolders(Role.TARGET)
                            .findFirst()
                            .filter(name ->
                                    !name.contains("..") && !Path.of(name).isAbsolute())
                            .map(name -> file.resolveSibling(name).resolve("manifest.json")));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    String firstFolder(Role role) {
        return foldersOf(role).findFirst().orElse(folder() + role.defaults.get(0) + "/");
    }

    /** The files that dbt reads of it. What is wrong with one of them was reported when it was first read. */
    List<SourceFile> ownFiles() {
        Set<String> atTop =
                Set.of(PROJECT_FILE, "packages.yml", "package-lock.yml", "dependencies.yml", "selectors.yml");
        List<String> docs =
                settings.texts("docs-paths").stream().map(this::pathOf).toList();
        Predicate<InputFile> inRole =
                file -> owns(file.path()) && !isIn(Role.TARGET, file.path()) && !isIn(Role.PACKAGES, file.path());
        return read(
                inRole.or(file -> file.folder().equals(folder()) && atTop.contains(file.name()))
                        .or(file -> file.endsWith(".md") && docs.stream().anyMatch(file.path()::startsWith))
                        .and(file -> !file.name().equals("profiles.yml"))
                        .and(file -> Stream.of(".sql", ".py", ".csv", ".yml", ".yaml", ".md")
                                .anyMatch(file::endsWith)),
                finding -> {});
    }

    String verbatim(SourceFile read) {
        try {
            for (InputFile file : files) {
                if (file.path().equals(read.path())) {
                    return FileText.read(file.location()).text();
                }
            }
        } catch (IOException e) {
            throw new UnusableException(read.path() + " can no longer be read", e);
        }
        return read.text();
    }

    boolean has(Role role) {
        return files.stream().anyMatch(file -> file.isSql() && isIn(role, file.path()));
    }

    boolean holds(Role role, String name) {
        return files.stream().anyMatch(file -> file.name().equals(name) && isIn(role, file.path()));
    }

    /** The files of one role with one extension. */
    List<SourceFile> read(Role role, String extension, Consumer<Finding> findings) {
        if (location == null) {
            return extension.equals(".sql") ? strays.getOrDefault(role, List.of()) : List.of();
        }
        return read(file -> file.endsWith(extension) && isIn(role, file.path()), findings);
    }

    /** The files that declare sources, and the properties of models, seeds and snapshots. */
    List<Dict> properties(Consumer<Finding> findings) {
        Predicate<InputFile> inProject = file -> location == null
                || Stream.of(Role.MODELS, Role.SEEDS, Role.SNAPSHOTS).anyMatch(role -> isIn(role, file.path()));
        // Outside a project, a YAML file may be any tool's, and its faults are not ours to report.
        Consumer<Finding> faults = location == null ? finding -> {} : findings;
        List<SourceFile> texts = read(inProject.and(file -> file.endsWith(".yml") || file.endsWith(".yaml")), faults);
        Map<SourceFile, Finding> invalid = new ConcurrentHashMap<>();
        List<Optional<Dict>> parsed = Workers.map(texts, file -> Yaml.read(file, fault -> invalid.put(file, fault)));
        texts.stream().filter(invalid::containsKey).map(invalid::get).forEach(faults);
        return parsed.stream().flatMap(Optional::stream).toList();
    }

    /** The text of one of its {@code docs} blocks. */
    Optional<String> doc(String name) {
        if (docs == null) {
            docs = new HashMap<>();
            List<String> named =
                    settings.texts("docs-paths").stream().map(this::pathOf).toList();
            Predicate<String> inPaths = path -> named.isEmpty()
                    ? owns(path) && !isIn(Role.PACKAGES, path) && !isIn(Role.TARGET, path)
                    : named.stream().anyMatch(path::startsWith);
            for (SourceFile file : read(file -> file.endsWith(".md") && inPaths.test(file.path()), finding -> {})) {
                for (Matcher block = DOCS_BLOCK.matcher(file.text()); block.find(); ) {
                    docs.put(block.group(1), block.group(2).strip());
                }
            }
        }
        return Optional.ofNullable(docs.get(name));
    }

    /** The path below the role's folder, in parts: {@code models/mart/a.sql} gives {@code [mart, a.sql]}. */
    List<String> partsWithin(Role role, String path) {
        String top = foldersOf(role).filter(path::startsWith).findFirst().orElse("");
        return List.of(path.substring(top.length()).split("/", -1));
    }

    private List<SourceFile> read(Predicate<InputFile> wanted, Consumer<Finding> findings) {
        return InputFile.readAll(files.stream().filter(wanted).toList(), findings);
    }

    /** With {@code model-paths: ["."]}, the files under {@code macros/} or {@code target/} are still not models. */
    boolean isIn(Role role, String path) {
        if (role == Role.MODELS
                && Stream.of(Role.TARGET, Role.PACKAGES, Role.MACROS, Role.TESTS)
                        .anyMatch(other -> isIn(other, path)
                                && foldersOf(role).noneMatch(foldersOf(other).toList()::contains))) {
            return false;
        }
        return foldersOf(role).anyMatch(path::startsWith) && !path.equals(projectFile.path());
    }

    private Stream<String> foldersOf(Role role) {
        return folders.getOrDefault(role, List.of()).stream();
    }

    private Stream<String> namedFolders(Role role) {
        Stream<String> named =
                role.keys.stream().flatMap(key -> settings.texts(key).stream()).filter(name -> !name.contains("{{"));
        boolean configured = role.keys.stream().anyMatch(settings::has);
        // A target/ or dbt_packages/ left from earlier settings still holds generated SQL.
        boolean generated = role == Role.TARGET || role == Role.PACKAGES;
        return configured && !generated ? named : Stream.concat(named, role.defaults.stream());
    }

    private String pathOf(String name) {
        List<String> parts = new ArrayList<>();
        for (String part : (folder() + name).split("[/\\\\]", -1)) {
            if (part.equals("..")
                    && !parts.isEmpty()
                    && !parts.get(parts.size() - 1).equals("../")) {
                parts.remove(parts.size() - 1);
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part + "/");
            }
        }
        return String.join("", parts);
    }
}
