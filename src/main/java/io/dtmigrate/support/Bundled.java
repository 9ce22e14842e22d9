package io.dtmigrate.support;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The text files in our own jar. Each is named relative to a class, as for {@link Class#getResource}. */
public final class Bundled {
    private Bundled() {}

    public static String text(Class<?> owner, String name) {
        return Uncheck.get(() -> IOUtils.toString(() -> owner.getResourceAsStream(name), StandardCharsets.UTF_8));
    }

    /** The lines that do not start with {@code #}. */
    public static List<String> dataLines(Class<?> owner, String name) {
        return text(owner, name).lines().filter(line -> !line.startsWith("#")).toList();
    }
}
