package io.dtmigrate.translate;

import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.checks.CheckQueries;
import io.dtmigrate.checks.FormCheck;
import io.dtmigrate.checks.NoCheckException;
import io.dtmigrate.checks.RowTest;
import io.dtmigrate.checks.SnowflakeText;
import io.dtmigrate.diag.AssumptionCode;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.print.TooLargeException;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PlainForm;
import io.dtmigrate.rewrite.PlainForms;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each assumption of a definition its check, which is written in Snowflake's SQL and translated exactly. */
final class AssumptionChecks {
    private final StatementContext context;
    private final AllowedForms allowed;

    private AssumptionChecks(StatementContext context) {
        this.context = context;
        allowed = context.allowedForms;
    }

    /** Takes the author's query, and the reshaped one that was just lowered. */
    static PlainFormUse of(StatementContext context, Query written, Query lowered) {
        return context.allowedForms.object == null || context.reporter.hasErrors()
                ? PlainFormUse.NONE
                : new AssumptionChecks(context).of(written, lowered);
    }

    private PlainFormUse of(Query written, Query lowered) {
        PlainForms forms = context.reporter.plainForms();
        if (forms.taken().isEmpty() && forms.missed().isEmpty()) {
            return PlainFormUse.NONE;
        } else if (context.settings().assume().surveys()) {
            List<PlainForm> all = Stream.concat(forms.taken().stream(), forms.missed().stream())
                    .toList();
            return new PlainFormUse(List.of(), Map.of(), survey(checks(all, written, lowered)));
        }
        if (allowed.isStale && !forms.missed().isEmpty()) {
            context.report(
                    AssumptionCode.PROFILE_STALE,
                    "this query has changed since its profile, which is not used for it",
                    "Run dtmigrate profile again.");
        }
        Map<Assumption, List<FormCheck>> byAssumption = new EnumMap<>(Assumption.class);
        for (FormCheck check : checks(forms.taken(), written, lowered)) {
            byAssumption
                    .computeIfAbsent(check.form().assumption(), key -> new ArrayList<>())
                    .add(check);
        }
        List<PlainFormUse.Use> uses = new ArrayList<>();
        byAssumption.forEach((assumption, checks) -> uses.add(use(assumption, checks)));
        return new PlainFormUse(uses, missed(forms), null);
    }

    /** An expression counts once, for the first assumption that offered it a form. */
    private static Map<Assumption, Integer> missed(PlainForms forms) {
        Set<Src> counted = new HashSet<>();
        Map<Assumption, Integer> counts = new EnumMap<>(Assumption.class);
        for (PlainForm form : forms.missed()) {
            if (counted.add(form.place())) {
                counts.merge(form.assumption(), 1, Integer::sum);
            }
        }
        return counts;
    }

    private List<FormCheck> checks(List<PlainForm> forms, Query written, Query lowered) {
        if (forms.isEmpty()) {
            return List.of();
        }
        Lowering author = context.cx.trial();
        author.analyse(written);
        List<FormCheck> checks = FormCheck.of(
                forms,
                context.tokens,
                new FormCheck.Analysed(written, author.analysis()),
                new FormCheck.Analysed(lowered, context.cx.analysis()));
        return context.linked.reads().stream()
                .filter(this::isGone)
                .findFirst()
                .map(read -> hindered(checks, "it reads " + read.name().text() + ", which does not last"))
                .orElse(checks);
    }

    private boolean isGone(Reference read) {
        ObjectVersion last =
                read.source() == null ? null : context.project.linked().last(read.source());
        return read.source() != null && (last == null || !last.id().equals(read.name()));
    }

    private static List<FormCheck> hindered(List<FormCheck> checks, String why) {
        return checks.stream()
                .map(check -> check.tests().isEmpty() ? check : check.hinderedBy(why))
                .toList();
    }

    private PlainFormUse.Survey survey(List<FormCheck> checks) {
        return new PlainFormUse.Survey(
                Objects.requireNonNull(allowed.object),
                allowed.digest(),
                checks.stream()
                        .map(check -> new PlainFormUse.Candidate(
                                check.form().assumption(),
                                allowed.id(check.form()),
                                check.form().breaks(),
                                context.tokens.locate(place(check)),
                                check.tests(),
                                check.obstacle()))
                        .toList());
    }

    private PlainFormUse.Use use(Assumption assumption, List<FormCheck> wanted) {
        List<FormCheck> checks = wanted;
        String sql;
        try {
            sql = translated(checks);
        } catch (NoCheckException whole) {
            checks = checks.stream().map(this::ifTranslatable).toList();
            try {
                sql = translated(checks);
            } catch (NoCheckException rest) {
                checks = hindered(checks, Objects.requireNonNull(rest.getMessage()));
                sql = "";
            }
        }
        List<String> gaps = checks.stream()
                .filter(check -> check.obstacle() != null)
                .map(this::reportGap)
                .distinct()
                .toList();
        boolean profiled = !allowed.stated.contains(assumption);
        warnIfContradicted(assumption, checks.get(0));
        long places = checks.stream().map(this::place).distinct().count();
        return new PlainFormUse.Use(assumption, (int) places, profiled, sql, gaps);
    }

    private FormCheck ifTranslatable(FormCheck check) {
        try {
            translated(List.of(check));
            return check;
        } catch (NoCheckException e) {
            return check.hinderedBy(e.getMessage());
        }
    }

    private String translated(List<FormCheck> checks) {
        List<RowTest> tests =
                checks.stream().flatMap(check -> check.tests().stream()).toList();
        if (tests.isEmpty()) {
            return "";
        }
        SnowflakeText check = SnowflakeText.parse(CheckQueries.breakingRows(tests));
        StatementContext part = context.over(check.tokens(), List.of());
        Query lowered = part.cx.lower(part.cx.prepare(check.query()));
        String sql;
        try {
            sql = part.print(lowered).text();
        } catch (TooLargeException e) {
            throw new NoCheckException("its query would be too long");
        }
        for (Finding finding : part.reporter.findings()) {
            if (finding.level() == Level.ERROR) {
                throw new NoCheckException("in its query, " + finding.message());
            }
        }
        if (!context.project.isValid(sql + ";")) {
            throw new NoCheckException("its query would not be valid " + context.targetTitle() + " SQL");
        }
        return sql;
    }

    private String reportGap(FormCheck check) {
        String key = check.form().assumption().key();
        context.reporter.report(
                AssumptionCode.UNCHECKED,
                place(check),
                "this assumes " + key + ", and no query can check that: " + check.obstacle(),
                "Compute the operand in a CTE first, or keep exact forms with --assume " + allowed.object + "=none.");
        return "line " + context.tokens.locate(place(check)).line() + ": " + check.obstacle();
    }

    private void warnIfContradicted(Assumption assumption, FormCheck first) {
        Profile.Result result = allowed.result(assumption);
        if (result != null && result.breaking() > 0) {
            context.reporter.report(
                    AssumptionCode.CONTRADICTED,
                    place(first),
                    "this table assumes " + assumption.key() + ", and the profile found "
                            + Texts.count(result.breaking(), "value") + " against it",
                    "Keep exact forms with --assume " + allowed.object + "=none, or mend the data and profile again.");
        }
    }

    private Src place(FormCheck check) {
        return check.form().place().exists() ? check.form().place() : context.opening();
    }
}
