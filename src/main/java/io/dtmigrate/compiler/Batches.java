package io.dtmigrate.compiler;

import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.support.Workers;
import io.dtmigrate.translate.Acceptances;
import io.dtmigrate.translate.Draft;
import io.dtmigrate.translate.EndState;
import io.dtmigrate.translate.Overrides;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.StatusResolver;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import io.dtmigrate.translate.Upstream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates all statements on every core. A thread takes a batch of statements that do not need one another through each
 * step together, since the code of one step fits the processor's caches, and that of all steps does not.
 */
final class Batches {
    private static final int MOST_STATEMENTS = 16;
    private static final int MOST_CHARACTERS = 1 << 16;
    private static final int FEWEST_BATCHES_PER_LAYER = 8;

    private final ProjectContext project;
    private final Overrides overrides;
    private final Acceptances acceptances;
    private final List<CompletableFuture<Translated>> results;

    private Batches(ProjectContext project, Overrides overrides, Acceptances acceptances) {
        this.project = project;
        this.overrides = overrides;
        this.acceptances = acceptances;
        results = Stream.generate(CompletableFuture<Translated>::new)
                .limit(project.linked().statements().size())
                .toList();
    }

    /** A batch waits only for earlier layers, which other threads have taken, so none waits for ever. */
    static TranslatedProject translate(ProjectContext project, Overrides overrides, Acceptances acceptances) {
        List<List<Linked>> batches = new ArrayList<>();
        project.linked().layers().forEach(layer -> divide(layer, batches));
        Batches work = new Batches(project, overrides, acceptances);
        Workers.run("Translating", batches.size(), at -> work.run(batches.get(at)));
        return EndState.hold(new TranslatedProject(
                project, work.results.stream().map(CompletableFuture::join).toList()));
    }

    private static void divide(List<Linked> layer, List<List<Linked>> batches) {
        int size = Math.min(MOST_STATEMENTS, 1 + layer.size() / FEWEST_BATCHES_PER_LAYER);
        int start = 0;
        int characters = 0;
        for (int end = 1; end <= layer.size(); end++) {
            Fragment fragment = fragment(layer.get(end - 1));
            characters += fragment.end() - fragment.start();
            if (end - start == size || characters > MOST_CHARACTERS || end == layer.size()) {
                batches.add(layer.subList(start, end));
                start = end;
                characters = 0;
            }
        }
    }

    private void run(List<Linked> batch) {
        try {
            List<Scanned.@Nullable Tree> trees = new ArrayList<>();
            batch.forEach(statement -> trees.add(
                    !project.verdict(statement).outcome().isTranslated()
                            ? null
                            : statement.named().scanned().tree()));
            List<Draft> drafts = new ArrayList<>();
            batch.forEach(statement -> drafts.add(draft(statement, trees.get(drafts.size()))));
            for (Draft draft : drafts) {
                Linked statement = draft.result().linked();
                Translated valid =
                        Guarded.run(fragment(statement), () -> draft.validate(project), draft.result()::failing);
                Upstream upstream = upstream(statement);
                result(statement.named())
                        .complete(StatusResolver.settle(
                                overrides.apply(valid, upstream, project), upstream, project, acceptances));
            }
        } finally {
            // After an error in this thread, those that wait for its results must end too.
            batch.forEach(statement -> result(statement.named()).cancel(false));
        }
    }

    private Draft draft(Linked statement, Scanned.@Nullable Tree tree) {
        Upstream upstream = upstream(statement);
        Function<Verdict, Draft> failed =
                failure -> Draft.failed(statement, project.verdict(statement).and(failure), upstream);
        return tree == null
                ? failed.apply(Verdict.CLEAN)
                : Guarded.run(
                        fragment(statement), () -> Dispatcher.translate(statement, tree, upstream, project), failed);
    }

    /** Waits for what a statement needs. */
    private Upstream upstream(Linked statement) {
        return new Upstream(statement, need -> result(need.statement()).join().object(need));
    }

    private CompletableFuture<Translated> result(Named statement) {
        return results.get(statement.index());
    }

    private static Fragment fragment(Linked statement) {
        return statement.named().scanned().fragment();
    }
}
