package io.dtmigrate.compiler;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.input.KnownColumns;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Meter;
import io.dtmigrate.translate.Acceptances;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds columns by compiling the scripts that were given since the last question, so each is compiled only once. */
public final class CompiledColumns implements KnownColumns {
    private static final String PROBE = "DTMIGRATE_DESCRIBED";

    private final Settings settings;
    private final List<Script> pending = new ArrayList<>();
    private final Map<ObjectId, Columns> known = new HashMap<>();
    private final Map<String, Description> described = new HashMap<>();

    public CompiledColumns(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void replay(List<Script> scripts) {
        pending.addAll(scripts);
        if (!scripts.isEmpty()) {
            described.clear();
        }
    }

    @Override
    public Description describe(String name) {
        return described.computeIfAbsent(name, this::compile);
    }

    private Description compile(String name) {
        pending.add(Script.plain(SourceFile.of("", "CREATE VIEW " + PROBE + " AS SELECT * FROM " + name + ";")));
        TranslatedProject project = Meter.watch(
                meter -> {},
                () -> Compiler.translate(
                        pending, List.of(), settings, known, new Acceptances(settings.accepted()), new ArrayList<>()));
        pending.clear();
        Columns found = Columns.UNKNOWN;
        for (var relation : project.context().linked().relations().entrySet()) {
            Columns columns = project.object(relation.getValue()).shape().columns();
            if (relation.getKey().object().equals(PROBE)) {
                found = columns;
                pending.add(session(relation.getKey()));
            } else {
                known.put(relation.getKey(), columns);
            }
        }
        boolean named = found.fields().stream().noneMatch(field -> field.key().isEmpty());
        return new Description(
                found.fields().stream().map(CompiledColumns::described).toList(),
                named && !found.open(),
                found.undeclared());
    }

    /** A script that starts the next compilation in the database and schema in which this one ended. */
    private static Script session(ObjectId probe) {
        return new Script(
                SourceFile.of("", "SELECT 1;"),
                false,
                probe.database().isEmpty() ? null : SqlText.quotedName(probe.database()),
                probe.schema().isEmpty() ? null : SqlText.quotedName(probe.schema()),
                null);
    }

    private static Described described(Field field) {
        Type type = field.type();
        return switch (type.kind()) {
            case UNKNOWN, NULL, INTERVAL -> new Described(field.key(), "", 0, 0, "");
            case INTEGER -> new Described(field.key(), "NUMBER", Type.MAX_PRECISION, 0, "");
            case NUMBER -> new Described(field.key(), "NUMBER", type.precision(), type.scale(), "");
            case TEXT ->
                new Described(
                        field.key(),
                        "VARCHAR",
                        type.precision() == 0 ? LONGEST_TEXT : type.precision(),
                        0,
                        type.collation());
            default -> new Described(field.key(), type.describe(), 0, 0, "");
        };
    }
}
