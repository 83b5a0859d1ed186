package banrye;

import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Calls a member's method with the arguments on standard input. Its own arguments are the class and the method. */
final class Call {
    private final String text;
    private int at;

    private Call(String text) {
        this.text = text;
    }

    public static void main(String[] names) throws Throwable {
        List<String> lines = new ArrayList<>();
        for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
            if (!line.isBlank()) {
                lines.add(line);
            }
        }
        PrintStream answer = System.out;
        System.setOut(System.err);
        Class<?> owner = Class.forName(names[0]);
        Method method = find(owner, names[1], lines.size());
        Object[] arguments = new Object[lines.size()];
        for (int index = 0; index < arguments.length; index++) {
            Type type = method.getGenericParameterTypes()[index];
            try {
                arguments[index] = new Call(lines.get(index)).read(type);
            } catch (IllegalArgumentException | IndexOutOfBoundsException misfit) {
                complain("argument", "" + (index + 1), type.getTypeName().replaceAll("\\w+\\.", ""));
            }
        }
        StringBuilder value = new StringBuilder();
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            method.setAccessible(true);
            Object result = method.invoke(receiver, arguments);
            Class<?> kind = method.getReturnType();
            if (kind == void.class && System.getenv().getOrDefault("BANRYE_CALL", "").endsWith("in_place")) {
                result = arguments[0];
                kind = method.getParameterTypes()[0];
            }
            // An empty list or tree has no node.
            show(result == null && Nodes.isNode(kind) ? List.of() : result, value);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        answer.write(value.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        answer.flush();
    }

    /** Returns the method of this name that takes so many arguments. Of several, it is a public one. */
    private static Method find(Class<?> owner, String name, int count) {
        Method found = null;
        int other = -1;
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() != count) {
                other = Math.max(other, method.getParameterCount());
            } else if (method.getName().equals(name) && (found == null || Modifier.isPublic(method.getModifiers()))) {
                found = method;
            }
        }
        if (found == null) {
            complain(other < 0 ? "missing" : "count", "" + other);
        }
        return found;
    }

    private static void complain(String... words) {
        System.err.println("\nbanrye-call\t".concat(String.join("\t", words)));
        System.exit(1);
    }

    private Object read(Type type) {
        if (type instanceof ParameterizedType) {
            ParameterizedType generic = (ParameterizedType) type;
            require(((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class));
            return readList(generic.getActualTypeArguments()[0]);
        }
        require(type instanceof Class || type instanceof GenericArrayType);
        if (type instanceof GenericArrayType) {
            return readList(((GenericArrayType) type).getGenericComponentType()).toArray(new ArrayList<?>[0]);
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isArray()) {
            List<Object> items = readList(kind.getComponentType());
            Object array = Array.newInstance(kind.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        if (Nodes.isNode(kind)) {
            return Nodes.build(kind, readList(Integer.class));
        }
        if (kind == String.class || kind == char.class || kind == Character.class) {
            String string = readString();
            require(kind == String.class || string.length() == 1);
            return kind == String.class ? string : (Object) string.charAt(0);
        }
        return scalar(kind, readWord());
    }

    private static Object scalar(Class<?> kind, String word) {
        if (kind == Integer.class && word.equals("null")) {
            return null;
        } else if (kind == int.class || kind == Integer.class) {
            return Integer.valueOf(word);
        } else if (kind == long.class || kind == Long.class) {
            return Long.valueOf(word);
        } else if (kind == double.class || kind == Double.class) {
            return Double.valueOf(word);
        } else if (kind == float.class || kind == Float.class) {
            return Float.valueOf(word);
        }
        require((kind == boolean.class || kind == Boolean.class) && (word.equals("true") || word.equals("false")));
        return Boolean.valueOf(word);
    }

    private List<Object> readList(Type item) {
        List<Object> items = new ArrayList<>();
        require(skip('['));
        while (!skip(']')) {
            items.add(read(item));
            skip(',');
        }
        return items;
    }

    private String readWord() {
        skip(' ');
        int start = at;
        while (at < text.length() && text.charAt(at) > ' ' && text.charAt(at) != ',' && text.charAt(at) != ']') {
            at++;
        }
        return text.substring(start, at);
    }

    private String readString() {
        require(skip('"'));
        StringBuilder string = new StringBuilder();
        for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
            if (next != '\\') {
                string.append(next);
            } else if (text.charAt(at++) == 'u') {
                string.append((char) Integer.parseInt(text.substring(at, at + 4), 16));
                at += 4;
            } else {
                string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at - 1))));
            }
        }
        return string.toString();
    }

    /** Moves past white space, and then past the mark if it comes next. */
    private boolean skip(char mark) {
        while (text.charAt(at) <= ' ') {
            at++;
        }
        boolean isNext = text.charAt(at) == mark;
        at += isNext ? 1 : 0;
        return isNext;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException();
        }
    }

    private static void show(Object value, StringBuilder out) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char next : value.toString().toCharArray()) {
                if (next < ' ') {
                    out.append(String.format("\\u%04x", (int) next));
                } else {
                    out.append(next == '"' || next == '\\' ? "\\" : "").append(next);
                }
            }
            out.append('"');
        } else if (value instanceof Collection || value.getClass().isArray()) {
            Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            out.append('[');
            for (int index = 0; index < Array.getLength(array); index++) {
                show(Array.get(array, index), out.append(index > 0 ? ", " : ""));
            }
            out.append(']');
        } else if (Nodes.isNode(value.getClass())) {
            show(Nodes.flatten(value), out);
        } else {
            complain("value", value.getClass().getSimpleName());
        }
    }
}
