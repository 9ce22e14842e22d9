package io.dtmigrate.jdbc;

import java.io.Console;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where logins and drivers come from, other than flags.
 *
 * @param prompt asks a person for a secret; gives nothing when there is no one to ask
 */
public record LoginSources(Map<String, String> variables, Path home, Function<String, Optional<String>> prompt) {
    public static LoginSources system() {
        return new LoginSources(System.getenv(), Path.of(System.getProperty("user.home")), LoginSources::ask);
    }

    /** A variable that is set and not empty. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    /** The variables hold secrets. */
    @Override
    public String toString() {
        return "LoginSources";
    }

    private static Optional<String> ask(String question) {
        return Optional.<Console>ofNullable(System.console())
                .map(console -> console.readPassword("%s: ", question))
                .map(String::new);
    }
}
