package io.dtmigrate.validate;

import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.validate.grammar.SingdataParser;
import io.dtmigrate.validate.grammar.SingdataParser.DataTypeContext;
import io.dtmigrate.validate.grammar.SingdataParser.IntegerContext;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Checks the name and the size of a type. */
final class TypeChecks {
    private static final Set<String> NAMES = Set.of(("TINYINT BYTE SMALLINT SHORT INT INTEGER BIGINT LONG FLOAT REAL "
                    + "DOUBLE DECIMAL NUMERIC STRING TEXT VARCHAR CHAR BOOLEAN BINARY DATE TIMESTAMP TIMESTAMP_LTZ "
                    + "TIMESTAMP_NTZ JSON BITMAP")
            .split(" ", -1));
    private static final int MAX_DIGITS = 38;
    private static final Map<String, Integer> MAX_SIZE =
            Map.of("DECIMAL", MAX_DIGITS, "NUMERIC", MAX_DIGITS, "VARCHAR", 1_048_576, "CHAR", 255);

    private TypeChecks() {}

    static void check(DataTypeContext type, Faults faults) {
        if (type.name == null || type.start.getType() == SingdataParser.PLACEHOLDER) {
            return;
        }
        String name = type.start.getText().toUpperCase(Locale.ROOT);
        int maxSize = MAX_SIZE.getOrDefault(name, 0);
        if (!NAMES.contains(name)) {
            String hint = Replacements.advise("type", name, NAMES).orElse("Use a type from Singdata's manual.");
            faults.add(ValidationCode.UNKNOWN_TYPE, type.start, RejectionMessages.NOT_SHOWN + "a type " + name, hint);
        } else if (type.size != null && maxSize == 0) {
            faults.add(ValidationCode.UNKNOWN_TYPE, type.size.start, name + " takes no size", "Write " + name + ".");
        } else if (type.size != null && !fits(type, maxSize)) {
            String hint = maxSize == MAX_DIGITS
                    ? "Write a precision from 1 to 38, and a scale that is no greater."
                    : "Write one length from 1 to " + maxSize + ", or STRING.";
            faults.add(ValidationCode.UNKNOWN_TYPE, type.size.start, name + " cannot have this size", hint);
        }
    }

    private static boolean fits(DataTypeContext type, int maxSize) {
        double size = valueOr(type.size, maxSize);
        return size >= 1
                && size <= maxSize
                && (type.scale == null || (maxSize == MAX_DIGITS && valueOr(type.scale, 0) <= size));
    }

    /** A double, since the text may have any number of digits. */
    private static double valueOr(IntegerContext number, int forPlaceholder) {
        return number.start.getType() == SingdataParser.PLACEHOLDER
                ? forPlaceholder
                : Double.parseDouble(number.start.getText());
    }
}
