package io.dtmigrate.input;

import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.settings.SettingsBuilder;
import io.dtmigrate.source.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A loaded project, for tests to ask about. */
public record Loaded(List<Script> scripts, List<Finding> findings) {
    /** Loads a folder, with variables of the form {@code NAME=VALUE}. */
    public static Loaded from(Path folder, String... variables) {
        SettingsBuilder settings = new SettingsBuilder(Targets.IDS);
        List.of(variables).forEach(variable -> settings.set(Option.VAR, variable));
        List<Finding> findings = new ArrayList<>();
        Settings built = settings.build();
        return new Loaded(Inputs.load(List.of(folder), built, new CompiledColumns(built), findings::add), findings);
    }

    /** Writes files from one text, in which a line {@code @ path} starts each. */
    public static Path write(Path folder, String files) {
        try {
            for (String file : files.split("(?m)^@ ", -1)) {
                String[] nameAndText = file.split("\n", 2);
                if (!file.isEmpty()) {
                    Path path = folder.resolve(nameAndText[0]);
                    Files.createDirectories(path.getParent());
                    Files.writeString(path, nameAndText[1]);
                }
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> paths() {
        return scripts.stream().map(script -> script.file().path()).toList();
    }

    public Script script(String path) {
        return scripts.get(paths().indexOf(path));
    }

    /** The SQL of one file, on one line. */
    public String sql(String path) {
        return script(path).file().text().strip().replaceAll("\\s+", " ");
    }

    /** Where a diagnostic about this piece of the rendered SQL would point. */
    public Location originOf(String path, String piece) {
        int offset = script(path).file().text().indexOf(piece);
        return script(path).file().locate(offset, offset + piece.length());
    }

    public List<String> codes() {
        return findings.stream().map(finding -> finding.code().entry().id()).toList();
    }
}
