package io.dtmigrate.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dtmigrate.api.Translation;
import io.dtmigrate.report.TextCollector;
import io.dtmigrate.support.Bundled;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.function.Failable;

/**
 * {@code report.html}: one page that needs no other file. The project's text reaches it only as JSON, and its scripts
 * build what is in view, so that a large project opens quickly.
 */
public final class HtmlReport {
    /** Each may use those before it as it loads. */
    private static final List<String> SCRIPTS = List.of(
            "dom",
            "model",
            "address",
            "blockers",
            "overview",
            "waves",
            "names",
            "neighbourhood",
            "drawing",
            "lineage",
            "diff",
            "sides",
            "statements",
            "main");

    private HtmlReport() {}

    public static String render(Translation translation) {
        String style = resource("page.css");
        StringBuilder script = new StringBuilder("'use strict';\n");
        SCRIPTS.forEach(name -> script.append(resource(name + ".js")));
        String policy = "default-src 'none'; style-src " + hash(style) + "; script-src " + hash(script.toString());
        String[] around = resource("page.html")
                .replace("@POLICY@", policy)
                .replace("@STYLE@", style)
                .replace("@SCRIPT@", script)
                .split("@DATA@", 2);
        TextCollector page = new TextCollector();
        page.write(around[0]);
        Uncheck.run(() -> new PageData(translation).write(page));
        page.write(around[1]);
        return page.toString();
    }

    private static String resource(String name) {
        // A browser drops carriage returns before it checks a hash.
        return Bundled.text(HtmlReport.class, name).replace("\r", "");
    }

    private static String hash(String text) {
        byte[] digest = Failable.get(() -> MessageDigest.getInstance("SHA-256")).digest(text.getBytes(UTF_8));
        return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    }
}
