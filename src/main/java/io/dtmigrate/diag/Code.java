package io.dtmigrate.diag;

import io.dtmigrate.source.Location;

/** A kind of diagnostic. Each area of the compiler lists its own in an enum, and {@link Catalogue} has them all. */
public sealed interface Code
        permits NeighbourCode,
                AssumptionCode,
                StatementCode,
                MoveCode,
                NameCode,
                QueryCode,
                SyntaxCode,
                InputCode,
                TemplateCode,
                ScheduleCode,
                SparkCode,
                DbtCode,
                ValidationCode {
    /**
     * What the catalogue says of a code.
     *
     * @param id permanent, and never reused
     * @param explanation Markdown, for {@code explain}, the docs and SARIF
     */
    record Entry(String id, Level level, String title, String explanation) {}

    Entry entry();

    /** A finding of this kind. The message says what is wrong here, and the hint what to do about it. */
    default Finding at(Location location, String message, String hint) {
        return new Finding(this, location, message, hint);
    }
}
