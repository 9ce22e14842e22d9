package io.dtmigrate.diag;

import io.dtmigrate.source.Location;
import java.util.List;
import java.util.Optional;

/** One diagnostic at one place. It holds no tree node, so trees can be dropped. */
public record Finding(Code code, Location at, String message, String hint) {
    public Level level() {
        return code.entry().level();
    }

    /** The message of the first error among them. */
    public static Optional<String> firstError(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.level() == Level.ERROR)
                .map(Finding::message)
                .findFirst();
    }
}
