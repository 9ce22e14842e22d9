package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.el.JinjavaProcessors;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.InterpretException;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.fn.ELFunctionDefinition;
import com.hubspot.jinjava.loader.ResourceNotFoundException;
import com.hubspot.jinjava.tree.Node;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.source.SourceFile;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;
import jinjava.javax.el.CompositeELResolver;

/**
 * Renders templates as Python's Jinja does, which dbt, DCM and schemachange use, in a sandbox with limits on work. It
 * is built on Jinjava, which by itself takes {@code 'false'} for false, {@code '1'} for 1 and {@code none} for
 * undefined, and lets templates call Java. Not thread-safe. What cannot be rendered is a {@link TemplateFault}.
 */
public final class Jinja {
    private final Jinjava engine;
    private final Context globals;
    private final Map<String, AstNode> expressions = new HashMap<>();
    /** A hook or a setting is rendered for many models. */
    private final Map<String, Template> texts = new HashMap<>();
    /** dbt renders each model twice. */
    private final Map<SourceFile, Template> files = new HashMap<>();

    public Jinja() {
        engine = new Jinjava(JinjavaConfig.newBuilder()
                .withLocale(Locale.ROOT)
                .withTimeZone(ZoneOffset.UTC)
                // With no resolver, nothing in Jinjava can reach a Java property or method for a template.
                .withElResolver(new CompositeELResolver())
                .withProcessors(JinjavaProcessors.newBuilder()
                        .withNodePreProcessor((node, renderer) -> ((Renderer) renderer).visit(node))
                        .build())
                .build());
        engine.setResourceLocator((name, charset, interpreter) -> {
            throw new ResourceNotFoundException(name);
        });
        Tags.register(engine);
        // Jinjava copies its functions for each call of a macro, and our expressions use none of them.
        globals = new Context(engine.getGlobalContext()) {
            @Override
            public Collection<ELFunctionDefinition> getAllFunctions() {
                return List.of();
            }
        };
    }

    public static boolean isTemplate(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#");
    }

    /** Renders a file of SQL. Unknown values become placeholders, and Jinja's comments become SQL's. */
    public MappedText renderSql(SourceFile file, Environment environment) {
        Template template = parse(file);
        Run run = new Run(this, file, environment);
        return Origins.resolve(guarded(run, () -> run.renderer(template, true).renderAll()));
    }

    /** Renders a file as Jinja itself would, and records where each stretch of the result comes from. */
    public String trace(SourceFile file, Environment environment, TemplateTrace trace) {
        Template template = parse(file);
        Run run = new Run(this, file, environment);
        run.traceInto(trace);
        return guarded(run, () -> run.capture(run.renderer(template, false)::renderAll));
    }

    /** Renders a setting. Unknown values stay marked as unknown. */
    public String renderText(String text, Environment environment) {
        Run run = new Run(this, SourceFile.of("", text), environment);
        return guarded(run, () -> run.renderNested(text));
    }

    public Object call(Callable function, List<Object> arguments, Environment environment) {
        Run run = new Run(this, SourceFile.of("", ""), environment);
        return guarded(run, () -> function.apply(new CallArguments(run, arguments, Map.of())));
    }

    /** The macros of a file. Each is parsed when it is first called, so that a fault in one costs no other. */
    public Map<String, Callable> macros(SourceFile file, Consumer<Finding> findings) {
        try {
            return macros(file);
        } catch (TemplateFault fault) {
            findings.accept(TemplateCode.MACROS_UNREADABLE.at(
                    file.locate(fault.offset(), fault.offset() + 2),
                    fault.reason() + ", so the macros of this file are missing",
                    "Correct the file."));
            return Map.of();
        }
    }

    private static Map<String, Callable> macros(SourceFile file) {
        List<TemplatePiece> pieces = TemplatePiece.scan(file.text());
        Map<String, Callable> macros = new LinkedHashMap<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < pieces.size(); i++) {
            String tag = pieces.get(i).name();
            if (tag.equals("macro") && depth++ == 0) {
                start = i;
            } else if (tag.equals("endmacro") && depth > 0 && --depth == 0) {
                String name = pieces.get(start).content().replaceFirst("(?s)macro\\s*(\\w*).*", "$1");
                macros.put(name, Macro.parsedOnUse(file, pieces.subList(start, i + 1)));
            }
        }
        if (depth > 0) {
            throw new TemplateFault("this macro is never closed")
                    .at(pieces.get(start).offset());
        }
        return macros;
    }

    Context globals() {
        return globals;
    }

    Jinjava engine() {
        return engine;
    }

    Template parse(SourceFile file) {
        return files.computeIfAbsent(file, key -> parse(file, TemplatePiece.scan(file.text())));
    }

    Template parse(String text) {
        return texts.computeIfAbsent(text, key -> parse(SourceFile.of("", text)));
    }

    Template parse(SourceFile file, List<TemplatePiece> pieces) {
        JinjavaInterpreter parser = new JinjavaInterpreter(engine, engine.getGlobalContext(), engine.getGlobalConfig());
        try {
            return new Template(file, pieces, tags -> {
                Node root = parser.parse(tags);
                if (!parser.getErrorsCopy().isEmpty()) {
                    throw new TemplateFault("one of its tags is not valid");
                }
                return root;
            });
        } catch (StackOverflowError e) {
            throw new TemplateFault("it is nested too deeply");
        }
    }

    AstNode expression(String text) {
        return expressions.computeIfAbsent(text, ExpressionParser::parse);
    }

    /** What one of our tags threw. Jinjava wraps it on the way out. */
    static RuntimeException unwrap(RuntimeException thrown) {
        return thrown instanceof InterpretException && thrown.getCause() instanceof RuntimeException cause
                ? cause
                : thrown;
    }

    private static <T> T guarded(Run run, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            // Jinjava's own tags and filters answer an argument of the wrong kind with any exception.
            throw run.place(
                    unwrap(e) instanceof TemplateFault fault
                            ? fault
                            : new TemplateFault("this tag is not valid, or not for the values that it gets"));
        } catch (StackOverflowError e) {
            throw run.place(new TemplateFault("it is nested too deeply"));
        }
    }
}
