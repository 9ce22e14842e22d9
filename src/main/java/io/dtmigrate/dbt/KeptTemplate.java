package io.dtmigrate.dbt;

import io.dtmigrate.dbt.TemplateProjection.Place;
import io.dtmigrate.dbt.TextEdit.Side;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateOutline.Block;
import io.dtmigrate.input.jinja.TemplateOutline.Role;
import io.dtmigrate.input.jinja.TemplateTrace.Chunk;
import io.dtmigrate.input.jinja.TemplateTrace.Spot;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Translates the SQL of one template in place. It keeps as much of the Jinja as gives the translation when it is rendered
 * again: all of it, or all but some calls and loops, or only the links and the settings.
 */
final class KeptTemplate {
    private final DbtTemplate template;
    private final SourceFile file;
    private final TemplateOutline outline;
    private final List<Expansion> expansions;
    private final DbtSources project;
    private final DbtRun run;
    private final Set<Place> rendered = new LinkedHashSet<>();
    private final Set<Spot> reached = new HashSet<>();
    private TemplateProjection projection;
    private boolean whollyRendered;

    /** The first expansion is the first run, and the required ones come before the others. */
    KeptTemplate(DbtTemplate template, List<Expansion> expansions, DbtSources project, DbtRun run) {
        this.template = template;
        this.expansions = new ArrayList<>(expansions);
        this.project = project;
        this.run = run;
        file = template.file();
        outline = TemplateOutline.of(file.text());
        projection = new TemplateProjection(file, rendered, project::isMacroFile);
        settle();
    }

    /** For each of its calls, what it needs the macros' parts to become. */
    Map<Place, Map<Place, String>> calls() {
        return whollyRendered ? Map.of() : projection.calls;
    }

    /** Gives up calls whose macros were translated otherwise. */
    void render(Collection<Place> places) {
        places.forEach(this::widen);
        settle();
    }

    /** The offsets of the Jinja that gave way to its values; the file's start if nearly all did. */
    List<Integer> lost() {
        return whollyRendered
                ? List.of(0)
                : projection.lost.stream().map(Place::start).sorted().toList();
    }

    boolean isWhollyRendered() {
        return whollyRendered;
    }

    /** What its proved expansions run, in this file after the edits and in the macros. */
    Set<Spot> reached() {
        return reached;
    }

    /** The new template. Call it once the project's macros are translated. */
    String prove() {
        while (!whollyRendered) {
            String text = edited();
            reached.clear();
            Expansion wrong = expansions.stream()
                    .filter(expansion -> !gives(text, expansion))
                    .findFirst()
                    .orElse(null);
            if (wrong == null) {
                return text;
            }
            if (wrong.scenario().otherNumbers()) {
                // The translation depends on a variable's value, which must not change under it.
                whollyRendered = !renderWhere(KeptTemplate::writesNumberOfVariable);
            } else if (wrong.isRequired()) {
                whollyRendered = !renderWhere(chunk -> !chunk.parts().isEmpty());
            }
            if (!wrong.isRequired()) {
                expansions.remove(wrong);
            }
            settle();
        }
        reached.clear();
        return renderedWhole();
    }

    private static boolean writesNumberOfVariable(Chunk chunk) {
        return (chunk.source().contains("var(") && chunk.text().matches("-?\\d+"))
                || chunk.parts().stream().anyMatch(KeptTemplate::writesNumberOfVariable);
    }

    /** Whether a further edit of the proved template still gives the translation. */
    boolean isGivenBy(String text) {
        return expansions.stream()
                .filter(each -> each.isRequired() || !whollyRendered)
                .allMatch(expansion -> gives(text, expansion));
    }

    /** What the template had in Jinja that is now gone, and that dbt still needs: its links and its settings. */
    String lostDeclarations(String text) {
        Rendering before = expansions.get(0).rendering();
        Optional<Rendering> after =
                project.render(template, SourceFile.of(file.path(), text), Scenario.FIRST_RUN, null);
        Map<String, String> settings = new LinkedHashMap<>(before.settings());
        Set<String> links = new LinkedHashSet<>();
        expansions.stream()
                .filter(Expansion::isRequired)
                .forEach(each -> links.addAll(each.rendering().links().values()));
        after.ifPresent(kept -> {
            settings.keySet().removeAll(kept.settings().keySet());
            links.removeAll(kept.links().values());
        });
        String config = settings.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.joining(", "));
        return (config.isEmpty() ? "" : "{{ config(" + config + ") }}\n")
                + links.stream()
                        .filter(link -> link.matches("(?s)(ref|source)\\(.*"))
                        .map(link -> "-- depends_on: {{ " + link + " }}\n")
                        .collect(Collectors.joining());
    }

    /** Projects the edits, and gives up the least that lets each part have one text. */
    private void settle() {
        while (!whollyRendered) {
            projection =
                    projected(expansions.stream().filter(Expansion::isRequired).toList());
            if (projection.failed.isEmpty()) {
                break;
            }
            int known = rendered.size();
            projection.failed.forEach(this::widen);
            whollyRendered = rendered.size() == known;
        }
        for (Expansion branch : List.copyOf(expansions)) {
            if (!whollyRendered && !branch.scenario().negated().isEmpty()) {
                TemplateProjection trial = projected(expansions.subList(0, expansions.indexOf(branch) + 1));
                if (trial.failed.isEmpty() && trial.lost.equals(projection.lost)) {
                    projection = trial;
                } else {
                    expansions.remove(branch);
                }
            }
        }
    }

    private TemplateProjection projected(List<Expansion> some) {
        TemplateProjection result = new TemplateProjection(file, rendered, project::isMacroFile);
        some.stream().filter(expansion -> !expansion.scenario().otherNumbers()).forEach(result::add);
        return result;
    }

    /** Renders a call, or failing that the outermost loop around it. */
    private void widen(Place place) {
        List<Block> blocks = outline.around(place.start());
        boolean isCall = outline.parts().stream()
                .anyMatch(part -> part.start() == place.start() && part.role() == Role.EXPRESSION);
        if (!(isCall && place.side() == Side.IN_PLACE && rendered.add(place))) {
            blocks.stream()
                    .filter(block -> Set.of("for", "call", "filter").contains(block.tag()))
                    .reduce((inner, outer) -> outer)
                    .ifPresent(
                            block -> rendered.add(new Place(file.path(), block.start(), block.end(), Side.IN_PLACE)));
        }
    }

    private boolean renderWhere(Predicate<Chunk> test) {
        int known = rendered.size();
        expansions.stream()
                .filter(Expansion::isRequired)
                .flatMap(expansion -> expansion.rendering().trace().chunks().stream())
                .filter(chunk -> !chunk.literal() && test.test(chunk))
                .map(Place::of)
                .distinct()
                .forEach(this::widen);
        return rendered.size() > known;
    }

    private String edited() {
        List<TextEdit> edits = new ArrayList<>();
        projection.own.forEach((place, text) -> {
            if (!file.text().substring(place.start(), place.end()).equals(text)) {
                edits.add(
                        place.becoming(rendered.contains(place) ? comments(place.start(), place.end()) + text : text));
            }
        });
        return TextEdit.apply(file.text(), edits);
    }

    private boolean gives(String text, Expansion expansion) {
        Optional<Rendering> result = project.render(
                template,
                SourceFile.of(file.path(), text),
                expansion.scenario(),
                run.adapter().type());
        result.ifPresent(rendering -> reached.addAll(rendering.trace().reached()));
        return result.isPresent() && TextToken.sameCode(result.get().sql(), expansion.wanted(), run.dialect());
    }

    private String renderedWhole() {
        String configs = ConfigCalls.copies(file.text());
        // A setting that comes from a variable of the template is written again, as its value.
        boolean standAlone = project.render(template, SourceFile.of(file.path(), configs), Scenario.FIRST_RUN, null)
                .filter(alone -> expansions
                        .get(0)
                        .rendering()
                        .settings()
                        .entrySet()
                        .containsAll(alone.settings().entrySet()))
                .isPresent();
        List<String> queries = expansions.stream()
                .filter(Expansion::isRequired)
                .map(each -> JinjaText.template(
                        JinjaText.withoutBlankLines(each.wanted()).strip(),
                        JinjaText.tags(each.rendering().links()),
                        new HashSet<>()))
                .distinct()
                .toList();
        String query = JinjaText.byRun(queries.get(0), queries.get(queries.size() - 1));
        String body = (standAlone ? configs : "") + "\n" + query + "\n";
        return comments(0, file.text().length())
                + (template.section() == DbtTemplate.Section.SNAPSHOTS
                        ? "{% snapshot " + template.name() + " %}\n" + body + "{% endsnapshot %}\n"
                        : body);
    }

    private String comments(int from, int to) {
        return outline.parts().stream()
                .filter(part -> part.role() == Role.COMMENT && from <= part.start() && part.end() <= to)
                .map(part -> JinjaText.comment(part.content()) + "\n")
                .collect(Collectors.joining());
    }
}
