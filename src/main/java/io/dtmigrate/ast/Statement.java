package io.dtmigrate.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole statement, without its semicolon. Its {@code Head} says which kind it is, and names its object. */
public interface Statement extends Node {
    /** Its options, such as {@code COMMENT = 'x'}. */
    default List<Clause> options() {
        return List.of();
    }

    /** Most commands hold no query or expression. */
    @Override
    default Node map(Mapper m) {
        return this;
    }

    /** A statement of which only the head is read, such as {@code CREATE PROCEDURE p}. */
    record Opaque(Src src) implements Statement {}

    /** {@code DESCRIBE TABLE t}. The head says it all. */
    record Describe(Src src) implements Statement {}

    /** {@code BEGIN}, {@code START TRANSACTION}, {@code COMMIT} or {@code ROLLBACK}. A scripting block is {@link Opaque}. */
    record Transaction(Src src) implements Statement {}

    /** {@code SET (a, b) = (1, 2)}. */
    record SetVariables(Src src, List<Assignment> assignments) implements Statement {
        @Override
        public Node map(Mapper m) {
            return new SetVariables(src, m.all(assignments));
        }
    }

    /**
     * {@code GRANT SELECT ON ALL TABLES IN SCHEMA s TO ROLE r}, or the REVOKE of that.
     *
     * @param objectType the words for what is covered: {@code TABLES}
     * @param object the one object, or else the schema or database that holds the objects: {@code SCHEMA s}
     * @param hasOtherClauses whether it has CASCADE, GRANT OPTION FOR or another clause that is not kept here
     */
    record GrantPrivileges(
            Src src,
            List<String> privileges,
            Reach reach,
            String objectType,
            ObjectRef object,
            ObjectRef grantee,
            boolean withGrantOption,
            boolean hasOtherClauses)
            implements Statement {}

    /** {@code GRANT ROLE a TO USER u}, or the REVOKE of that. It is plain if it names one role and has no further clause. */
    record GrantRole(Src src, ObjectRef role, ObjectRef grantee, boolean isPlain) implements Statement {}

    /**
     * {@code SHOW DYNAMIC TABLES LIKE 'a%' IN SCHEMA s}, {@code SHOW GRANTS TO ROLE r} or {@code SHOW GRANTS ON TABLE t}.
     *
     * @param hasOtherClauses whether it has LIMIT, STARTS WITH or another clause that is not kept here
     */
    record Show(
            Src src,
            String objectType,
            @Nullable String like,
            @Nullable ObjectRef in,
            @Nullable ObjectRef to,
            @Nullable ObjectRef on,
            boolean hasOtherClauses)
            implements Statement {}

    /**
     * {@code COPY INTO t (a) FROM (SELECT $1 FROM @s/path) PURGE = TRUE}, also as the body of a CREATE PIPE.
     *
     * @param from the place of the files: {@code @s/path}
     * @param options with those of the pipe, and those after the stage's name in the query
     */
    record CopyInto(
            Src src,
            Relation.Table table,
            List<Ident> columns,
            String from,
            @Nullable Query query,
            List<Clause> options)
            implements Statement {
        @Override
        public Node map(Mapper m) {
            return new CopyInto(src, m.one(table), columns, from, m.optional(query), m.all(options));
        }
    }

    /** {@code CREATE MASKING POLICY p AS (v TEXT) RETURNS TEXT -> body}, and the same for a row access policy. */
    record CreatePolicy(Src src, List<ColumnDefinition> parameters, TypeName result, Expr body, List<Clause> options)
            implements Statement {
        @Override
        public Node map(Mapper m) {
            return new CreatePolicy(src, m.all(parameters), result, m.one(body), m.all(options));
        }
    }

    /**
     * {@code COPY INTO @s/path FROM t HEADER = TRUE}.
     *
     * @param source a table or a query
     */
    record Unload(Src src, String to, Node source, List<Clause> options) implements Statement {
        @Override
        public Node map(Mapper m) {
            return new Unload(src, to, m.one(source), m.all(options));
        }
    }

    /**
     * {@code CREATE FUNCTION f(x INT) RETURNS INT AS 'x + 1'}.
     *
     * @param resultColumns those of {@code RETURNS TABLE (...)}, in place of a result
     * @param strict whether it has {@code RETURNS NULL ON NULL INPUT}
     * @param parsedBody the expression or query in the body's string, if it is one, for finding what the function reads
     */
    record CreateFunction(
            Src src,
            List<ColumnDefinition> parameters,
            @Nullable TypeName result,
            List<ColumnDefinition> resultColumns,
            String language,
            boolean strict,
            List<Clause> options,
            Expr.@Nullable Literal body,
            @Nullable Node parsedBody)
            implements Statement {
        @Override
        public Node map(Mapper m) {
            return new CreateFunction(
                    src,
                    m.all(parameters),
                    result,
                    m.all(resultColumns),
                    language,
                    strict,
                    m.all(options),
                    body,
                    m.optional(parsedBody));
        }
    }

    /**
     * {@code CREATE TASK b WAREHOUSE = w AFTER a WHEN condition AS INSERT ...}.
     *
     * @param body {@link Opaque} unless it is one query or write
     */
    record CreateTask(
            Src src,
            List<Clause> options,
            List<ObjectName> after,
            @Nullable Expr when,
            Statement body) implements Statement {
        @Override
        public Node map(Mapper m) {
            return new CreateTask(src, m.all(options), after, m.optional(when), m.one(body));
        }
    }

    /** {@code EXECUTE TASK t}. */
    record ExecuteTask(Src src, ObjectName task) implements Statement {}

    /** What follows the head of any other CREATE, or of a DROP, TRUNCATE or USE. Table constraints are among the options. */
    record Command(
            Src src,
            List<ColumnDefinition> columns,
            List<Clause> options,
            @Nullable Query query) implements Statement {
        public @Nullable Clause option(String... keys) {
            return Clause.find(options, keys);
        }

        @Override
        public Node map(Mapper m) {
            return new Command(src, m.all(columns), m.all(options), m.optional(query));
        }
    }

    /** ALTER or COMMENT ON. */
    record Alter(Src src, List<AlterAction> actions) implements Statement {
        @Override
        public Node map(Mapper m) {
            return new Alter(
                    src,
                    actions.stream()
                            .map(action -> action instanceof AlterAction.AddColumn add
                                    ? new AlterAction.AddColumn(m.one(add.column()), add.ifAbsent())
                                    : action)
                            .toList());
        }
    }

    /** A query on its own. */
    record Read(Src src, Query query) implements Statement {
        @Override
        public Node map(Mapper m) {
            return new Read(src, m.one(query));
        }
    }

    /** A statement that writes rows. */
    interface Write extends Statement {
        Relation.Table table();
    }

    /** {@code INSERT}. */
    record Insert(Src src, boolean overwrite, Relation.Table table, List<Ident> columns, Query query) implements Write {
        @Override
        public Node map(Mapper m) {
            return new Insert(src, overwrite, m.one(table), columns, m.one(query));
        }
    }

    /**
     * {@code INSERT ALL} or {@code INSERT FIRST}.
     *
     * @param conditions those of its WHEN clauses
     */
    record InsertMany(
            Src src, boolean overwrite, boolean firstOnly, List<Into> targets, List<Expr> conditions, Query query)
            implements Statement {
        public boolean writes(ObjectName table) {
            return targets.stream().anyMatch(into -> into.table().name().key().equals(table.key()));
        }

        @Override
        public Node map(Mapper m) {
            return new InsertMany(src, overwrite, firstOnly, m.all(targets), m.all(conditions), m.one(query));
        }
    }

    /** One {@code INTO t (a) VALUES (x)}. Its branch is the position of its WHEN, or the number of those for ELSE. */
    record Into(Src src, int branch, Relation.Table table, List<Ident> columns, Expr.@Nullable Row values)
            implements Node {
        @Override
        public Node map(Mapper m) {
            return new Into(src, branch, m.one(table), columns, m.optional(values));
        }
    }

    /** {@code UPDATE}. */
    record Update(
            Src src,
            Relation.Table table,
            List<Assignment> assignments,
            @Nullable From from,
            Select.@Nullable Filter where)
            implements Write {
        @Override
        public Node map(Mapper m) {
            return new Update(src, m.one(table), m.all(assignments), m.optional(from), m.optional(where));
        }
    }

    /** {@code DELETE}. */
    record Delete(Src src, Relation.Table table, @Nullable From using, Select.@Nullable Filter where) implements Write {
        @Override
        public Node map(Mapper m) {
            return new Delete(src, m.one(table), m.optional(using), m.optional(where));
        }
    }

    /** {@code MERGE}. */
    record Merge(Src src, Relation.Table table, Relation source, Expr on, List<MergeClause> clauses) implements Write {
        @Override
        public Node map(Mapper m) {
            return new Merge(src, m.one(table), m.one(source), m.one(on), m.all(clauses));
        }
    }

    /** A write in a target's own words. Only lowering makes one. */
    record Spelled(Src src, Relation.Table table, Form form) implements Write {
        @Override
        public Node map(Mapper m) {
            return new Spelled(src, m.one(table), m.one(form));
        }
    }

    /** One {@code WHEN} of a merge: an update if it has assignments, an insert if it has values, or else a delete. */
    record MergeClause(
            Src src, @Nullable Expr guard, List<Assignment> assignments, List<Ident> columns, Expr.@Nullable Row values)
            implements Node {
        @Override
        public Node map(Mapper m) {
            return new MergeClause(src, m.optional(guard), m.all(assignments), columns, m.optional(values));
        }
    }

    /** {@code a = value}, for a column in UPDATE or a variable in SET. */
    record Assignment(Src src, Ident column, Expr value) implements Node {
        @Override
        public Node map(Mapper m) {
            return new Assignment(src, column, m.one(value));
        }
    }
}
