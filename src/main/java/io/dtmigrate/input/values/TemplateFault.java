package io.dtmigrate.input.values;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a template cannot be rendered. The message is for the user. */
public final class TemplateFault extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final String ANY_FAULT = "Correct the template, or give the SQL that it renders to in its place.";

    private final String hint;
    private final int offset;
    private final transient @Nullable Location macro;

    public TemplateFault(String message) {
        this(message, ANY_FAULT);
    }

    public TemplateFault(String message, String hint) {
        this(message, hint, 0, null);
    }

    private TemplateFault(String message, String hint, int offset, @Nullable Location macro) {
        super(message, null, false, false);
        this.hint = hint;
        this.offset = offset;
        this.macro = macro;
    }

    /** The same fault at an offset in the template. */
    public TemplateFault at(int place) {
        return new TemplateFault(reason(), hint, place, macro);
    }

    /** The same fault without its offset, and with a note of where it arose, such as "in its post_hook". */
    public TemplateFault from(String whereabouts) {
        return new TemplateFault(reason() + " (" + whereabouts + ")", hint, 0, macro);
    }

    /** The same fault, which arose at this place in a macro of another file. */
    public TemplateFault inMacro(Location place) {
        return new TemplateFault(reason() + noteOf(place), hint, 0, place);
    }

    /** What a message says of the macro in which a fault arose. */
    public static String noteOf(Location macro) {
        return " (in " + macro.file().path() + ":" + macro.line() + ")";
    }

    public Optional<Location> macro() {
        return Optional.ofNullable(macro);
    }

    /** The same fault with this hint, unless it has one of its own. */
    public TemplateFault orHint(String general) {
        return new TemplateFault(reason(), hint.equals(ANY_FAULT) ? general : hint, offset, macro);
    }

    public String reason() {
        return Unknown.spelled(String.valueOf(getMessage()));
    }

    public String hint() {
        return hint;
    }

    public int offset() {
        return offset;
    }

    public Finding in(SourceFile template) {
        return TemplateCode.UNRENDERED.at(
                template.locate(offset(), offset() + 2), "this cannot be rendered: " + reason(), hint);
    }
}
