package io.dtmigrate.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("engine")
class SnowflakeLoginTest {
    @RegisterExtension
    final StandInSnowflake server = new StandInSnowflake();

    @TempDir
    Path home;

    private final Map<String, String> variables = new HashMap<>();
    private Optional<String> typed = Optional.empty();

    @Test
    void aPasswordComesFromTheEnvironmentOrAPrompt() throws Refusal {
        assertThatThrownBy(() -> Snowflake.at(server.bareUrl(), environment()).connect())
                .hasMessageContaining("Set SNOWFLAKE_PASSWORD");
        assertThat(server.logins).isEmpty();

        typed = Optional.of(StandInSnowflake.PASSWORD);
        assertThat(login(Snowflake.at(server.bareUrl(), environment())).has("PASSWORD"))
                .isTrue();

        typed = Optional.of("not asked for");
        variables.put("SNOWFLAKE_PASSWORD", StandInSnowflake.PASSWORD);
        assertThat(login(Snowflake.at(server.bareUrl(), environment())).has("PASSWORD"))
                .isTrue();
    }

    @Test
    void aConnectionsOwnVariablesBeatTheFileWhichBeatsGeneralOnes() throws Exception {
        save("connections.toml", "[prod]", "password = 'old'\nrole = 'READER'");
        variables.put("SNOWFLAKE_CONNECTIONS_PROD_PASSWORD", StandInSnowflake.PASSWORD);
        variables.put("SNOWFLAKE_USER", "someone else");
        assertThat(login(Snowflake.named("prod", environment()))
                        .path("LOGIN_NAME")
                        .asText())
                .isEqualTo("u");
    }

    @Test
    void aTokenFromAFileThatConfigTomlNames() throws Exception {
        Files.writeString(home.resolve("token"), "t0ken\n");
        save("config.toml", "[connections.prod]", "authenticator = 'oauth'\ntoken_file_path = '~/token'");
        JsonNode login = login(Snowflake.named("prod", environment()));
        assertThat(login.path("AUTHENTICATOR").asText()).isEqualToIgnoringCase("oauth");
        assertThat(login.path("TOKEN").asText()).isEqualTo("t0ken");
    }

    @Test
    void aKeyPairFromAFileOrAVariable() throws Exception {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        String frame = "-----%s PRIVATE KEY-----\n";
        String pem =
                frame.formatted("BEGIN") + Base64.getMimeEncoder().encodeToString(key) + "\n" + frame.formatted("END");
        Files.writeString(home.resolve("key.p8"), pem);
        save("connections.toml", "[prod]", "private_key_path = '~/key.p8'");
        assertThat(login(Snowflake.named("prod", environment()))
                        .path("AUTHENTICATOR")
                        .asText())
                .isEqualTo("SNOWFLAKE_JWT");

        variables.put("SNOWFLAKE_PRIVATE_KEY_RAW", pem);
        assertThat(login(Snowflake.at(server.bareUrl(), environment()))
                        .path("AUTHENTICATOR")
                        .asText())
                .isEqualTo("SNOWFLAKE_JWT");
    }

    @Test
    void aWrongPasswordIsTriedOnceAndNeverShown() {
        assertThatThrownBy(() -> Snowflake.at(server.bareUrl() + "&password=hun%20ter2", environment())
                        .connect())
                .isInstanceOf(UnusableException.class)
                .hasMessageContaining("Incorrect username or password")
                .hasMessageNotContaining("ter2")
                .hasNoCause();
        assertThat(server.logins).hasSize(1);
    }

    /** Only the settings are looked at. Nothing connects. */
    @Test
    void theProductItselfTurnsTheCloudProbesOff() throws IOException {
        write("connections.toml", "[prod]\naccount = 'org-acct'\npassword = 'p'\ndisablePlatformDetection = false\n");
        Login login = Snowflake.named("prod", environment()).login();
        assertThat(login.url()).isEqualTo("jdbc:snowflake://org-acct.snowflakecomputing.com/");
        assertThat(login.properties())
                .containsEntry("disablePlatformDetection", "true")
                .containsEntry("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false");
    }

    /** Nothing connects here either: these logins would ask an identity provider. */
    @Test
    void oauthAndWorkloadIdentityKeysGetTheDriversNames() throws IOException {
        write("connections.toml", """
                [prod]
                account = 'a'
                authenticator = 'OAUTH_CLIENT_CREDENTIALS'
                oauth_client_id = 'id'
                oauth_token_request_url = 'https://idp.invalid/token'
                oauth_scope = 'session:role:READER'
                passcode_in_password = true
                workload_identity_provider = 'AWS'
                workload_identity_impersonation_path = ['one', 'two']
                """);
        variables.putAll(Map.of(
                "SNOWFLAKE_OAUTH_CLIENT_SECRET", "hunter2",
                "SNOWFLAKE_OAUTH_CLIENT_ID", "not used",
                "SNOWFLAKE_HOST", "private.invalid",
                "SNOWFLAKE_PORT", "8443"));
        Login login = Snowflake.named("prod", environment()).login();
        assertThat(login.url()).isEqualTo("jdbc:snowflake://private.invalid:8443/");
        assertThat(login.properties())
                .containsAllEntriesOf(Map.of(
                        "oauthClientID", "id",
                        "oauthClientSecret", "hunter2",
                        "oauthTokenRequestUrl", "https://idp.invalid/token",
                        "oauthScope", "session:role:READER",
                        "passcodeInPassword", "true",
                        "workloadIdentityProvider", "AWS",
                        "workloadIdentityImpersonationPath", "one,two"));
        assertThat(login.hide("refused hunter2")).isEqualTo("refused ****");
    }

    @Test
    void thePassphraseVariableBeatsTheFile() throws IOException {
        Files.writeString(home.resolve("key.p8"), "ENCRYPTED");
        save("connections.toml", "[prod]", "private_key_file = '~/key.p8'\nprivate_key_file_pwd = 'old'");
        variables.put("PRIVATE_KEY_PASSPHRASE", "new");
        assertThat(Snowflake.named("prod", environment()).login().properties()).containsEntry("private_key_pwd", "new");
    }

    @Test
    void aFaultyFileIsExplainedWithoutItsContent() throws IOException {
        assertThatThrownBy(() -> Snowflake.named("prod", environment())).hasMessageContaining("no connections.toml");
        Path file = write("connections.toml", "[dev]\npassword = hunter2\n");
        assertThatThrownBy(() -> Snowflake.named("prod", environment()))
                .hasMessage(file + ":2: this is not valid TOML");
        write("connections.toml", "[dev]\naccount = 'a'\n");
        assertThatThrownBy(() -> Snowflake.named("prod", environment())).hasMessageContaining("It has: dev.");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
        assertThatThrownBy(() -> Snowflake.named("dev", environment())).hasMessageContaining("chmod 600");
    }

    @Test
    void nothingButQueriesCanBeSent() {
        try (Database snowflake = Snowflake.at(server.url(), environment()).connect()) {
            assertThatThrownBy(() -> snowflake.execute("CREATE TABLE t (a INT)", true))
                    .isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> snowflake.query("CREATE TABLE t (a INT)", row -> 1))
                    .isInstanceOf(IllegalArgumentException.class);
        }
        assertThat(server.queries).isEmpty();
    }

    private LoginSources environment() {
        return new LoginSources(variables, home, question -> typed);
    }

    private JsonNode login(Snowflake way) throws Refusal {
        try (Database snowflake = way.connect()) {
            assertThat(snowflake.query("SELECT 6 * 7", row -> row.getInt(1))).containsExactly(42);
        }
        return server.logins.get(server.logins.size() - 1);
    }

    private void save(String file, String section, String proof) throws IOException {
        StringBuilder text = new StringBuilder(section + "\naccount = 'a'\nuser = 'u'\nhost = '127.0.0.1'\nport = "
                + server.port() + "\nprotocol = 'http'\n" + proof + "\n");
        StandInSnowflake.QUIET.forEach((name, value) -> text.append(name + " = '" + value + "'\n"));
        write(file, text.toString());
    }

    private Path write(String name, String text) throws IOException {
        Path file = Files.writeString(
                Files.createDirectories(home.resolve(".snowflake")).resolve(name), text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
}
