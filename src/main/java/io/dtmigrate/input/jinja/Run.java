package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.interpret.Context;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.source.SourceFile;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of rendering one file and the macros that it calls: the current place, and the work done so far. */
final class Run {
    /** Work is counted and not timed, so the same template always gets the same answer. */
    private static final long MAX_WORK = 100_000_000;

    private static final int WORK_OF_A_STEP = 100;
    private static final int WORK_OF_AN_ITEM = 8;
    private static final int MAX_DEPTH = 50;

    private final Jinja jinja;
    private final SourceFile file;
    private final Environment environment;
    private long work;
    private int depth;
    private int offset;
    private SourceFile lastFile;
    private int lastOffset;
    private @Nullable TemplateTrace trace;

    Run(Jinja jinja, SourceFile file, Environment environment) {
        this.jinja = jinja;
        this.file = file;
        this.environment = environment;
        this.lastFile = file;
    }

    Jinja jinja() {
        return jinja;
    }

    Environment environment() {
        return environment;
    }

    int offset() {
        return offset;
    }

    @Nullable
    TemplateTrace trace() {
        return trace;
    }

    void traceInto(TemplateTrace recorder) {
        trace = recorder;
    }

    /** Runs something whose output becomes a value. */
    <T> T capture(Supplier<T> work) {
        return trace == null ? work.get() : trace.capture(work);
    }

    /** Notes that a tag is about to run. */
    void visit(SourceFile in, int at) {
        lastFile = in;
        lastOffset = at;
        offset = in.equals(file) ? at : offset;
        step();
        if (trace != null) {
            trace.reach(in, at);
        }
    }

    void step() {
        spend(WORK_OF_A_STEP);
    }

    /** Counts a value that was just made or is about to be searched, and returns it. */
    <T> T count(T value) {
        long size = value instanceof CharSequence text ? text.length() : 0;
        long items =
                value instanceof Collection<?> list ? list.size() : value instanceof Map<?, ?> map ? map.size() : 0;
        Values.checkSize(size + items);
        spend(1 + size + items * WORK_OF_AN_ITEM);
        return value;
    }

    /** Runs a macro or another file. */
    <T> T descend(Supplier<T> inner) {
        if (depth == MAX_DEPTH) {
            throw new TemplateFault("macros call each other more than " + MAX_DEPTH + " deep");
        }
        SourceFile callerFile = lastFile;
        int callerOffset = lastOffset;
        int outerOffset = offset;
        depth++;
        T result = capture(inner);
        depth--;
        visit(callerFile, callerOffset);
        offset = outerOffset;
        return result;
    }

    Renderer renderer(Template template, boolean marksOrigins) {
        return new Renderer(this, template, new Context(jinja.globals()), marksOrigins);
    }

    String renderNested(String text) {
        if (!Jinja.isTemplate(text)) {
            return text;
        }
        return descend(() -> renderer(jinja.parse(count(text)), false).renderAll());
    }

    /** The fault with its place in the file, and in the macro where it arose. */
    TemplateFault place(TemplateFault fault) {
        if (lastFile.equals(file) || lastFile.path().isEmpty()) {
            return fault.at(offset);
        }
        return fault.inMacro(lastFile.locate(lastOffset, lastOffset + 2)).at(offset);
    }

    private void spend(long amount) {
        work += amount;
        if (work > MAX_WORK) {
            throw new TemplateFault("it takes more than the limit of " + MAX_WORK / WORK_OF_A_STEP + " steps");
        }
    }
}
