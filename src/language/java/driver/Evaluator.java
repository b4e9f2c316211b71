// Works out the statements of one test. wire.rs says how they are written.
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

final class Evaluator {
    private static final Object NOTHING = new Object();

    private final Map<String, Object> variables = new HashMap<>();
    private final Classes classes;
    private final Shown shown;
    /** The outermost expression, and the object that it is a call on. */
    private Node top;
    private Object owner;

    private static final class Node {
        final char sign;
        final String text;
        final List<Node> parts = new ArrayList<>();

        Node(Iterator<String> tokens) {
            sign = tokens.next().charAt(0);
            text = tokens.next().replace("\\n", "\n").replace("\\t", "\t")
                .replace("\\b", "\\");
            int count = Integer.parseInt(tokens.next());
            while (parts.size() < count) parts.add(new Node(tokens));
        }
    }

    /** Nothing takes a call. */
    static final class Unfit extends Exception {
        private static final long serialVersionUID = 1;

        Unfit(String name, List<Executable> found) {
            super(name);
            for (Executable one : found) {
                if (one.getDeclaringClass() == Object.class) continue;
                signatures.append('\t').append(signature(one));
            }
        }

        private final StringBuilder signatures = new StringBuilder();

        String record() {
            return "m\t" + getMessage() + signatures;
        }
    }

    Evaluator(Classes classes, Shown shown) {
        this.classes = classes;
        this.shown = shown;
        variables.put("true", true);
        variables.put("false", false);
        variables.put("null", null);
    }

    private static String signature(Executable one) {
        List<String> kinds = new ArrayList<>();
        for (Class<?> kind : one.getParameterTypes()) {
            kinds.add(kind.getSimpleName());
        }
        String name = one.getDeclaringClass().getSimpleName();
        if (one instanceof Method) {
            name = (Modifier.isStatic(one.getModifiers()) ? "static " : "")
                + ((Method) one).getReturnType().getSimpleName() + " " + name
                + "." + one.getName();
        }
        return name + "(" + String.join(", ", kinds) + ")";
    }

    void run(String line)
            throws IOException, ReflectiveOperationException, Unfit {
        Iterator<String> tokens =
            Arrays.asList(line.split("\t", -1)).iterator();
        String kind = tokens.next();
        String name = tokens.next();
        top = new Node(tokens);
        owner = null;
        Object result = value(top);
        if (result == NOTHING) return;
        if (!name.isEmpty()) {
            Class<?> wanted = kind.equals("var") ? null : classes.find(kind);
            variables.put(name, Overloads.converted(result, wanted));
        }
        if (name.isEmpty() || "NCM".indexOf(top.sign) >= 0) {
            Requests.say("=", shown.show(result, owner, 0));
        }
    }

    private Object value(Node node)
            throws IOException, ReflectiveOperationException, Unfit {
        List<Object> parts = new ArrayList<>();
        for (Node part : node.parts) parts.add(value(part));
        String text = node.text;
        switch (node.sign) {
            case 'i': return Integer.decode(text);
            case 'l': return Long.decode(text);
            case 'f': return Float.valueOf(text);
            case 'd': return Double.valueOf(text);
            case 's': return text;
            case 'c': return text.charAt(0);
            case 'v': return named(text);
            case 'L': return Overloads.converted(parts, classes.find(text));
            case 'S':
                return Overloads.converted(
                    new LinkedHashSet<>(parts), classes.find(text));
            case 'T':
                return Overloads.converted(map(parts), classes.find(text));
            case 'B':
                return Overloads.converted(new Overloads.Braces(parts),
                    text.isEmpty() ? null : type(text));
            case 'Z': return Array.newInstance(type(text), sizes(parts));
            case 'I': return item(parts.get(0), (Integer) parts.get(1));
            case 'F': return valueOf(given(parts.get(0)), text);
            default: return call(node, parts);
        }
    }

    private static Map<Object, Object> map(List<Object> parts) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int at = 0; at + 1 < parts.size(); at += 2) {
            map.put(parts.get(at), parts.get(at + 1));
        }
        return map;
    }

    private static int[] sizes(List<Object> parts) {
        int[] sizes = new int[parts.size()];
        for (int at = 0; at < sizes.length; ++at) {
            sizes[at] = (Integer) parts.get(at);
        }
        return sizes;
    }

    private static Object item(Object array, int at)
            throws InvocationTargetException {
        try {
            return Array.get(array, at);
        } catch (RuntimeException thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    /** An earlier call may have returned null. */
    private static Object given(Object value) throws InvocationTargetException {
        if (value != null) return value;
        throw new InvocationTargetException(new NullPointerException());
    }

    private Class<?> type(String name) throws ClassNotFoundException, Unfit {
        Class<?> kind = classes.find(name);
        if (kind != null) return kind;
        List<Executable> found = new ArrayList<>();
        for (Class<?> own : classes.all()) {
            found.addAll(Arrays.asList(own.getDeclaredConstructors()));
        }
        throw new Unfit(name, found);
    }

    private Object named(String name)
            throws ReflectiveOperationException, Unfit {
        if (variables.containsKey(name)) return variables.get(name);
        int dot = name.lastIndexOf('.');
        if (dot < 0) throw new Unfit(name, new ArrayList<Executable>());
        return valueOf(type(name.substring(0, dot)), name.substring(dot + 1));
    }

    /** Null if it has none, or keeps it private. */
    static Field field(Class<?> kind, String name) {
        if (kind == null) return null;
        for (Field field : kind.getDeclaredFields()) {
            if (field.getName().equals(name)
                    && !Modifier.isPrivate(field.getModifiers())) {
                field.setAccessible(true);
                return field;
            }
        }
        return field(kind.getSuperclass(), name);
    }

    private static Object valueOf(Object holder, String name)
            throws ReflectiveOperationException, Unfit {
        if (holder.getClass().isArray()) return Array.getLength(holder);
        boolean isStatic = holder instanceof Class;
        Class<?> kind = isStatic ? (Class<?>) holder : holder.getClass();
        Field field = field(kind, name);
        if (field == null) throw new Unfit(name, new ArrayList<Executable>());
        return field.get(holder);
    }

    private Object call(Node node, List<Object> parts)
            throws IOException, ReflectiveOperationException, Unfit {
        Object receiver = node.sign == 'M' ? given(parts.remove(0)) : null;
        String name = node.text.substring(node.text.lastIndexOf('.') + 1);
        List<Executable> all = candidates(node, receiver, name);
        List<Executable> usable = new ArrayList<>();
        for (Executable one : all) {
            boolean isStatic = Modifier.isStatic(one.getModifiers());
            if (node.sign != 'C' || isStatic) usable.add(one);
        }
        Executable chosen = Overloads.choose(usable, parts);
        if (chosen == null) {
            throw new Unfit(
                name, all.isEmpty() ? candidates(node, receiver, null) : all);
        }
        Object[] arguments = Overloads.argumentsFor(chosen, parts);
        if (node == top) owner = receiver;
        watch("(", node, arguments);
        Requests.send();
        try {
            Object result = Overloads.invoke(chosen, receiver, arguments);
            boolean isVoid = chosen instanceof Method
                && ((Method) chosen).getReturnType() == void.class;
            return isVoid ? NOTHING : result;
        } finally {
            watch(")", node, arguments);
        }
    }

    /** With no name, it gives them all. */
    private List<Executable> candidates(Node node, Object receiver, String name)
            throws ClassNotFoundException, Unfit {
        int dot = node.text.lastIndexOf('.');
        if (node.sign == 'N') {
            Executable[] own = type(node.text).getDeclaredConstructors();
            return Arrays.asList(own);
        } else if (receiver != null) {
            return Overloads.methods(receiver.getClass(), name);
        } else if (dot >= 0) {
            return Overloads.methods(type(node.text.substring(0, dot)), name);
        }
        List<Executable> all = new ArrayList<>();
        for (Class<?> own : classes.all()) {
            all.addAll(Overloads.methods(own, name));
        }
        return all;
    }

    /** Shows the arguments of the outermost call. */
    private void watch(String sign, Node node, Object[] arguments)
            throws IOException {
        int skipped = node.sign == 'M' ? 1 : 0;
        int count = Math.min(arguments.length, node.parts.size() - skipped);
        for (int at = 0; at < count && node == top; ++at) {
            if (Shown.isPlain(arguments[at])) continue;
            Node part = node.parts.get(at + skipped);
            String label =
                part.sign == 'v' ? part.text : "argument " + (at + 1);
            Requests.say(sign, label, shown.show(arguments[at], null, 0));
        }
    }
}
