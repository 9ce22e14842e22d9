package io.dtmigrate.engine.cases;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.Status;
import io.dtmigrate.checks.CheckCases;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.Engines;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The value cases hold the odd values that exact forms exist for. Under assumptions, each is right or is found. */
@Tag("engine")
class AssumedValuesTest {
    private static final String FACTS = "iso-dates,json-types,plain-numbers,ascii-case";

    @ParameterizedTest
    @MethodSource("io.dtmigrate.engine.cases.ValueCases#selectedTargets")
    void aValueThatAPlainFormGetsWrongBreaksACheck(String target) {
        Engine engine = Engines.forTarget(target);
        List<String> missed = new ArrayList<>();
        int found = 0;
        for (ValueCase each : ValueCases.all()) {
            if (each.differs().contains(target) || each.options().containsKey("assume")) {
                continue;
            }
            Projects view = translate("CREATE VIEW w AS ", each, target);
            List<Assumed> assumed = view.result().assumed();
            if (assumed.isEmpty() || !view.diagnostics("DT450").isEmpty()) {
                continue;
            }
            String plain = translate("", each, target).last().output();
            String wrong =
                    each.check(target, Status.EXACT, plain, engine).failure().orElse(null);
            if (wrong != null && assumed.stream().anyMatch(one -> findsRows(view, one, engine))) {
                found++;
            } else if (wrong != null) {
                missed.add(wrong);
            }
        }
        assertThat(String.join("\n", missed)).isEmpty();
        assertThat(found).isPositive();
    }

    private static boolean findsRows(Projects view, Assumed assumed, Engine engine) {
        return !engine.query(CheckCases.check(view, "W assumes " + assumed.assumption()))
                .single()
                .equals(0L);
    }

    private static Projects translate(String opening, ValueCase each, String target) {
        Stream<String> own =
                each.options().entrySet().stream().flatMap(option -> Stream.of(option.getKey(), option.getValue()));
        return Projects.translate(
                opening + each.sql(),
                Stream.concat(own, Stream.of("target", target, "assume", FACTS)).toArray(String[]::new));
    }
}
