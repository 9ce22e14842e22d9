package io.dtmigrate.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that an ALTER or a COMMENT ON does. {@code ALTER TABLE t ADD COLUMN a INT, b INT} has two. */
public sealed interface AlterAction {
    /** {@code RENAME TO name}. */
    record RenameTo(ObjectName name) implements AlterAction {}

    /** {@code SWAP WITH name}. */
    record SwapWith(ObjectName name) implements AlterAction {}

    /** {@code SET TARGET_LAG = '1 hour' COMMENT = 'x'}, and also {@code COMMENT ON TABLE t IS 'x'}. */
    record SetOptions(List<Clause> options) implements AlterAction {}

    /** {@code UNSET COMMENT}. */
    record UnsetOption(String key) implements AlterAction {}

    /** A constraint, a policy or a tag, as in {@code ADD PRIMARY KEY (a)} or {@code ALTER a SET MASKING POLICY p}. */
    record AddRule(Clause rule, @Nullable Ident column) implements AlterAction {}

    /**
     * {@code UNSET TAG t}, {@code DROP ROW ACCESS POLICY p} or {@code ALTER a UNSET MASKING POLICY}.
     *
     * @param type of the tag or the policy
     */
    record RemoveRule(ObjectType type, @Nullable Ident column) implements AlterAction {}

    /** {@code ADD COLUMN [IF NOT EXISTS] a INT}. */
    record AddColumn(ColumnDefinition column, boolean ifAbsent) implements AlterAction {}

    /** {@code DROP COLUMN [IF EXISTS] a}. */
    record DropColumn(Ident column, boolean ifExists) implements AlterAction {}

    /** {@code RENAME COLUMN a TO b}. */
    record RenameColumn(Ident column, Ident to) implements AlterAction {}

    /** {@code ALTER COLUMN a SET DATA TYPE NUMBER(12, 2)}. */
    record RetypeColumn(Ident column, TypeName type) implements AlterAction {}

    /** {@code ALTER COLUMN a COMMENT 'x'}, and also {@code COMMENT ON COLUMN t.a IS 'x'}. */
    record CommentColumn(Ident column, String text) implements AlterAction {}

    /** {@code ALTER COLUMN a DROP NOT NULL}. */
    record AllowNulls(Ident column) implements AlterAction {}

    /** {@code CLUSTER BY (a)}. With no keys, {@code DROP CLUSTERING KEY}. */
    record ClusterBy(List<Expr> keys) implements AlterAction {}

    /**
     * {@code REFRESH}.
     *
     * @param others {@code b}, in {@code ALTER DYNAMIC TABLE a, b REFRESH}
     * @param namesFile as in {@code ALTER ICEBERG TABLE t REFRESH 'v2.metadata.json'}
     */
    record Refresh(List<ObjectName> others, boolean namesFile) implements AlterAction {}

    /** {@code SUSPEND}, or else {@code RESUME}. */
    record SetSuspended(boolean suspended) implements AlterAction {}

    /** A task's {@code ADD AFTER a, b}, or else {@code REMOVE AFTER a, b}. */
    record ChangePredecessors(boolean adds, List<ObjectName> tasks) implements AlterAction {}

    /** A task's {@code MODIFY WHEN condition}. With no condition, {@code REMOVE WHEN}. */
    record SetCondition(@Nullable Expr condition) implements AlterAction {}

    /** A task's {@code MODIFY AS statement}. */
    record SetBody(Statement body) implements AlterAction {}

    /** Any other action, by its first three words, such as {@code ADD SEARCH OPTIMIZATION}. */
    record Other(String words) implements AlterAction {}
}
