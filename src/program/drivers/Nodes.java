package banrye;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Builds and flattens LeetCode's linked lists and binary trees, whoever declares their classes. */
final class Nodes {
    /** A longer list of nodes is taken to run in a circle. */
    private static final int MAX_NODES = 5_000_000;

    private Nodes() {}

    static boolean isNode(Class<?> kind) {
        return kind.getName().endsWith("ListNode") || kind.getName().endsWith("TreeNode");
    }

    /** Returns the first node of a list, or the root of a tree whose values are given level by level. */
    static Object build(Class<?> kind, List<Object> values) {
        try {
            Constructor<?> constructor = kind.getDeclaredConstructor(int.class);
            constructor.setAccessible(true);
            List<Object> nodes = new ArrayList<>();
            for (Object value : values) {
                nodes.add(value == null ? null : constructor.newInstance(value));
            }

            List<Field> links = linksOf(kind);
            int nextChild = 1;
            for (Object node : nodes) {
                for (Field link : links) {
                    if (node != null && nextChild < nodes.size()) {
                        link.set(node, nodes.get(nextChild++));
                    }
                }
            }
            return nodes.isEmpty() ? null : nodes.get(0);
        } catch (ReflectiveOperationException unlikeLeetCodes) {
            throw new IllegalArgumentException(unlikeLeetCodes);
        }
    }

    static List<Object> flatten(Object first) {
        try {
            List<Field> links = linksOf(first.getClass());
            Field value = field(first.getClass(), "val");
            List<Object> nodes = new ArrayList<>(List.of(first));
            List<Object> values = new ArrayList<>();
            int end = 0;
            for (int index = 0; index < nodes.size() && index < MAX_NODES; index++) {
                Object node = nodes.get(index);
                values.add(node == null ? null : value.get(node));
                if (node != null) {
                    end = index + 1;
                    for (Field link : links) {
                        nodes.add(link.get(node));
                    }
                }
            }
            return values.subList(0, end);
        } catch (ReflectiveOperationException unlikeLeetCodes) {
            throw new IllegalArgumentException(unlikeLeetCodes);
        }
    }

    private static List<Field> linksOf(Class<?> kind) throws NoSuchFieldException {
        if (kind.getName().endsWith("TreeNode")) {
            return List.of(field(kind, "left"), field(kind, "right"));
        }
        return List.of(field(kind, "next"));
    }

    private static Field field(Class<?> kind, String name) throws NoSuchFieldException {
        Field field = kind.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
