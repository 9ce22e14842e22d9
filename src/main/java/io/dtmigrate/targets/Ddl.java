package io.dtmigrate.targets;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.source.Location;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A target's statements about schemas and relations. Each method gives whole statements in order. It gives none where
 * the target needs none, and reports what is lost, with an error if there is no equivalent.
 */
public interface Ddl {
    /** What {@code deploy.sql} starts with. */
    default List<String> preamble() {
        return List.of();
    }

    /** Whether a schema always exists, and can be neither created nor dropped. */
    boolean isBuiltIn(ObjectName schema);

    Node createSchema(ObjectName schema, @Nullable String comment);

    List<Node> dropSchema(ObjectName schema, boolean ifExists);

    List<Node> commentOnSchema(ObjectName schema, String comment);

    /** Whether a definition with a query can name its columns in a list. If not, the query gets aliases. */
    boolean listsColumns(RelationKind kind);

    /** The definition, and what must follow it, such as a first refresh. */
    List<Node> create(Definition definition, Reporter reporter);

    /** The same for {@code deploy.sql}. What is lost has been reported already. */
    default List<Node> deploy(Definition definition) {
        return create(definition, new Reporter(Tokens.none()));
    }

    /**
     * The interval at which a hand-written dynamic table refreshes: zero if it has no schedule, and null if that cannot
     * be told. The words are its tokens in upper case, with single spaces.
     */
    default @Nullable Duration timerOf(String words) {
        return null;
    }

    /** How all dynamic tables differ from Snowflake's, said once, at the first of them. */
    default List<Finding> caveats(Location firstDynamicTable) {
        return List.of();
    }

    /** Reports what keeps an UPDATE, a DELETE or a MERGE from running on the project's own tables. */
    default void reviewRowChange(Reporter reporter) {}

    default RefreshRules refreshRules() {
        return new RefreshRules() {};
    }

    /** Brings one dynamic table up to date. Its query is known unless the project does not define it. */
    List<Node> refresh(Definition definition, Reporter reporter);

    List<Node> setSuspended(Definition definition, boolean suspended, Reporter reporter);

    /** Applies the definition's interval and cluster to a table that exists. */
    List<Node> reschedule(Definition definition, Reporter reporter);

    List<Node> setRetention(Definition definition, Reporter reporter);

    List<Node> setChangeTracking(Definition definition);

    List<Node> comment(Definition definition, @Nullable Ident column, String comment, Reporter reporter);

    /** The statements that give a query's columns their comments, which its CREATE has no place for. */
    default List<Node> columnComments(Definition definition, Reporter reporter) {
        List<Node> statements = new ArrayList<>();
        for (ColumnSpec column : definition.columns()) {
            if (column.comment() != null) {
                statements.addAll(comment(definition, column.name().detached(), column.comment(), reporter));
            }
        }
        return statements;
    }

    List<Node> rename(Definition definition, ObjectName to, Reporter reporter);

    List<Node> addColumn(Definition definition, ColumnSpec column, boolean ifAbsent, Reporter reporter);

    default List<Node> dropColumn(Definition definition, Ident column, boolean ifExists, Reporter reporter) {
        return List.of(
                Form.of("ALTER TABLE $1 DROP COLUMN $2 $3", definition.name(), ifExists ? "IF EXISTS" : null, column));
    }

    default List<Node> renameColumn(Definition definition, Ident column, Ident to, Reporter reporter) {
        return List.of(Form.of("ALTER TABLE $1 RENAME COLUMN $2 TO $3", definition.name(), column, to));
    }

    default List<Node> allowNulls(Definition definition, Ident column, Reporter reporter) {
        return List.of(Form.of("ALTER TABLE $1 ALTER COLUMN $2 DROP NOT NULL", definition.name(), column));
    }

    /** Applies the definition's clustering keys to a table that exists. */
    default List<Node> recluster(Definition definition, Reporter reporter) {
        return Forms.needless(reporter, "clustering is left out, and rows are the same");
    }

    List<Node> retypeColumn(Definition definition, ColumnSpec column, Reporter reporter);

    List<Node> drop(RelationKind kind, ObjectName name, boolean ifExists);

    List<Node> undrop(ObjectName name, Reporter reporter);

    List<Node> truncate(ObjectName name, boolean ifExists, Reporter reporter);

    MoveDialect moves();

    /** Null if the target has no masks or row filters. */
    default @Nullable ProtectionSyntax protection() {
        return null;
    }

    default LakeDdl lake() {
        return new LakeDdl() {};
    }

    default ObjectDdl objects() {
        return new ObjectDdl() {};
    }

    default AccessDdl access() {
        return new AccessDdl() {};
    }

    default LoadDdl loads() {
        return new LoadDdl() {};
    }
}
