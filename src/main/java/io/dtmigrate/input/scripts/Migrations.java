package io.dtmigrate.input.scripts;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.files.NaturalOrder;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts schemachange and Flyway scripts in the order in which they run: by version, then the repeatable ones. */
final class Migrations {
    private static final Pattern NAME = Pattern.compile("(?is)(?:([VUB])(\\d.*?)|([RA]))__(.+)");
    private static final Comparator<Migration> BY_VERSION =
            Comparator.comparing(migration -> migration.version + ".sql", NaturalOrder.PATHS);
    private static final Comparator<Migration> ORDER = Comparator.<Migration>comparingInt(
                    migration -> "RA".indexOf(migration.type))
            .thenComparing(BY_VERSION)
            .thenComparing(Migration::description, NaturalOrder.PATHS);

    private record Migration(Script script, char type, String version, String description) {
        String path() {
            return script.file().path();
        }
    }

    private Migrations() {}

    /**
     * Sorts each history of migrations, and puts it where its first file was. Other scripts keep their places.
     *
     * @param roots the folders that have a tool's settings, each of which is one history
     */
    static List<Script> order(List<Script> scripts, List<String> roots, Consumer<Finding> findings) {
        List<Migration> all =
                scripts.stream().flatMap(script -> parse(script).stream()).toList();
        Map<Script, List<Script>> replacements = new IdentityHashMap<>();
        Function<Migration, Optional<String>> root = migration ->
                roots.stream().filter(migration.path()::startsWith).max(Comparator.comparingInt(String::length));
        for (List<Migration> group : groups(all, root)) {
            for (List<Migration> history :
                    root.apply(group.get(0)).isPresent() ? List.of(group) : histories(group, 0)) {
                // Without a V or R script beside them, a__b.sql and u1__b.sql are ordinary files.
                if (Loops.any(history, migration -> migration.type == 'V' || migration.type == 'R')) {
                    history.forEach(migration -> replacements.put(migration.script, List.of()));
                    replacements.put(history.get(0).script, replayed(history, findings));
                }
            }
        }
        return scripts.stream()
                .flatMap(script -> replacements.getOrDefault(script, List.of(script)).stream())
                .toList();
    }

    private static Optional<Migration> parse(Script script) {
        String path = script.file().path();
        Matcher name = NAME.matcher(path).region(path.lastIndexOf('/') + 1, path.length());
        if (!name.matches()) {
            return Optional.empty();
        }
        boolean numbered = name.group(1) != null;
        char type = name.group(numbered ? 1 : 3).toUpperCase(Locale.ROOT).charAt(0);
        return Optional.of(new Migration(script, type, numbered ? name.group(2).replace('_', '.') : "", name.group(4)));
    }

    /**
     * Splits migrations into histories. They are one history, unless two folders use the same version, such as {@code
     * V1}.
     */
    private static List<List<Migration>> histories(List<Migration> migrations, int depth) {
        List<Migration> versioned =
                migrations.stream().filter(migration -> migration.type == 'V').toList();
        boolean clash = groups(versioned, Migration::version).stream()
                .anyMatch(same -> groups(same, migration -> folder(migration, Integer.MAX_VALUE))
                                .size()
                        > 1);
        if (!clash) {
            return List.of(migrations);
        }
        return groups(migrations, migration -> folder(migration, depth + 1)).stream()
                .flatMap(part -> histories(part, depth + 1).stream())
                .toList();
    }

    private static List<String> folder(Migration migration, int depth) {
        List<String> parts = List.of(migration.path().split("/", -1));
        return parts.subList(0, Math.min(depth, parts.size() - 1));
    }

    private static List<Script> replayed(List<Migration> history, Consumer<Finding> findings) {
        Optional<Migration> baseline =
                history.stream().filter(migration -> migration.type == 'B').max(BY_VERSION);
        List<Script> scripts = new ArrayList<>();
        String lastVersion = "";
        for (Migration migration : history.stream().sorted(ORDER).toList()) {
            boolean replaced = !migration.version.isEmpty()
                    && baseline.filter(base -> !base.equals(migration) && BY_VERSION.compare(migration, base) <= 0)
                            .isPresent();
            if (migration.type == 'U' || replaced) {
                findings.accept(TemplateCode.LEFT_OUT.at(
                        migration.script.file().locate(0, 0),
                        migration.type == 'U'
                                ? "this undo script is left out"
                                : "a later baseline replaces this migration",
                        "Nothing to do: Flyway does not run it on a new database either."));
                continue;
            }
            if (!lastVersion.isEmpty() && migration.version.equals(lastVersion)) {
                findings.accept(TemplateCode.SAME_VERSION.at(
                        migration.script.file().locate(0, 0),
                        "another migration also has version " + lastVersion,
                        "Renumber one of them, or leave one out with --exclude."));
            }
            lastVersion = migration.version;
            scripts.add(new Script(migration.script.file(), true, null, null, null));
        }
        return scripts;
    }

    private static <K> Collection<List<Migration>> groups(List<Migration> migrations, Function<Migration, K> key) {
        return migrations.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
