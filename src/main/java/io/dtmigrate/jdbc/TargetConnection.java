package io.dtmigrate.jdbc;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.JdbcDriver;
import io.dtmigrate.targets.TargetProvider;
import java.io.File;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.List;
import java.util.Optional;

/**
 * Connects to the database that a folder was translated for.
 *
 * @param drivers jars, or folders of them
 */
public record TargetConnection(String url, List<Path> drivers, LoginSources sources) {
    /** Connects to read and write. */
    public Database open(TranslatedFolder folder) {
        return connect(folder, url, false);
    }

    /** The same, with no translated folder. */
    public Database open(String target) {
        return connect(Targets.find(target).orElseThrow(), "the target is " + target, url, false);
    }

    /** The target that the URL's scheme names, such as DuckDB for {@code jdbc:duckdb:}. */
    public Optional<String> named() {
        String scheme = Drivers.scheme(url);
        return Targets.ALL.stream()
                .filter(target -> target.live
                        .driver()
                        .map(JdbcDriver::scheme)
                        .orElse("jdbc:" + target.id + ":")
                        .equals(scheme))
                .map(target -> target.id)
                .findFirst();
    }

    /** Connects to read. An embedded engine's file must exist. */
    public Database read(TranslatedFolder folder) {
        return connect(folder, url, true);
    }

    /** Connects to read what {@link #open} would find. For a file that does not exist yet, that is an empty database. */
    public Database preview(TranslatedFolder folder) {
        String scheme = Drivers.scheme(url);
        JdbcDriver known = Drivers.KNOWN.get(scheme);
        boolean isNew = known != null
                && known.embedded() != null
                && !new File(url.substring(scheme.length()).split(";", 2)[0]).exists();
        return connect(folder, isNew ? scheme : url, true);
    }

    @Override
    public String toString() {
        return new Login(url).toString();
    }

    private Database connect(TranslatedFolder folder, String address, boolean readOnly) {
        return connect(folder.target(), folder.path() + " was translated for " + folder.target().id, address, readOnly);
    }

    private Database connect(TargetProvider target, String expectation, String address, boolean readOnly) {
        String scheme = Drivers.scheme(address);
        if (scheme.isEmpty()) {
            throw new UnusableException("--url must be a JDBC URL, such as jdbc:duckdb:lake.duckdb");
        }
        JdbcDriver known = Drivers.KNOWN.get(scheme);
        if (known != null && !target.live.driver().equals(Optional.of(known))) {
            throw new UnusableException(expectation + ", and --url is a " + scheme
                    + " URL. Translate with the right --target, or give another URL.");
        }
        Driver driver = Drivers.find(address, drivers, sources);
        Login login = new Login(address);
        if (known != null && known.embedded() != null) {
            known.embedded().properties().forEach(login::setIfAbsent);
            if (readOnly && !address.equals(scheme)) {
                login.set(known.embedded().readOnlyProperty(), "true");
            }
        } else {
            addCredentials(login);
        }
        return new Database(target.live, driver, login, readOnly);
    }

    private void addCredentials(Login login) {
        if (!login.has("username")) {
            sources.variable("DTMIGRATE_USER").ifPresent(user -> login.setIfAbsent("user", user));
        }
        if (!login.has("password") && !login.has("pwd")) {
            sources.variable("DTMIGRATE_PASSWORD")
                    .or(() -> login.get("user")
                            .or(() -> login.get("username"))
                            .flatMap(user -> sources.prompt().apply("Password of " + user + " on the target")))
                    .ifPresent(password -> login.set("password", password));
        }
    }
}
