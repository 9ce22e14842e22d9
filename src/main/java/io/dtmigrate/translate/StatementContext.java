package io.dtmigrate.translate;

import io.dtmigrate.analysis.Field;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.link.Session;
import io.dtmigrate.parse.Head;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.Printed;
import io.dtmigrate.print.Printer;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.rewrite.rules.StandardRules;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.Ddl;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Definition.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the code that translates one statement can ask, and where it puts its results. One thread uses it, and {@link
 * Draft} turns it into a record. The statement is omitted if nothing is emitted, and manual after any error.
 */
public final class StatementContext {
    public final Linked linked;
    public final Named named;
    public final Upstream upstream;
    public final ProjectContext project;
    public final Tokens tokens;
    public final Statement statement;
    public final Reporter reporter;
    public final Lowering cx;

    final UnsetPlaceholders placeholders;
    final AllowedForms allowedForms;
    final List<Node> emitted = new ArrayList<>();

    /** The policies that have been translated or reported. */
    final List<Clause> settledPolicies = new ArrayList<>(0);

    final List<String> awaited = new ArrayList<>(0);

    /** The definitions after an ALTER. Later statements see these columns, even if this ALTER has no translation. */
    private final Map<ObjectVersion, @Nullable Definition> altered = new HashMap<>();

    private final SecretVariables secrets;

    PlainFormUse plainForms = PlainFormUse.NONE;

    private List<Node> deployed = List.of();
    private ObjectShape shape = ObjectShape.UNKNOWN;
    private @Nullable Definition definition;
    private String template = "";
    private @Nullable TaskJob job;
    private List<String> texts = List.of();

    public StatementContext(Linked linked, Scanned.Tree tree, Upstream upstream, ProjectContext project) {
        this(
                linked,
                tree,
                upstream,
                project,
                new UnsetPlaceholders(linked, tree.tokens(), project.naming()),
                new LinkedScope(
                        linked,
                        upstream,
                        project,
                        linked.isDynamicTable(),
                        linked.isDynamicTable() && project.target().has(Capability.INLINED_VIEWS)
                                ? new ViewTables(linked, tree, upstream, project)
                                : null,
                        List.of()),
                new AllowedForms(linked, tree, project));
    }

    private StatementContext(
            Linked linked,
            Scanned.Tree tree,
            Upstream upstream,
            ProjectContext project,
            UnsetPlaceholders placeholders,
            LinkedScope scope,
            AllowedForms assumed) {
        this.linked = linked;
        this.upstream = upstream;
        this.project = project;
        this.placeholders = placeholders;
        secrets = scope.secrets;
        named = linked.named();
        tokens = tree.tokens();
        statement = tree.statement();
        allowedForms = assumed;
        reporter = new Reporter(tokens, assumed);
        cx = new Lowering(StandardRules.RULES, project.target().queries(), scope, project.settings(), reporter);
    }

    /** A second translation of this statement, with findings of its own, to be written out in dynamic tables. */
    StatementContext inliningViews() {
        return part(tokens, true, List.of(), allowedForms);
    }

    /** A context for a part of this statement, such as a function's body. Its findings are its own until absorbed. */
    public StatementContext over(Tokens part, List<Field> parameters) {
        return part(part, false, parameters, allowedForms.none());
    }

    /** The same for a body that is written out in dynamic tables. */
    public StatementContext inliningBody(Tokens body, List<Field> parameters) {
        return part(body, true, parameters, allowedForms.none());
    }

    private StatementContext part(Tokens part, boolean inDynamicTable, List<Field> parameters, AllowedForms assumed) {
        return new StatementContext(
                linked,
                new Scanned.Tree(part, statement),
                upstream,
                project,
                placeholders,
                new LinkedScope(linked, upstream, project, inDynamicTable, null, parameters),
                assumed);
    }

    public void absorb(StatementContext part, Src at) {
        part.reporter.findings().forEach(reporter::add);
        if (part.cx.dependencies().zoneUse() != null) {
            cx.dependencies().useZone(at);
        }
    }

    public Head head() {
        return named.head();
    }

    public Session session() {
        return named.session();
    }

    /** The object of a statement that has one. */
    public ObjectId name() {
        return Objects.requireNonNull(named.name());
    }

    public Naming naming() {
        return project.naming();
    }

    public Settings settings() {
        return project.settings();
    }

    public Ddl ddl() {
        return project.target().ddl();
    }

    public String targetTitle() {
        return project.target().title();
    }

    /** The target's name for the statement's object. */
    public ObjectName targetName() {
        return naming().inPlaceOf(Objects.requireNonNull(head().name()), name());
    }

    /** What a CREATE does when its object exists. CREATE OR ALTER and DEFINE replace it. */
    public Mode mode() {
        if (head().has(HeadModifier.IF_NOT_EXISTS)) {
            return Mode.KEEP;
        }
        return declaresState() || head().has(HeadModifier.OR_REPLACE) ? Mode.REPLACE : Mode.FAIL;
    }

    /** The same for an object with rows, an offset or grants, which CREATE OR ALTER and DEFINE must not lose. */
    public Mode modeKeepingState() {
        return declaresState() ? Mode.KEEP : mode();
    }

    boolean declaresState() {
        return head().has(HeadModifier.OR_ALTER) || head().has(HeadModifier.DEFINE);
    }

    /** The comment that a command sets. */
    public @Nullable String comment() {
        Clause comment = Clause.find(named.clauses(), "COMMENT");
        return comment == null ? null : session().text(comment);
    }

    /** Adds statements for {@code sql/}. The first takes the source's comments. */
    public void emit(List<Node> statements) {
        emitted.addAll(statements);
    }

    /** Gives a CREATE's statements for {@code deploy.sql}, which must be safe to run twice. */
    public void deploy(List<Node> statements) {
        deployed = statements;
    }

    /** Gives the definition of a later version. Null says that the change could not be worked into it. */
    void alter(ObjectVersion version, @Nullable Definition changed) {
        altered.put(version, changed);
    }

    /** Says what later statements see of the object that a CREATE makes. */
    public void showToReaders(ObjectShape seen, @Nullable Definition ofRelation) {
        shape = seen;
        definition = ofRelation;
    }

    /** Adds statements for {@code sql/}, which after an error become a template for a person. */
    public void offer(List<Node> statements) {
        if (reporter.hasErrors()) {
            offerTemplate(text(statements));
        } else {
            emit(statements);
        }
    }

    public void offerTemplate(String sql) {
        template = sql;
    }

    /** Gives the job that a task becomes. Such a statement is translated, though it has no SQL for {@code sql/}. */
    public void schedule(TaskJob body) {
        job = body;
    }

    public @Nullable TaskJob job() {
        return job;
    }

    /** Says what must be settled before the job can run. */
    public void waitFor(List<String> causes) {
        awaited.addAll(causes);
    }

    /** What was emitted, one text a statement, once there is a {@link Draft}. */
    public List<String> statements() {
        return texts;
    }

    /** Offers statements that are safe to run twice, and gives them for deploy.sql too. */
    public void offerAndDeploy(List<Node> statements) {
        offer(statements);
        deploy(statements);
    }

    /** Reports at the statement's opening words. */
    public void report(Code code, String message, String hint) {
        reporter.report(code, opening(), message, hint);
    }

    public Src opening() {
        return new Src(0, Math.max(0, head().rest() - 1));
    }

    public void omit(String why) {
        report(StatementCode.NOT_NEEDED, why, "");
    }

    public void manual(String why, String hint) {
        report(StatementCode.NO_EQUIVALENT, why, hint);
    }

    /** Makes it manual, as something that has no translation. */
    public void refuse(String what) {
        manual(what + " has no translation for " + targetTitle(), Lowering.BY_HAND);
    }

    public void warnIfTemporary() {
        if (head().has(HeadModifier.TEMPORARY)) {
            report(
                    StatementCode.EFFECT_DIFFERS,
                    "this becomes an ordinary object"
                            + (!name().object().endsWith("_TEMPORARY") ? "" : " named " + naming().text(name()))
                            + ", which stays, and which others can read",
                    "Drop it when the script is done.");
        }
    }

    /** A lowered node as text. After an error nothing is printed, since a part of the node may not be lowered. */
    public Printed print(Node node) {
        return reporter.hasErrors()
                ? new Printed(node.src(), "NULL")
                : Printer.print(
                        secrets.marked(node), tokens, project.target().dialect(), placeholders.watching(cx::observe));
    }

    /** Statements that hold nothing but target syntax, each with its semicolon. */
    String text(List<Node> statements) {
        return statements.stream()
                .map(node -> Printer.print(node, tokens, project.target().dialect(), seen -> {})
                                .text() + ";")
                .collect(Collectors.joining("\n"));
    }

    /** What was emitted, as text with the source's comments. */
    String sql() {
        texts = new ArrayList<>();
        for (Node node : emitted) {
            boolean takesComments = texts.isEmpty() && !node.src().equals(statement.src());
            texts.add(print(takesComments ? Form.replacing(statement, node) : node)
                            .text() + ";");
        }
        return String.join("\n", texts);
    }

    /** The end of {@link #sql} that follows a definition's own statement. */
    String followUp() {
        if (texts.size() < 2 || !named.creates()) {
            return "";
        }
        int own = Math.max(0, Loops.map(emitted, Node::src).indexOf(statement.src()));
        return own == texts.size() - 1 ? "" : "\n" + String.join("\n", texts.subList(own + 1, texts.size()));
    }

    /** Whether hand-written SQL stands in for the object that this statement changes. */
    boolean altersOverride() {
        TranslatedObject before = upstream.find(linked.previous());
        return before != null && before.overridden() && before.definition() != null;
    }

    String template() {
        return template;
    }

    /**
     * The result for one version, given the text of what was emitted. A CREATE has given its statements for deploy.sql.
     * For an ALTER they are spelled here from the changed definition, and only for the object's last version.
     */
    TranslatedObject translatedObject(ObjectVersion version, String sql) {
        if (version.previous() == null) {
            // If deploy.sql has the very statements of sql/, it takes their text, which has the author's comments.
            return TranslatedObject.of(
                            version,
                            shape,
                            definition,
                            reporter.hasErrors() ? "" : deployed == emitted ? sql : text(deployed))
                    .withJob(job != null);
        }
        TranslatedObject before = upstream.unchanged(version);
        Definition after = altered.getOrDefault(version, before.definition());
        if (before.overridden()) {
            // Hand-written SQL holds every change, but Overrides must know which masks the table is left with.
            Definition written = before.definition();
            return after == null || written == null
                    ? before
                    : before.withDeployment(written.withProtection(after.protection()), before.deploySql());
        } else if (after == null) {
            return altered.containsKey(version) ? before.missingItsChange() : before;
        }
        after = after.detached();
        return before.withDefinition(
                after, project.linked().last(version) == version ? text(Definitions.deployment(this, after)) : "");
    }

    /** Whether a dynamic table reads this statement's object, now or as it is last altered, also through views. */
    boolean feedsDynamicTable() {
        Set<ObjectVersion> feeding = project.linked().feedingDynamicTables();
        ObjectVersion version = linked.version();
        ObjectVersion last = version == null ? null : project.linked().last(version);
        return version != null && (feeding.contains(version) || (last != null && feeding.contains(last)));
    }
}
