package io.dtmigrate.engine;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The mock of AWS named moto, on loopback, with one bucket. Clients log in with keys that are no keys. */
public final class Moto implements AutoCloseable {
    public static final String BUCKET = "lake";
    private static final Pattern LISTENING = Pattern.compile("Running on (http://127\\.0\\.0\\.1:\\d+)");
    private static final Map<String, String> LOGIN =
            Map.of("aws.accessKeyId", "none", "aws.secretAccessKey", "none", "aws.disableEc2Metadata", "true");

    private final Process server;
    public final String endpoint;

    /** Skips the test if {@code moto_server} is not on the PATH. */
    public Moto(Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("moto.log");
        server = new ProcessBuilder(
                        Program.findOrSkip("moto_server").executable().toString(), "-H", "127.0.0.1", "-p", "0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Matcher listening = LISTENING.matcher("");
        while (!listening.reset(Files.readString(log)).find()) {
            if (server.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException(Files.readString(log));
            }
        }
        endpoint = listening.group(1);
        LOGIN.forEach(System::setProperty);
        HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(endpoint + "/" + BUCKET))
                                .PUT(HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding());
    }

    @Override
    public void close() {
        server.destroy();
        LOGIN.keySet().forEach(System::clearProperty);
    }
}
