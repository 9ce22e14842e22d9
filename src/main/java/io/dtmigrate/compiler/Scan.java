package io.dtmigrate.compiler;

import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.SyntaxCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.parse.Bodies;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.Splitter;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.SyntaxException;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Loops;
import io.dtmigrate.support.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits and parses every file, and keeps of each statement what linking needs. */
final class Scan {
    /**
     * How much SQL keeps its trees, which take about fifteen times its size. A larger project is parsed twice, which costs
     * no more than the collector's copying of so many trees.
     */
    private static final long TREE_BUDGET =
            Math.min(2L << 20, Runtime.getRuntime().maxMemory() / 100);

    /** The statements of a longer file are parsed on every core, at the price of reading its tokens twice. */
    private static final int LONG_FILE = 1 << 16;

    private final boolean keepsTrees;

    private Scan(List<Script> scripts) {
        keepsTrees = scripts.stream()
                        .mapToLong(script -> script.file().text().length())
                        .sum()
                <= TREE_BUDGET;
    }

    /** The statements of each script. */
    static List<List<Scanned>> of(List<Script> scripts) {
        Scan scan = new Scan(scripts);
        List<List<Scanned>> files = new ArrayList<>();
        scripts.forEach(script -> files.add(new ArrayList<>(1)));
        Workers.run("Parsing", scripts.size(), at -> scan.split(scripts.get(at), files.get(at)));
        List<Runnable> postponed = new ArrayList<>();
        for (List<Scanned> file : files) {
            for (int at = 0; at < file.size(); at++) {
                int position = at;
                Scanned split = file.get(at);
                if (waits(split.script(), split.fragment())) {
                    postponed.add(() -> file.set(
                            position,
                            scan.scan(
                                    split.script(),
                                    split.fragment(),
                                    split.fragment().tokens())));
                }
            }
        }
        Workers.run(
                "Parsing long files", postponed.size(), at -> postponed.get(at).run());
        return files;
    }

    private void split(Script script, List<Scanned> into) {
        Script.Unrendered unrendered = script.unrendered();
        SourceFile file = script.file();
        if (unrendered != null) {
            Head head = Head.ofKind(unrendered.kind(), unrendered.object());
            Fragment whole = new Fragment(
                    file, 0, file.text().stripTrailing().length(), file.text().length(), head);
            into.add(Scanned.unparsed(script, whole, Verdict.manual(unrendered.reason())));
            return;
        }
        Splitter.split(
                file,
                (fragment, tokens) -> into.add(
                        waits(script, fragment)
                                ? Scanned.unparsed(script, fragment, Verdict.CLEAN)
                                : scan(script, fragment, tokens)));
    }

    private static boolean waits(Script script, Fragment fragment) {
        return script.file().text().length() > LONG_FILE
                && script.unrendered() == null
                && !fragment.isTooLong()
                && fragment.head().verb() != Verb.NONE;
    }

    private Scanned scan(Script script, Fragment fragment, Tokens tokens) {
        if (fragment.isTooLong() && fragment.head().verb() != Verb.NONE) {
            return Scanned.unparsed(
                    script,
                    fragment,
                    Verdict.manual(SyntaxCode.TOO_LARGE.at(
                            fragment.location(),
                            "this statement is longer than " + (Fragment.MAX_LENGTH >> 20) + " MB",
                            "Split it, or load its rows from a file.")));
        }
        return Guarded.run(
                fragment,
                () -> parse(script, fragment, tokens),
                failure -> Scanned.unparsed(script, fragment, failure));
    }

    private Scanned parse(Script script, Fragment fragment, Tokens tokens) {
        Statement statement;
        try {
            statement = SqlParser.parse(fragment, tokens);
        } catch (SyntaxException e) {
            return Scanned.unparsed(script, fragment, Verdict.unreadable(e.finding()));
        }
        // A task reads nothing until its steps run.
        Reads reads = statement instanceof Statement.CreateTask ? new Reads(List.of(), List.of()) : Reads.of(statement);
        List<Scanned.TableName> tables = new ArrayList<>(reads.tables().size());
        reads.tables().forEach(table -> tables.add(new Scanned.TableName(table.name(), table.boundary())));
        Clause lag = Clause.find(Scanned.clauses(statement), "TARGET_LAG", "LAG", "SCHEDULER");
        return new Scanned(
                script,
                fragment,
                outline(statement),
                keepsTrees ? new Scanned.Tree(tokens, statement) : null,
                tables,
                reads.functions(),
                Loops.map(Bodies.steps(fragment.head(), tokens, statement), step -> scan(script, step, step.tokens())),
                lag == null ? null : tokens.locate(lag.src()),
                Verdict.CLEAN);
    }

    private static @Nullable Statement outline(Statement statement) {
        if (statement instanceof Statement.Command command) {
            List<ColumnDefinition> masked = Loops.filter(
                    command.columns(),
                    column -> Clause.find(column.options(), ObjectType.MASKING_POLICY.words()) != null);
            return new Statement.Command(command.src(), masked, command.options(), null);
        }
        return statement instanceof Statement.Read
                        || statement instanceof Statement.Write
                        || statement instanceof Statement.Opaque
                ? null
                : statement;
    }
}
