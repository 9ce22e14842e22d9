package io.dtmigrate.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkLambdasTest {
    private static final String EVERY_KIND = """
            import java.util.*;
            import java.util.function.*;
            public class Sample {
                private final long base = 40;
                interface Shout { default Supplier<String> loud() { return () -> this.toString() + "!"; } }
                private record Word(String text) implements Shout { public String toString() { return text; } }
                private class Inner { LongUnaryOperator plus(double more) { return n -> base + n + (long) more; } }
                private static long twice(long n) { return 2 * n; }
                public static String run() {
                    Function<Character, Long> widened = Sample::twice;
                    ToLongFunction<Integer> unboxed = Sample::twice;
                    ToDoubleFunction<String> length = String::length;
                    Function<String, Word> made = Word::new;
                    IntFunction<int[]> array = int[]::new;
                    List<String> list = new ArrayList<>();
                    Consumer<String> resultIgnored = list::add;
                    resultIgnored.accept("x");
                    ToIntFunction<List<String>> size = List::size;
                    Shout shout = made.apply("hi");
                    return List.of(widened.apply('a'), unboxed.applyAsLong(4), length.applyAsDouble("abc"),
                            shout.loud().get(), array.apply(2).length, size.applyAsInt(list),
                            new Sample().new Inner().plus(1.5).applyAsLong(1)).toString();
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void everyKindOfLambdaGivesTheSameValueFromItsOwnClass() throws Exception {
        compile(EVERY_KIND);
        String before = run();
        link();
        assertThat(run()).isEqualTo(before).isEqualTo("[194, 8, 3.0, hi!, 2, 1, 42]");
        assertThat(classes().keySet())
                .filteredOn(name -> name.contains("$$Lambda"))
                .hasSize(9);
    }

    @Test
    void aSecondRunChangesNothing() throws Exception {
        compile(EVERY_KIND);
        link();
        Map<String, String> once = classes();
        link();
        assertThat(classes()).isEqualTo(once);
    }

    @Test
    void theClassOfALambdaThatIsGoneIsDeleted() throws Exception {
        compile("public class Sample { Runnable task = () -> {}; }");
        link();
        assertThat(classes()).containsOnlyKeys("Sample.class", "Sample$$Lambda1.class");
        compile("public class Sample {}");
        link();
        assertThat(classes()).containsOnlyKeys("Sample.class");
    }

    private void compile(String source) throws Exception {
        Path file = Files.writeString(folder.resolve("Sample.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                folder.toString(),
                                "--release",
                                "17",
                                file.toString()))
                .isZero();
        Files.delete(file);
    }

    private void link() throws Exception {
        LinkLambdas.main(new String[] {folder.toString()});
    }

    private String run() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            return (String) loader.loadClass("Sample").getMethod("run").invoke(null);
        }
    }

    private Map<String, String> classes() throws Exception {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                contents.put(file.getFileName().toString(), Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
