package io.dtmigrate.dbt;

import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Session;
import io.dtmigrate.link.Timetable;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.translate.TranslatedProject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What writing a dbt project draws on.
 *
 * @param bareQueries translates scripts with the project's names, so that each query stands alone: it names its own
 *     columns, and reads views by name
 */
public record DbtRun(
        List<Script> scripts,
        TranslatedProject project,
        DbtAdapter adapter,
        Function<List<Script>, TranslatedProject> bareQueries,
        Consumer<Finding> findings) {

    Dialect dialect() {
        return project.context().target().dialect();
    }

    Naming naming() {
        return project.context().naming();
    }

    String targetTitle() {
        return project.context().target().title();
    }

    /** The object that a name from dbt means, if it is a name. */
    Optional<ObjectId> idOf(String sqlName) {
        Session anywhere = new Session("", "", Map.of(), Set.of(), Set.of());
        return Optional.ofNullable(NameParser.parse(JinjaText.unmarked(sqlName), Src.NONE))
                .map(name -> project.context().resolver().complete(anywhere.object(name)));
    }

    /** A name on the target, as {@link ModelQuery#linked} looks it up. */
    String key(ObjectId name) {
        return naming().text(name).toLowerCase(Locale.ROOT);
    }

    /** The adapter's settings for an object. A dynamic table with no translation still has its timer. */
    Map<String, Object> settingsOf(ObjectVersion version) {
        Definition definition = project.object(version).definition();
        if (definition == null) {
            Timetable.Timer timer = project.context().timetable().timer(version);
            Definition.Refresh refresh = new Definition.Refresh(
                    timer.interval(),
                    timer.followedTables(),
                    project.context().settings().vcluster(),
                    "AUTO",
                    true);
            definition = Definition.unknown(Objects.requireNonNull(version.kind()), naming().of(version.id()))
                    .withOptions(Definition.Storage.plain(false), refresh);
        }
        return adapter.settings(definition);
    }

    void report(Code code, SourceFile file, int offset, String message, String hint) {
        findings.accept(code.at(file.locate(offset, offset), message, hint));
    }

    /** Whether it is a view that the target's dynamic tables cannot read, so that its query is written out in them. */
    boolean isWrittenOut(ObjectId name) {
        ObjectVersion view = project.context().linked().relations().get(name);
        return view != null && project.object(view).shape().inlinedQuery() != null;
    }
}
