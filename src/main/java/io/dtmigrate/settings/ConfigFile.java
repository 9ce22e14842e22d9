package io.dtmigrate.settings;

import io.dtmigrate.source.FileText;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.UnusableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads {@code dtmigrate.yml}. Values are taken as written, so {@code 010} and {@code no} stay text. */
final class ConfigFile {
    private static final String NAME = "dtmigrate.yml";
    private static final String FORMAT = "format";
    private static final String ACCEPT = "accept";
    private static final List<String> ACCEPT_KEYS = List.of("code", "object", "kind", "file", "reason");

    private final Path path;
    private final SettingsBuilder settings;
    private SourceFile source = SourceFile.of(NAME, "");

    private ConfigFile(Path path, SettingsBuilder settings) {
        this.path = path;
        this.settings = settings;
    }

    /** The file in the first input that is a folder, if it has one. */
    static Optional<Path> find(List<Path> inputs) {
        Optional<Path> file =
                inputs.stream().filter(Files::isDirectory).findFirst().map(dir -> dir.resolve(NAME));
        if (file.isEmpty() || Files.exists(file.get())) {
            return file;
        }
        Path misnamed = file.get().resolveSibling("dtmigrate.yaml");
        if (Files.exists(misnamed)) {
            throw new UnusableException(misnamed + " would not be read. Rename it to " + NAME + ".");
        }
        return Optional.empty();
    }

    /** Adds what the file says to the settings, or throws {@link UnusableException} with the place of a fault. */
    static void read(Path path, SettingsBuilder settings) {
        ConfigFile file = new ConfigFile(path, settings);
        file.parse().filter(root -> !isEmpty(root)).ifPresent(file::readRoot);
    }

    private Optional<Node> parse() {
        try {
            String text = FileText.read(path).text().replace('\u00a0', ' ');
            refuseConflictMarkers(text);
            source = SourceFile.of(String.valueOf(path.getFileName()), text);
            return new Compose(LoadSettings.builder().build()).composeString(text);
        } catch (IOException e) {
            throw new UnusableException(path + " cannot be read: " + IoErrors.reason(e), e);
        } catch (MarkedYamlEngineException e) {
            throw fault(e.getProblemMark(), "this is not valid YAML: " + e.getProblem());
        } catch (YamlEngineException e) {
            throw new UnusableException(path + " is not valid YAML: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw new UnusableException(path + " is nested too deeply", e);
        }
    }

    private void refuseConflictMarkers(String text) {
        List<String> lines = text.lines().toList();
        for (int line = 0; line < lines.size(); line++) {
            if (lines.get(line).startsWith("<<<<<<<") || lines.get(line).startsWith(">>>>>>>")) {
                throw new UnusableException(path + ":" + (line + 1) + ":1: a Git conflict marker. Finish the merge.");
            }
        }
    }

    private void readRoot(Node root) {
        List<NodeTuple> entries = entries(root, "lines of the form 'key: value'");
        // A later format may have keys that this version lacks, so it is the first thing to say.
        for (NodeTuple entry : entries) {
            if (text(entry.getKeyNode()).equals(FORMAT)
                    && !text(entry.getValueNode()).equals("1")) {
                throw fault(
                        entry.getValueNode(),
                        "this version of dtmigrate reads format 1 only. A later format needs a later version.");
            }
        }
        for (NodeTuple entry : entries) {
            String key = text(entry.getKeyNode());
            if (key.equals(ACCEPT)) {
                items(entry.getValueNode()).forEach(this::readAcceptance);
            } else if (!key.equals(FORMAT)) {
                List<String> known = new ArrayList<>(Option.keys());
                known.addAll(List.of(ACCEPT, FORMAT));
                readOption(Option.named(key).orElseThrow(() -> unknownKey(entry, known)), entry.getValueNode());
            }
        }
    }

    private void readOption(Option option, Node value) {
        if (option.form() == Option.Form.SINGLE) {
            set(option, text(value), value);
            return;
        }
        for (Node item : items(value)) {
            if (option.form() == Option.Form.PAIRS && item instanceof MappingNode) {
                for (NodeTuple pair : entries(item, "pairs")) {
                    if (option == Option.FUNCTIONS && pair.getValueNode() instanceof MappingNode) {
                        readFunctionsOfTarget(pair);
                        continue;
                    }
                    Node given = pair.getValueNode();
                    for (Node one : option == Option.ASSUME ? items(given) : List.of(given)) {
                        set(option, text(pair.getKeyNode()) + "=" + text(one), pair.getKeyNode());
                    }
                    rememberPlace(option, pair.getKeyNode());
                }
            } else {
                set(option, text(item), item);
                rememberPlace(option, item);
            }
        }
    }

    private void readFunctionsOfTarget(NodeTuple target) {
        for (NodeTuple pair : entries(target.getValueNode(), "pairs")) {
            String name = text(pair.getKeyNode());
            String sql = text(pair.getValueNode());
            try {
                settings.mapFunction(text(target.getKeyNode()), name, sql);
            } catch (UnusableException e) {
                throw fault(target.getKeyNode(), "functions: " + e.getMessage());
            }
        }
    }

    private void rememberPlace(Option option, Node key) {
        String name = text(key);
        Optional<Location> place =
                key.getStartMark().map(at -> new Location(source, at.getLine() + 1, at.getColumn() + 1, name.length()));
        if (option == Option.INTERVALS || option == Option.REFRESH_DURATIONS) {
            place.ifPresent(at -> settings.places.put(name, at));
        } else if (option == Option.MOVE_TABLES || option == Option.MOVE_WATERMARKS) {
            place.ifPresent(at -> settings.move.place(option, name, at));
        }
    }

    private void set(Option option, String value, Node place) {
        try {
            boolean isPath = option == Option.OVERRIDES || option == Option.PROFILE_FILE;
            settings.set(
                    option,
                    isPath ? path.resolveSibling(SettingsBuilder.path(value)).toString() : value);
        } catch (UnusableException e) {
            throw fault(place, option.key() + ": " + e.getMessage());
        }
    }

    private void readAcceptance(Node item) {
        Map<String, String> fields = new HashMap<>();
        for (NodeTuple field : entries(item, "an entry with a code, an object and a reason")) {
            String key = text(field.getKeyNode());
            if (!ACCEPT_KEYS.contains(key)) {
                throw unknownKey(field, ACCEPT_KEYS);
            }
            fields.put(key, text(field.getValueNode()).strip());
        }
        String code = fields.getOrDefault("code", "");
        String reason = fields.getOrDefault("reason", "");
        if (code.isEmpty() || reason.isEmpty()) {
            throw fault(
                    item,
                    "accept: this entry has no " + (code.isEmpty() ? "code" : "reason")
                            + ". Each needs a code and a reason.");
        }
        try {
            Mark at = item.getStartMark().orElseThrow();
            settings.accept(fields, new Location(source, at.getLine() + 1, at.getColumn() + 1, 1));
        } catch (UnusableException e) {
            throw fault(item, "accept: " + e.getMessage());
        }
    }

    private List<NodeTuple> entries(Node node, String expected) {
        if (!(node instanceof MappingNode mapping)) {
            throw fault(node, "expected " + expected + ".");
        }
        Set<String> keys = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!keys.add(text(entry.getKeyNode()))) {
                throw fault(entry.getKeyNode(), "the key '" + text(entry.getKeyNode()) + "' stands twice. Keep one.");
            }
        }
        return mapping.getValue();
    }

    /** A list's items. One value stands for a list of one. */
    private static List<Node> items(Node node) {
        if (node instanceof SequenceNode list) {
            return list.getValue();
        }
        return isEmpty(node) ? List.of() : List.of(node);
    }

    private static boolean isEmpty(Node node) {
        return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
    }

    private String text(Node node) {
        if (node instanceof ScalarNode scalar) {
            if (scalar.isPlain() && scalar.getValue().matches("(?s)[\u2018\u201c].*")) {
                throw fault(node, "curly quotes would be part of the value. Use straight ones.");
            }
            return scalar.getValue();
        }
        throw fault(node, "expected a single value. Put quotes around text that starts with [ or {.");
    }

    private UnusableException unknownKey(NodeTuple entry, List<String> known) {
        String key = text(entry.getKeyNode());
        return fault(entry.getKeyNode(), "unknown key '" + key + "'. " + Spelling.suggest(key, known));
    }

    private UnusableException fault(Node node, String message) {
        return fault(node.getStartMark(), message);
    }

    private UnusableException fault(Optional<Mark> mark, String message) {
        String place = mark.map(at -> ":" + (at.getLine() + 1) + ":" + (at.getColumn() + 1))
                .orElse("");
        return new UnusableException(path + place + ": " + message);
    }
}
