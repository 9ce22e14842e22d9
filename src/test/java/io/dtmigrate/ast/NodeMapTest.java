package io.dtmigrate.ast;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A child that {@link Node#map} left out would reach the output without being lowered. */
class NodeMapTest {
    private static final int DEPTH = 4;
    private static final Map<Class<?>, Object> PLAIN =
            Map.of(String.class, "x", boolean.class, true, int.class, 1, Integer.class, 1, Ident.class, Ident.of("x"));

    /** A record for each interface that the leaf does not fit. */
    private static final Map<Type, Class<?>> EXAMPLES = Map.of(
            Form.Part.class,
            Form.Slot.class,
            AlterAction.class,
            AlterAction.AddColumn.class,
            Statement.class,
            Statement.Read.class);

    private static final List<Class<?>> KINDS = new ClassFileImporter()
            .importPackagesOf(Node.class).stream()
                    .filter(type -> type.isRecord() && type.isAssignableTo(Node.class))
                    .<Class<?>>map(JavaClass::reflect)
                    .toList();

    @Test
    void mapReplacesEveryExpressionAndKeepsAllElse() throws ReflectiveOperationException {
        assertThat(KINDS).hasSizeGreaterThan(50);
        for (Class<?> kind : KINDS) {
            Node mapped = Trees.up(
                    (Node) filled(kind, "old", 0), (node, over) -> node.equals(leaf("old")) ? leaf("new") : over);
            assertThat(mapped).isEqualTo(filled(kind, "new", 0));
        }
    }

    @Test
    void aWalkMeetsTheChildrenThatMapDoes() throws ReflectiveOperationException {
        List<Node> nodes = new ArrayList<>(
                List.of(Call.of("f", (Expr) leaf("a"), (Expr) leaf("b")), Form.of("$2 + $1", leaf("a"), leaf("b"))));
        for (Class<?> kind : KINDS) {
            nodes.add((Node) filled(kind, "old", 0));
        }
        for (Node node : nodes) {
            List<Node> mapped = new ArrayList<>();
            node.map(new Mapper(child -> {
                mapped.add(child);
                return child;
            }));
            assertThat(Trees.children(node))
                    .usingElementComparator((one, other) -> one == other ? 0 : 1)
                    .isEqualTo(mapped);
        }
    }

    /** It fits the place of any expression, relation or query body. */
    private static Node leaf(String name) {
        return new Unsupported(Src.NONE, name, List.of());
    }

    /** A value with something in every component, and a leaf wherever one fits. */
    private static Object filled(Type type, String leaf, int depth) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType collection) {
            List<Object> items =
                    depth > DEPTH ? List.of() : List.of(filled(collection.getActualTypeArguments()[0], leaf, depth));
            return collection.getRawType() == Set.class ? Set.copyOf(items) : items;
        }
        Class<?> kind = EXAMPLES.getOrDefault(type, (Class<?>) type);
        if (kind.isInterface()) {
            return kind.cast(leaf(leaf));
        }
        if (!kind.isRecord()) {
            return kind.isEnum() ? kind.getEnumConstants()[0] : PLAIN.get(kind);
        }
        if (kind == Call.class && depth > 0) {
            // A table function's call has arguments only.
            return Call.of("f", (Expr) leaf(leaf));
        }
        RecordComponent[] components = kind.getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = filled(components[i].getGenericType(), leaf, depth + 1);
        }
        Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        return kind.getDeclaredConstructor(types).newInstance(values);
    }
}
