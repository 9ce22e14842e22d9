package io.dtmigrate.jdbc;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.JdbcDriver;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the one driver for a URL. {@code DriverManager} would start every driver in sight, Snowflake's among them. */
final class Drivers {
    static final JdbcDriver SNOWFLAKE =
            new JdbcDriver("jdbc:snowflake:", "net.snowflake.client.api.driver.SnowflakeDriver", null, null);

    /** By scheme. */
    static final Map<String, JdbcDriver> KNOWN = Stream.concat(
                    Stream.of(SNOWFLAKE), Targets.ALL.stream().flatMap(target -> target.live.driver().stream()))
            .collect(Collectors.toUnmodifiableMap(JdbcDriver::scheme, driver -> driver));

    private Drivers() {}

    /** Looks in the jars and folders given, then in the user's drivers folder, then on our own class path. */
    static Driver find(String url, List<Path> given, LoginSources sources) {
        Path folder = sources.home().resolve(".dtmigrate").resolve("drivers");
        try {
            return in(loader(given), url)
                    .or(() -> in(loader(Files.isDirectory(folder) ? List.of(folder) : List.of()), url))
                    .or(() -> known(Drivers.class.getClassLoader(), url))
                    .orElseThrow(() -> missing(url, given, folder));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new UnusableException(
                    "the driver for " + scheme(url) + " cannot be loaded (" + e
                            + "). If it needs other jars, give their folder to --driver.",
                    e);
        }
    }

    private static Optional<Driver> in(ClassLoader loader, String url) {
        return known(loader, url)
                .or(() -> ServiceLoader.load(Driver.class, loader).stream()
                        .filter(provider -> KNOWN.values().stream()
                                .noneMatch(known ->
                                        known.className().equals(provider.type().getName())))
                        .map(ServiceLoader.Provider::get)
                        .filter(driver -> accepts(driver, url))
                        .findFirst());
    }

    private static Optional<Driver> known(ClassLoader loader, String url) {
        JdbcDriver known = KNOWN.get(scheme(url));
        if (known == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(Class.forName(known.className(), true, loader)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance());
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new UnusableException(known.className() + " cannot be started: " + e, e);
        }
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException e) {
            return false;
        }
    }

    /** A loader that sees none of our libraries, so that a driver's own versions of them do not clash. */
    private static ClassLoader loader(List<Path> places) {
        List<URL> jars = new ArrayList<>();
        for (Path place : places) {
            try (Stream<Path> files = Files.isDirectory(place)
                    ? Files.list(place).filter(file -> file.toString().endsWith(".jar"))
                    : Stream.of(place.toRealPath())) {
                for (Path jar : files.sorted().toList()) {
                    jars.add(jar.toUri().toURL());
                }
            } catch (IOException e) {
                throw new UnusableException("--driver: " + place + " cannot be read: " + IoErrors.reason(e), e);
            }
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static UnusableException missing(String url, List<Path> given, Path folder) {
        JdbcDriver known = KNOWN.get(scheme(url));
        String download = known == null || known.artifact() == null
                ? ""
                : "\nThis downloads it:\n  mvn dependency:copy -Dartifact=" + known.artifact() + " \"-DoutputDirectory="
                        + folder + "\"";
        return new UnusableException("there is no driver for " + scheme(url) + " URLs"
                + (given.isEmpty() ? "" : " in " + given) + ". Name its jar with --driver, or put it in " + folder + "."
                + download);
    }

    /** The start of a URL, such as {@code jdbc:duckdb:}, which cannot hold a secret. Empty if it is no JDBC URL. */
    static String scheme(String url) {
        return url.matches("(?s)jdbc:[\\w-]+:.*") ? url.substring(0, url.indexOf(':', "jdbc:".length()) + 1) : "";
    }
}
