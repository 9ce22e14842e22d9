package io.dtmigrate.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.UnusableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Logs in to a Snowflake account, which we only read. */
public final class Snowflake {
    /** A logger that nothing refers to is collected, and loses its level. */
    private static final Logger DRIVER_LOG = Logger.getLogger("net.snowflake");

    /** From the keys of Snowflake's own tools to the driver's. Any other key is passed on as it is. */
    private static final Map<String, String> DRIVER_KEYS = Map.ofEntries(
            Map.entry("username", "user"),
            Map.entry("database", "db"),
            Map.entry("private_key_path", "private_key_file"),
            Map.entry("private_key_file_pwd", "private_key_pwd"),
            Map.entry("private_key_passphrase", "private_key_pwd"),
            Map.entry("mfa_passcode", "passcode"),
            Map.entry("passcode_in_password", "passcodeInPassword"),
            Map.entry("client_store_temporary_credential", "clientStoreTemporaryCredential"),
            Map.entry("oauth_client_id", "oauthClientID"),
            Map.entry("oauth_client_secret", "oauthClientSecret"),
            Map.entry("oauth_authorization_url", "oauthAuthorizationUrl"),
            Map.entry("oauth_token_request_url", "oauthTokenRequestUrl"),
            Map.entry("oauth_redirect_uri", "oauthRedirectUri"),
            Map.entry("oauth_scope", "oauthScope"),
            Map.entry("oauth_enable_single_use_refresh_tokens", "oauthEnableSingleUseRefreshTokens"),
            Map.entry("workload_identity_provider", "workloadIdentityProvider"),
            Map.entry("workload_identity_entra_resource", "workloadIdentityEntraResource"),
            Map.entry("workload_identity_impersonation_path", "workloadIdentityImpersonationPath"));

    /** What {@code SNOWFLAKE_USER} and the like may supply. */
    private static final List<String> GENERAL_KEYS = List.of(
            "user",
            "role",
            "warehouse",
            "authenticator",
            "client_store_temporary_credential",
            "oauth_client_id",
            "oauth_client_secret",
            "oauth_authorization_url",
            "oauth_token_request_url",
            "oauth_redirect_uri",
            "oauth_scope",
            "oauth_enable_single_use_refresh_tokens",
            "workload_identity_provider");

    /** The same for a named connection's address. */
    private static final List<String> ADDRESS_KEYS = List.of("account", "host", "port", "protocol");

    /** The same, but only for a login that has no password, token or key of its own. */
    private static final List<String> CREDENTIAL_KEYS =
            List.of("password", "token", "token_file_path", "private_key_file", "private_key_path", "private_key_raw");

    private final LoginSources sources;
    private final Login login;

    private Snowflake(LoginSources sources, String url) {
        this.sources = sources;
        this.login = new Login(url);
    }

    /** By a connection's name in {@code connections.toml} or {@code config.toml}. */
    public static Snowflake named(String connection, LoginSources sources) {
        Map<String, String> settings = ConnectionFile.read(connection, sources);
        ADDRESS_KEYS.forEach(
                key -> sources.variable(variable(key)).ifPresent(value -> settings.putIfAbsent(key, value)));
        String account = Optional.ofNullable(settings.remove("account"))
                .orElseThrow(() -> new UnusableException("the connection '" + connection + "' has no account"));
        String region = settings.containsKey("region") ? "." + settings.get("region") : "";
        String host = settings.getOrDefault("host", account + region + ".snowflakecomputing.com");
        String port = settings.containsKey("port") ? ":" + settings.get("port") : "";
        Snowflake snowflake = new Snowflake(sources, Drivers.SNOWFLAKE.scheme() + "//" + host + port + "/");
        snowflake.login.set("account", account.split("\\.", 2)[0]);
        if ("http".equals(settings.get("protocol"))) {
            snowflake.login.set("ssl", "off");
        }
        settings.keySet().removeAll(List.of("region", "host", "port", "protocol"));
        settings.forEach(snowflake::take);
        return snowflake;
    }

    public static Snowflake at(String url, LoginSources sources) {
        if (!url.startsWith(Drivers.SNOWFLAKE.scheme() + "//")) {
            throw new UnusableException("--source-url must look like jdbc:snowflake://ACCOUNT.snowflakecomputing.com/");
        }
        return new Snowflake(sources, url);
    }

    public Database connect() {
        Login complete = login();
        // Before the driver loads: by default, each login probes the metadata addresses of three clouds.
        System.setProperty("net.snowflake.jdbc.disablePlatformDetection", "true");
        DRIVER_LOG.setLevel(Level.OFF);
        return new Database(SnowflakeLive.DIALECT, Drivers.find(complete.url(), List.of(), sources), complete, true);
    }

    Login login() {
        takeVariables(GENERAL_KEYS);
        if (!hasCredential()) {
            takeVariables(CREDENTIAL_KEYS);
        }
        askForWhatIsMissing();
        login.set("disablePlatformDetection", "true");
        login.set("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false");
        // Arrow results need JVM flags, and ours are small.
        login.set("JDBC_QUERY_RESULT_FORMAT", "JSON");
        // Our queries quote every name as it is stored.
        login.set("QUOTED_IDENTIFIERS_IGNORE_CASE", "false");
        login.setIfAbsent("loginTimeout", "60");
        return login;
    }

    private void takeVariables(List<String> keys) {
        for (String key : keys) {
            sources.variable(variable(key)).ifPresent(value -> take(key, value));
        }
    }

    private static String variable(String key) {
        return "SNOWFLAKE_" + key.toUpperCase(Locale.ROOT);
    }

    private void take(String key, String value) {
        String name = DRIVER_KEYS.getOrDefault(key.toLowerCase(Locale.ROOT), key);
        switch (name) {
            case "token_file_path" -> login.setIfAbsent("token", read(value).strip());
            case "private_key_file" -> login.setIfAbsent(name, expanded(value));
            case "private_key_raw" ->
                login.setIfAbsent("private_key_base64", Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
            default -> login.setIfAbsent(name, value);
        }
    }

    private boolean hasCredential() {
        return login.has("password")
                || login.has("token")
                || login.has("private_key_file")
                || login.has("private_key_base64");
    }

    private void askForWhatIsMissing() {
        String method = login.get("authenticator").orElse("snowflake");
        if (!hasCredential() && method.matches("(?i)snowflake|username_password_mfa|https://.*")) {
            login.set("password", ask("Snowflake password", "SNOWFLAKE_PASSWORD"));
        } else if (!hasCredential() && method.matches("(?i)oauth|programmatic_access_token")) {
            login.set("token", ask("Snowflake token", "SNOWFLAKE_TOKEN"));
        }
        String key = login.get("private_key_file")
                .map(this::read)
                .or(() -> login.get("private_key_base64")
                        .map(text -> new String(Base64.getMimeDecoder().decode(text), ISO_8859_1)))
                .orElse("");
        if (key.contains("ENCRYPTED")) {
            String variable = "PRIVATE_KEY_PASSPHRASE";
            sources.variable(variable).ifPresent(passphrase -> login.set("private_key_pwd", passphrase));
            if (!login.has("private_key_pwd") && !login.has("private_key_file_pwd")) {
                login.set("private_key_pwd", ask("Passphrase of the private key", variable));
            }
        }
    }

    private String ask(String question, String variable) {
        return sources.prompt()
                .apply(question)
                .orElseThrow(() -> new UnusableException(
                        "the Snowflake login lacks a secret. Set " + variable + ", or run on a terminal to be asked."));
    }

    /** The path is not repeated in a failure, since people put the secret itself in its place. */
    private String read(String file) {
        try {
            return Files.readString(Path.of(expanded(file)), ISO_8859_1);
        } catch (IOException | InvalidPathException e) {
            throw new UnusableException("the key or token file of the Snowflake login cannot be read: "
                    + (e instanceof IOException failure ? IoErrors.reason(failure) : "that is not a path"));
        }
    }

    private String expanded(String file) {
        return file.startsWith("~/") ? sources.home() + file.substring(1) : file;
    }
}
