package io.dtmigrate.dbt;

import io.dtmigrate.input.values.YamlOutline;
import io.dtmigrate.input.values.YamlOutline.Shape;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A YAML file of a dbt project and the edits to it, which keep its comments and layout. */
final class YamlFile {
    private static final Pattern BARE = Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z_]\\w*");

    final SourceFile file;
    final YamlOutline root;

    private final String text;
    private final List<TextEdit> edits = new ArrayList<>();
    private final Set<Integer> removed = new HashSet<>();

    YamlFile(SourceFile file) {
        this.file = file;
        text = file.text();
        root = YamlOutline.of(text);
    }

    /** A value as YAML spells it on one line. */
    static String literal(Object value) {
        return FlowStyle.spell(value, YamlFile::scalar);
    }

    private static String scalar(Object value) {
        if (!(value instanceof String string) || BARE.matcher(string).matches()) {
            return value instanceof Optional<?> ? "null" : value.toString();
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int at = 0; at < string.length(); at++) {
            char letter = string.charAt(at);
            int escape = "\"\\\n\t".indexOf(letter);
            if (escape >= 0) {
                quoted.append('\\').append("\"\\nt".charAt(escape));
            } else if (Character.isISOControl(letter)
                    || letter == '\u2028'
                    || letter == '\u2029'
                    || letter >= '\ufffe') {
                quoted.append("\\u%04x".formatted((int) letter));
            } else {
                quoted.append(letter);
            }
        }
        return quoted.append('"').toString();
    }

    /** A setting's key without its plus, and with underscores. */
    static String keyOf(YamlOutline entry) {
        return entry.key().replaceFirst("^\\+\\s*", "").replace('-', '_');
    }

    /** The entries of a mapping, after those that {@code <<} merges in. */
    static List<YamlOutline> entries(YamlOutline mapping) {
        List<YamlOutline> entries = new ArrayList<>();
        mapping.child("<<")
                .ifPresent(merged -> (merged.shape() == Shape.LIST ? merged.children() : List.of(merged))
                        .forEach(other -> entries.addAll(entries(other))));
        mapping.children().stream().filter(child -> !child.key().equals("<<")).forEachOrdered(entries::add);
        return entries;
    }

    void setValue(YamlOutline entry, Object value) {
        String anchor = text.substring(entry.valueStart(), entry.end()).replaceFirst("(?s)^(&\\S+\\s)?.*", "$1");
        edits.add(TextEdit.replacing(entry.valueStart(), entry.end(), anchor + literal(value)));
    }

    void replace(YamlOutline entry, String key, Object value) {
        edits.add(TextEdit.replacing(entry.start(), entry.end(), key + ": " + literal(value)));
    }

    /** Sets a key of a mapping. A new one follows the mapping's name, or its first entry. */
    void put(YamlOutline mapping, String key, Object value) {
        Optional<YamlOutline> old = mapping.child(key);
        if (old.isPresent()) {
            replace(old.get(), key, value);
            return;
        }
        YamlOutline after = mapping.child("name").orElse(mapping.children().get(0));
        String entry = key + ": " + literal(value);
        edits.add(
                after.inFlow()
                        ? new TextEdit(after.end(), after.end(), TextEdit.Side.LEFT, ", " + entry)
                        : TextEdit.inserting(
                                lineEnd(after.end()),
                                "\n" + " ".repeat(after.start() - lineStart(after.start())) + entry));
    }

    void remove(YamlOutline entry) {
        removed.add(entry.start());
    }

    String edited() {
        List<TextEdit> all = new ArrayList<>(edits);
        if (!removed.isEmpty()) {
            removals(root, all);
        }
        return TextEdit.apply(text, all);
    }

    /** A key goes with its last entry, since dbt reads a folder with nothing under it as a setting. */
    private boolean isGone(YamlOutline entry) {
        return !entry.key().isEmpty() && (removed.contains(entry.start()) || (isEmptied(entry) && !isAnchor(entry)));
    }

    private boolean isEmptied(YamlOutline entry) {
        return !entry.children().isEmpty()
                && !text.startsWith("*", entry.valueStart())
                && entry.children().stream().allMatch(this::isGone);
    }

    private boolean isAnchor(YamlOutline entry) {
        return text.startsWith("&", entry.valueStart());
    }

    private void removals(YamlOutline parent, List<TextEdit> into) {
        List<YamlOutline> all = text.startsWith("*", parent.valueStart()) ? List.of() : parent.children();
        int lastKept = all.size() - 1;
        while (lastKept >= 0 && isGone(all.get(lastKept))) {
            lastKept--;
        }
        for (int at = 0; at < all.size(); at++) {
            YamlOutline entry = all.get(at);
            boolean startsLine =
                    text.substring(lineStart(entry.start()), entry.start()).isBlank();
            if (!isGone(entry) && isEmptied(entry)) {
                keepAnchor(entry, into);
            } else if (!isGone(entry)) {
                removals(entry, into);
            } else if (startsLine && !entry.inFlow()) {
                into.add(TextEdit.replacing(Math.max(0, lineStart(entry.start()) - 1), lineEnd(entry.end()), ""));
            } else if (at < lastKept) {
                into.add(TextEdit.replacing(entry.start(), all.get(at + 1).start(), ""));
            } else {
                into.add(TextEdit.replacing(
                        at == 0 ? entry.start() : all.get(at - 1).end(), entry.end(), ""));
            }
        }
    }

    /** Aliases still need the anchor of a mapping that has lost all its entries. */
    private void keepAnchor(YamlOutline anchored, List<TextEdit> into) {
        String anchor = text.substring(anchored.valueStart(), anchored.end()).split("\\s", 2)[0];
        into.add(TextEdit.replacing(anchored.valueStart(), anchored.end(), anchor + " {}"));
    }

    private int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    private int lineEnd(int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end;
    }
}
