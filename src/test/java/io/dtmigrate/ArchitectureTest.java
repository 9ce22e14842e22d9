package io.dtmigrate;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import io.dtmigrate.compiler.Targets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.dtmigrate.";

    /** The compiler. Each package may use those listed, and whatever those may use. */
    private static final Map<String, List<String>> COMPILER = Map.ofEntries(
            entry("source", List.of()),
            entry("support", List.of("source")),
            entry("diag", List.of("support")),
            entry("settings", List.of("diag")),
            entry("ast", List.of("diag")),
            entry("parse", List.of("ast")),
            entry("validate", List.of("diag")),
            entry("input", List.of("settings")),
            entry("analysis", List.of("parse", "settings")),
            entry("print", List.of("parse")),
            entry("schedule", List.of("analysis")),
            entry("rewrite", List.of("analysis")),
            entry("targets", List.of("rewrite", "print", "schedule", "validate")),
            entry("link", List.of("targets", "input")),
            entry("checks", List.of("rewrite")),
            entry("translate", List.of("link", "checks")),
            entry("emit", List.of("translate")),
            entry("dbt", List.of("emit")),
            entry("compiler", List.of("dbt")),
            entry("api", List.of("compiler")),
            entry("rehearse", List.of("api", "jdbc")),
            entry("profile", List.of("rehearse")));

    /** What is built on the API. Each package may use those listed, and no other. */
    private static final Map<String, List<String>> CLIENTS = Map.of(
            "output", List.of("source", "support"),
            "report", List.of("api", "compiler", "targets", "settings", "source", "support"),
            "jdbc", List.of("api", "compiler", "targets", "source", "support"),
            "cli",
                    List.of(
                            "api",
                            "compiler",
                            "schedule",
                            "report",
                            "jdbc",
                            "rehearse",
                            "profile",
                            "output",
                            "settings",
                            "source",
                            "support"));

    /** Libraries that only some packages may use. Users of the API do not get those that the compiler may not use. */
    private static final Map<String, Set<String>> LIBRARIES = Map.ofEntries(
            entry("org.antlr.", Set.of("parse", "validate")),
            entry("picocli", Set.of("cli")),
            entry("io.trino.tpch", Set.of("rehearse")),
            entry("com.github.curiousoddman", Set.of("rehearse")),
            entry("com.github.difflib", Set.of("output")),
            entry("org.eclipse.", Set.of("report")),
            entry("com.fasterxml.jackson.dataformat.toml", Set.of("jdbc")),
            entry("org.yaml.snakeyaml", Set.of("input")),
            entry("com.hubspot.jinjava", Set.of("input")),
            entry("java.sql", Set.of("jdbc", "rehearse", "cli")),
            entry("org.duckdb", Set.of("rehearse")),
            entry("net.snowflake", Set.of()));

    /** The class names that may stand in two packages, each with its reason. */
    private static final Map<String, String> SHARED_NAMES =
            Map.of("Statement", "the name in api is released, and in ast it is the usual name of the node");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.dtmigrate");

    @Test
    void everyPackageIsInTheTable() {
        assertThat(CLASSES.stream().map(ArchitectureTest::layer).distinct())
                .isNotEmpty()
                .allMatch(layer -> COMPILER.containsKey(layer) || CLIENTS.containsKey(layer));
    }

    @Test
    void packagesUseOnlyWhatTheTableAllows() {
        assertThat(uses((from, to) -> isOurs(to) && !drivesAntlr(to) && !mayUse(layer(from), layer(to))))
                .isEmpty();
    }

    @Test
    void noTwoPackagesUseEachOther() {
        SlicesRuleDefinition.slices()
                .matching("io.dtmigrate.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void noClassNameStandsTwice() {
        Map<String, Long> uses = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getSimpleName, Collectors.counting()));
        uses.values().removeIf(count -> count == 1);
        assertThat(uses.keySet()).containsExactlyInAnyOrderElementsOf(SHARED_NAMES.keySet());
    }

    @Test
    void noClassHasAPublicMutableField() {
        assertThat(CLASSES.stream()
                        .filter(type -> !type.getPackageName().endsWith(".grammar"))
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getModifiers().contains(JavaModifier.PUBLIC)
                                && !field.getModifiers().contains(JavaModifier.FINAL))
                        .map(JavaMember::getFullName))
                .isEmpty();
    }

    @Test
    void noTargetUsesAnother() {
        assertThat(uses((from, to) -> !engine(from).isEmpty()
                        && !engine(to).isEmpty()
                        && !engine(to).equals("sparksql")
                        && !engine(from).equals(engine(to))))
                .isEmpty();
    }

    @Test
    void onlyTheListOfTargetsKnowsATarget() {
        assertThat(uses((from, to) ->
                        engine(from).isEmpty() && !engine(to).isEmpty() && !from.isEquivalentTo(Targets.class)))
                .isEmpty();
    }

    @Test
    void clientsUseTheCompilerOnlyForWhatTheApiLacks() {
        Map<String, String> allowed = Map.of(
                "Main",
                "WarmUp",
                "PlanCommand",
                "Compiler",
                "RowCondition",
                "ConditionColumns",
                "References",
                "TablesRead");
        assertThat(uses((from, to) -> CLIENTS.containsKey(layer(from))
                        && isOurs(to)
                        && layer(to).equals("compiler")
                        && !to.isEquivalentTo(Targets.class)
                        && !to.getSimpleName().equals(allowed.get(from.getSimpleName()))))
                .isEmpty();
    }

    @Test
    void librariesStayInTheirPackages() {
        LIBRARIES.forEach((library, users) -> assertThat(
                        uses((from, to) -> to.getPackageName().startsWith(library) && !users.contains(layer(from))))
                .isEmpty());
    }

    @Test
    void theApiExposesOnlyItselfAndTheJdk() {
        Stream<JavaMember> exposed = CLASSES.stream()
                .filter(type -> type.getPackageName().equals(ROOT + "api")
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC));
        assertThat(exposed.flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .filter(type -> !type.isPrimitive())
                        .map(JavaClass::getName)
                        .distinct())
                .isNotEmpty()
                .allMatch(name -> name.startsWith("java.") || name.matches(ROOT + "api\\.[A-Z].*"));
    }

    private static List<String> uses(BiPredicate<JavaClass, JavaClass> matching) {
        return CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> matching.test(use.getOriginClass(), use.getTargetClass()))
                .map(Dependency::getDescription)
                .toList();
    }

    private static boolean mayUse(String from, String to) {
        return from.equals(to)
                || CLIENTS.getOrDefault(from, List.of()).contains(to)
                || COMPILER.getOrDefault(from, List.of()).stream().anyMatch(next -> mayUse(next, to));
    }

    private static boolean isOurs(JavaClass type) {
        return type.getPackageName().startsWith(ROOT);
    }

    private static String layer(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).split("\\.")[0];
    }

    /** {@code spark} for a class in {@code targets.spark}; else empty. */
    private static String engine(JavaClass type) {
        return type.getPackageName().startsWith(ROOT + "targets.")
                        && !type.getPackageName().endsWith(".outputs")
                ? type.getPackageName().split("\\.")[3]
                : "";
    }

    /** Both grammars run on this driver, which knows neither. */
    private static boolean drivesAntlr(JavaClass type) {
        return type.getPackageName().equals(ROOT + "parse.runtime");
    }
}
