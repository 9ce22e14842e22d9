package io.dtmigrate.targets;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.print.Comments;
import io.dtmigrate.source.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One object of a {@link DeployPlan}, as last defined.
 *
 * @param title its name on Snowflake
 * @param name its name on the target
 * @param formerTitles the names that renames and swaps have taken from it, oldest first
 * @param formerColumns the columns that were renamed or dropped, oldest first
 * @param kind null for an object that no query can read, such as a schema or a function
 * @param place where its CREATE stands in the input
 * @param definition null unless it is a relation with a translation
 * @param needs the positions in the plan of the objects that must exist before it
 * @param outsideReads the tables that it reads and the project never creates, from their names on Snowflake to the target's
 * @param createSql statements that are safe to run twice; empty if it needs none
 * @param refreshSql for a dynamic table, what brings it up to date, or a comment on why nothing does
 * @param remarks its errors and warnings, as lines of comments
 */
public record PlannedObject(
        String title,
        ObjectName name,
        List<String> formerTitles,
        List<String> formerColumns,
        @Nullable RelationKind kind,
        Set<Trait> traits,
        Location place,
        @Nullable Definition definition,
        List<Integer> needs,
        Map<String, ObjectName> outsideReads,
        String createSql,
        String refreshSql,
        List<String> blockedBy,
        String remarks) {

    /** What sets an object apart. */
    public enum Trait {
        SCHEMA,

        /** Its CREATE is manual or unreadable. */
        UNTRANSLATED,

        /** Hand-written SQL stands in for it. */
        OVERRIDDEN,

        /** Its rows live in a catalog outside Snowflake. */
        OUTSIDE,

        /** A view whose query is written out in the dynamic tables that read it. */
        INLINED,

        /** A dbt table model: its query fills it again at every deploy. */
        REBUILT
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isDeployable() {
        return !is(Trait.UNTRANSLATED) && blockedBy.isEmpty();
    }

    /** Whether its {@code refreshSql} demands a full refresh. */
    public boolean forcesFullRefresh() {
        return isDeployable()
                && definition != null
                && definition.origin().refresh().isForced();
    }

    /** The comment that stands above its statements: {@code -- 03_gold.sql:1: SHOP.MART.GOLD}. */
    public String heading() {
        return heading(place, title);
    }

    /** The same for any title. It is one line, since {@code deploy} and {@code status} read it back. */
    public static String heading(Location place, String title) {
        return Comments.of(
                        (place.fileAndLine() + ": " + title).replace('\r', ' ').replace('\n', ' ')) + "\n";
    }

    /** Its name on the target, as any file system takes it. Two objects can have the same. */
    public String fileStem(int longest) {
        return StringUtils.left(
                name.parts().stream()
                        .map(part -> part.text().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_"))
                        .collect(Collectors.joining(".")),
                longest);
    }
}
