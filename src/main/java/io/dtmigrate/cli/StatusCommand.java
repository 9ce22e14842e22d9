package io.dtmigrate.cli;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TargetConnection;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.deploy.Deployed;
import io.dtmigrate.jdbc.deploy.ScriptObjects;
import io.dtmigrate.jdbc.status.CheckStatus;
import io.dtmigrate.jdbc.status.TableStatus;
import io.dtmigrate.source.UnusableException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code dtmigrate status}. */
final class StatusCommand extends Command {
    private static final int WATCH_SECONDS = 30;

    private final TargetArguments target = new TargetArguments();
    private final OptionSpec watch =
            Arguments.flag("--watch", "Repeat every " + WATCH_SECONDS + " seconds, until interrupted.");
    private final OptionSpec checks =
            Arguments.flag("--checks", "Also run checks.sql, and fail if a row breaks an assumption.");
    private final OptionSpec format = Arguments.format("text", "json");
    private final BooleanSupplier nextRound;

    StatusCommand() {
        this(StatusCommand::pause);
    }

    /** Under {@code --watch}, {@code nextRound} waits between rounds, and returns false to stop. */
    StatusCommand(BooleanSupplier nextRound) {
        super("status", "Show each table's rows and last refresh on the target.");
        this.nextRound = nextRound;
    }

    @Override
    public void declare(CommandSpec spec) {
        target.declare(spec);
        spec.addOption(checks).addOption(watch).addOption(format);
    }

    @Override
    public int run(Terminal terminal) {
        boolean json = Arguments.chosen(format).equals("json");
        TranslatedFolder folder = target.folder();
        List<Table> selected = folder.tables(target.selectors());
        TargetConnection way = target.target(terminal.environment());
        try (Database database = way.read(folder)) {
            List<Deployed> retired = retired(folder, database, terminal);
            while (true) {
                Instant now = Instant.now();
                List<TableStatus> tables = selected.stream()
                        .map(table -> TableStatus.of(table, database, now))
                        .toList();
                List<CheckStatus> checked =
                        Arguments.isSet(checks) ? CheckStatus.of(folder, target.selectors(), database) : null;
                // An open DuckDB file keeps writers out. The next query connects again.
                database.close();
                if (Arguments.isSet(watch)) {
                    terminal.say("At " + now.truncatedTo(ChronoUnit.SECONDS) + ":\n");
                }
                terminal.print(
                        json
                                ? StatusReport.json(tables, retired, checked)
                                : StatusReport.text(tables, retired) + StatusReport.checks(checked));
                if (!Arguments.isSet(watch) || !nextRound.getAsBoolean()) {
                    boolean broken = checked != null && checked.stream().anyMatch(CheckStatus::needsAttention);
                    return broken || tables.stream().anyMatch(TableStatus::needsAttention) ? NEEDS_ATTENTION : DONE;
                }
            }
        }
    }

    /** The tables' state does not depend on {@code deploy.sql}, so a script that deploy refuses stops only this part. */
    private static List<Deployed> retired(TranslatedFolder folder, Database database, Terminal terminal) {
        try {
            return new ScriptObjects(folder).retired(database);
        } catch (UnusableException e) {
            terminal.say("warning: objects that the project no longer has cannot be listed. " + e.getMessage() + "\n");
            return List.of();
        }
    }

    private static boolean pause() {
        try {
            Thread.sleep(Duration.ofSeconds(WATCH_SECONDS).toMillis());
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
