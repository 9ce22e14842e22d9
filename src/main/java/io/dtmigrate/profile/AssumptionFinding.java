package io.dtmigrate.profile;

import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Profile;
import java.util.List;

/**
 * What the data says of one assumption of one table. Only the result is stored, since an engine's error can quote a value.
 *
 * @param broken the place of each expression that some row breaks
 * @param doubts the place of each that was not tested, and why
 * @param failed whether one of its queries failed
 */
public record AssumptionFinding(
        String table,
        Assumption assumption,
        Profile.Result result,
        List<String> broken,
        List<String> doubts,
        boolean failed) {}
