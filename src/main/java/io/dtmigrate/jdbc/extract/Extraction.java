package io.dtmigrate.jdbc.extract;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads dynamic tables out of an account, with all that they read, across schemas and databases. */
public final class Extraction {
    /**
     * What was found.
     *
     * @param files by path
     * @param gaps a sentence for each object that is left out, or whose sources may be
     */
    public record Result(
            SortedMap<String, String> files, int dynamicTables, List<String> gaps, Optional<String> timezone) {}

    /** A round trip costs far more than one more definition in it. */
    private static final int BATCH = 50;

    /** Snowflake's own, which have no definitions to take, and which {@code translate} knows by name. */
    private static final Set<String> SHARED_DATABASES = Set.of("SNOWFLAKE", "SNOWFLAKE_SAMPLE_DATA");

    private final Account account;
    private final Deque<Wanted> pending = new ArrayDeque<>();
    private final Set<DottedName> seenRelations = new HashSet<>();
    private final Set<DottedName> seenCalls = new HashSet<>();
    private final SortedMap<String, String> files = new TreeMap<>();
    private final List<String> gaps = new ArrayList<>();
    private int dynamicTables;

    private Extraction(Database snowflake) {
        account = new Account(snowflake);
    }

    /** The account's zone, unless the role cannot see it. */
    public static Optional<String> timezone(Database snowflake) {
        return new Account(snowflake).timezone();
    }

    /** Takes databases and schemas. */
    public static Result of(List<DottedName> scopes, Database snowflake) {
        Extraction extraction = new Extraction(snowflake);
        scopes.forEach(extraction::wantAllIn);
        while (!extraction.pending.isEmpty()) {
            List<Wanted> batch = new ArrayList<>();
            while (batch.size() < BATCH && !extraction.pending.isEmpty()) {
                batch.add(extraction.pending.removeFirst());
            }
            extraction.fetch(batch);
        }
        return new Result(extraction.files, extraction.dynamicTables, extraction.gaps, extraction.account.timezone());
    }

    private void wantAllIn(DottedName scope) {
        try {
            if (scope.parts().size() == 2) {
                wantDynamicTables(scope);
                return;
            }
            for (DottedName schema : account.schemas(scope)) {
                try {
                    wantDynamicTables(schema);
                } catch (Refusal e) {
                    leftOut(schema, e.reason());
                }
            }
        } catch (Refusal e) {
            throw new UnusableException(scope + " cannot be read: " + e.reason(), e);
        }
    }

    private void wantDynamicTables(DottedName schema) throws Refusal {
        account.dynamicTables(schema).keySet().forEach(table -> wantRelation(schema.child(table), ""));
    }

    private void wantRelation(DottedName name, String reader) {
        if (seenRelations.add(name) && !SHARED_DATABASES.contains(name.parts().get(0))) {
            try {
                Wanted.relation(name, account)
                        .ifPresentOrElse(pending::add, () -> leftOut(name, "the role cannot see it." + reader));
            } catch (Refusal e) {
                leftOut(name, e.reason() + reader);
            }
        }
    }

    private void fetch(List<Wanted> batch) {
        try {
            List<String> definitions = account.definitions(
                    batch.stream().flatMap(wanted -> wanted.requests().stream()).toList());
            int from = 0;
            for (Wanted wanted : batch) {
                int to = from + wanted.requests().size();
                keep(wanted, wanted.file(definitions.subList(from, to)));
                from = to;
            }
        } catch (Refusal e) {
            if (batch.size() == 1) {
                leftOut(batch.get(0).name(), e.reason());
            } else {
                fetch(batch.subList(0, batch.size() / 2));
                fetch(batch.subList(batch.size() / 2, batch.size()));
            }
        }
    }

    private void keep(Wanted wanted, String text) {
        files.put(FileNames.of(wanted.name(), wanted.kind()), text);
        dynamicTables += wanted.isDynamic() ? 1 : 0;
        References references = References.of(wanted.name(), text);
        references.relations().forEach(read -> wantRelation(read, " " + wanted.name() + " reads it."));
        for (DottedName call : references.calls()) {
            if (seenCalls.add(call) && !SHARED_DATABASES.contains(call.parts().get(0))) {
                List<Account.Request> overloads = account.overloads(call);
                if (!overloads.isEmpty()) {
                    pending.add(Wanted.function(call, overloads));
                }
            }
        }
        if (!references.complete()) {
            gaps.add(wanted.name() + " is extracted, but what it reads may not be: translate cannot read it.");
        }
    }

    private void leftOut(DottedName name, String reason) {
        gaps.add(name + " is left out: " + reason.replaceAll("\\s*\\R\\s*", " "));
    }
}
