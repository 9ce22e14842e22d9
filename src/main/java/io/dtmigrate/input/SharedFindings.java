package io.dtmigrate.input;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.source.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Makes one finding, with a count, of those that several dbt models get from the same macro or project-wide hook. */
public final class SharedFindings {
    private final Map<Finding, List<Finding>> byCause = new HashMap<>();
    private final Map<Finding, Finding> causes = new IdentityHashMap<>();
    private final Map<Finding, Optional<Finding>> shared = new ConcurrentHashMap<>();

    /** Notes that a model's finding arises at a place outside its file. */
    public void add(Finding own, Location place) {
        String message = own.message().replace(TemplateFault.noteOf(place), "");
        Finding cause = new Finding(own.code(), place, message, own.hint());
        causes.put(own, cause);
        byCause.computeIfAbsent(cause, key -> new ArrayList<>()).add(own);
    }

    /** The finding to report in the place of a model's own, once all are added. Those of one cause get the same object. */
    public Finding of(Finding own) {
        Finding cause = causes.get(own);
        return cause == null
                ? own
                : shared.computeIfAbsent(cause, this::counted).orElse(own);
    }

    private Optional<Finding> counted(Finding cause) {
        List<String> models = byCause.getOrDefault(cause, List.of()).stream()
                .map(own -> own.at().file().path())
                .distinct()
                .toList();
        if (models.size() == 1) {
            return Optional.empty();
        }
        String count =
                String.format(Locale.ROOT, "; this affects %,d models, such as %s", models.size(), models.get(0));
        return Optional.of(new Finding(cause.code(), cause.at(), cause.message() + count, cause.hint()));
    }
}
