package io.dtmigrate.input.values;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.source.SourceFile;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads YAML as Python tools do: {@code yes} is true, {@code <<} merges, and the last of two equal keys wins. */
public final class Yaml extends SafeConstructor {
    /** Python takes {@code 1e3} for text: its floats have a point, and a sign in any exponent. */
    private static final Pattern FLOAT = Pattern.compile("[-+]?[0-9_]*\\.[0-9_]*([eE][-+][0-9]+)?");

    private static final Set<Tag> TYPED = Set.of(Tag.NULL, Tag.BOOL, Tag.INT, Tag.FLOAT);

    /** How many values each list or mapping holds once its aliases are expanded. */
    private final Map<Node, Long> sizes = new IdentityHashMap<>();

    private long size;

    private Yaml(LoaderOptions options) {
        super(options);
    }

    /** Reads a settings file. If it is not valid, this reports the line but not its text, which may hold a password. */
    public static Optional<Dict> read(SourceFile file, Consumer<Finding> findings) {
        int line = 0;
        try {
            return Optional.of(Dict.of(load(file.text())));
        } catch (MarkedYAMLException e) {
            line = e.getProblemMark() == null ? 0 : e.getProblemMark().getLine();
        } catch (YAMLException | NumberFormatException | TemplateFault | StackOverflowError e) {
            // These have no place: a control character, or aliases that never end.
        }
        findings.accept(TemplateCode.BAD_SETTINGS.at(
                SourceFile.of(file.path(), "\n".repeat(line)).locate(line, line),
                "this is not valid YAML, so none of the file's settings apply",
                "Correct the file."));
        return Optional.empty();
    }

    public static Object parse(String text) {
        try {
            return load(text);
        } catch (YAMLException e) {
            throw new TemplateFault("the text is not valid YAML or JSON");
        }
    }

    /** dbt's {@code toyaml}, for the lists and dictionaries that SnakeYAML writes as Python does. */
    public static String write(Object value, boolean sortKeys) {
        String json = PythonJson.of(value, sortKeys, "");
        if (!json.matches("[\\[{][ -\\[\\]-~]*")) {
            throw new TemplateFault("toyaml is supported for lists and dictionaries of plain ASCII text");
        }
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        org.yaml.snakeyaml.Yaml yaml = new org.yaml.snakeyaml.Yaml(options);
        return yaml.dump(yaml.load(json));
    }

    /** The value of a {@code --var}: a boolean, a number, a list or a mapping if it is written as one, else text. */
    public static Object ofOption(String text) {
        if (text.matches("(?s)[Tt]rue|[Ff]alse|-?(0|[1-9][0-9]{0,17})|\\[.*]|\\{[^{].*}")) {
            try {
                return load(text);
            } catch (YAMLException | NumberFormatException | TemplateFault | StackOverflowError e) {
                return text;
            }
        }
        return text;
    }

    private static Object load(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Integer.MAX_VALUE);

        Node root = new org.yaml.snakeyaml.Yaml(options).compose(new StringReader(text));
        return root == null ? None.NONE : new Yaml(options).constructDocument(root);
    }

    /** Left to the map, a repeated key keeps its first position and takes its last value, as in Python. */
    @Override
    protected void processDuplicateKeys(MappingNode node, boolean forceStringKeys) {}

    /** Builds only the types that {@link Values} knows. So a date, or a number beyond 64 bits, stays text. */
    @Override
    protected Object constructObject(Node node) {
        long before = size;
        size += sizes.getOrDefault(node, 1L);
        // Only a node that holds an alias of itself is built in two steps, and it has no end.
        Values.checkSize(node.isTwoStepsConstruction() ? Long.MAX_VALUE : size);
        if (node instanceof ScalarNode scalar) {
            boolean typed = TYPED.contains(node.getTag())
                    && (!node.getTag().equals(Tag.FLOAT)
                            || FLOAT.matcher(scalar.getValue()).matches());
            Object value = typed ? super.constructObject(node) : scalar.getValue();
            return value instanceof Integer small
                    ? (Object) small.longValue()
                    : value instanceof BigInteger ? scalar.getValue() : value == null ? None.NONE : value;
        }
        node.setTag(node instanceof MappingNode ? Tag.MAP : Tag.SEQ);
        Object value = super.constructObject(node);
        sizes.put(node, size - before);
        return value;
    }
}
