package io.dtmigrate.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTimesTest {
    /** The third of the month is a Wednesday. */
    @ParameterizedTest
    @CsvSource({
        "0 9 * * MON, false",
        "0 9 1 * *, false",
        "0 9 1 * WED, true",
        "0 9 3 * MON, true",
        "0 9 1-31 * MON, true",
        "0 9 1 * SUN-SAT, true"
    })
    void eitherTheDayOrTheWeekdayWillDo(String cron, boolean runs) {
        assertThat("00 09 06 03 3".matches(CronTimes.parse(cron).datePattern())).isEqualTo(runs);
    }
}
