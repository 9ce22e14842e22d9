package io.dtmigrate.cli;

import io.dtmigrate.jdbc.LoginSources;
import io.dtmigrate.jdbc.Snowflake;
import io.dtmigrate.source.UnusableException;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that say how to reach Snowflake. */
final class SourceArguments {
    private final OptionSpec connection =
            Arguments.single("NAME", "A Snowflake connection in connections.toml or config.toml.", "--connection");
    private final OptionSpec url =
            Arguments.single("URL", "Snowflake's JDBC URL, in place of --connection.", "--source-url");

    void declare(CommandSpec spec) {
        spec.addOption(connection).addOption(url);
    }

    boolean isGiven() {
        return Arguments.value(connection).isPresent() || Arguments.value(url).isPresent();
    }

    Snowflake snowflake(LoginSources environment) {
        Optional<String> name = Arguments.value(connection);
        Optional<String> address = Arguments.value(url);
        if (name.isPresent() == address.isPresent()) {
            throw new UnusableException(
                    "say how to reach Snowflake, with either --connection NAME or --source-url URL");
        }
        return name.map(given -> Snowflake.named(given, environment))
                .orElseGet(() -> Snowflake.at(address.orElseThrow(), environment));
    }
}
