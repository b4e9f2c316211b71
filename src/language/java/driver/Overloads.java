// Chooses among methods of one name, and gives each argument the type it needs.
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

final class Overloads {
    private static final int UNFIT = 1000;
    private static final List<Class<?>> PRIMITIVES = Arrays.<Class<?>>asList(
        byte.class, short.class, int.class, long.class, float.class,
        double.class, char.class, boolean.class);
    private static final List<Class<?>> BOXES = Arrays.<Class<?>>asList(
        Byte.class, Short.class, Integer.class, Long.class, Float.class,
        Double.class, Character.class, Boolean.class);
    private static final int LAST_NUMBER = 5;

    /** Items in braces, of which only a type can make an array. */
    static final class Braces {
        final List<Object> items;

        Braces(List<Object> items) {
            this.items = items;
        }
    }

    /** Its own first, and then those that it inherits. */
    static List<Executable> methods(Class<?> kind, String name) {
        List<Executable> all = new ArrayList<>();
        if (kind == null) return all;
        boolean isOpen = Modifier.isPublic(kind.getModifiers());
        boolean isOwn = !kind.getName().startsWith("java.");
        for (Method method : kind.getDeclaredMethods()) {
            boolean isPublic = Modifier.isPublic(method.getModifiers());
            if ((name == null || method.getName().equals(name))
                    && !method.isSynthetic() && (isOwn || isOpen && isPublic)) {
                all.add(method);
            }
        }
        all.addAll(methods(kind.getSuperclass(), name));
        for (Class<?> face : kind.getInterfaces()) {
            all.addAll(methods(face, name));
        }
        return all;
    }

    /** Null if none takes the arguments. */
    static Executable choose(List<Executable> all, List<Object> arguments) {
        Executable best = null;
        int least = UNFIT;
        for (Executable one : all) {
            int cost = cost(one, arguments);
            if (one.isVarArgs()) {
                cost = Math.min(cost, 20 + cost(one, packed(one, arguments)));
            }
            if (cost < least) {
                best = one;
                least = cost;
            }
        }
        return best;
    }

    private static List<Object> packed(Executable one, List<Object> all) {
        int last = Math.min(one.getParameterCount() - 1, all.size());
        List<Object> packed = new ArrayList<>(all.subList(0, last));
        packed.add(new Braces(all.subList(last, all.size())));
        return packed;
    }

    private static int cost(Executable one, List<Object> arguments) {
        Class<?>[] kinds = one.getParameterTypes();
        if (kinds.length != arguments.size()) return UNFIT;
        int sum = 0;
        for (int at = 0; at < kinds.length; ++at) {
            sum += cost(arguments.get(at), kinds[at]);
        }
        return sum;
    }

    private static Class<?> boxed(Class<?> kind) {
        return kind.isPrimitive() ? BOXES.get(PRIMITIVES.indexOf(kind)) : kind;
    }

    private static int cost(Object value, Class<?> kind) {
        if (value == null) return kind.isPrimitive() ? UNFIT : 1;
        if (value instanceof Braces) {
            if (!kind.isArray()) return UNFIT;
            int most = 0;
            for (Object item : ((Braces) value).items) {
                most = Math.max(most, cost(item, kind.getComponentType()));
            }
            return most;
        }
        if (boxed(kind) == value.getClass()) return 0;
        if (kind.isInstance(value)) return kind == Object.class ? 9 : 1;
        int from = BOXES.indexOf(value.getClass());
        int to = BOXES.indexOf(boxed(kind));
        if (from >= 0 && from <= LAST_NUMBER && to >= 0 && to <= LAST_NUMBER) {
            if (to > from) return 1 + to - from;
            return value instanceof Integer ? 10 : UNFIT;
        }
        return isOtherCollection(value, kind) ? 10 : UNFIT;
    }

    private static boolean isOtherCollection(Object value, Class<?> kind) {
        Class<?> family = value instanceof Map ? Map.class
            : value instanceof List ? List.class : java.util.Set.class;
        return family.isInstance(value) && family.isAssignableFrom(kind)
            && kind.getName().startsWith("java.") && !kind.isInterface();
    }

    static Object converted(Object value, Class<?> kind)
            throws ReflectiveOperationException {
        if (kind == null || value == null || boxed(kind).isInstance(value)) {
            return value;
        }
        if (value instanceof Braces && kind.isArray()) {
            List<Object> items = ((Braces) value).items;
            Class<?> item = kind.getComponentType();
            Object array = Array.newInstance(item, items.size());
            for (int at = 0; at < items.size(); ++at) {
                Array.set(array, at, converted(items.get(at), item));
            }
            return array;
        }
        if (isOtherCollection(value, kind)) {
            Class<?> from = value instanceof Map ? Map.class : Collection.class;
            return kind.getConstructor(from).newInstance(value);
        }
        if (!(value instanceof Number)) return value;
        Number number = (Number) value;
        switch (BOXES.indexOf(boxed(kind))) {
            case 0: return number.byteValue();
            case 1: return number.shortValue();
            case 3: return number.longValue();
            case 4: return number.floatValue();
            case LAST_NUMBER: return number.doubleValue();
            default: return value;
        }
    }

    static Object[] argumentsFor(Executable one, List<Object> given)
            throws ReflectiveOperationException {
        boolean fits = cost(one, given) < UNFIT;
        Object[] all = (fits ? given : packed(one, given)).toArray();
        for (int at = 0; at < all.length; ++at) {
            all[at] = converted(all[at], one.getParameterTypes()[at]);
        }
        return all;
    }

    static Object invoke(Executable one, Object owner, Object[] arguments)
            throws ReflectiveOperationException {
        if (!one.getDeclaringClass().getName().startsWith("java.")) {
            one.setAccessible(true);
        }
        if (one instanceof Constructor) {
            return ((Constructor<?>) one).newInstance(arguments);
        }
        return ((Method) one).invoke(owner, arguments);
    }

    /** The owner is an object, or the class of a static method. */
    static Object call(Object owner, String name, Object... arguments)
            throws ReflectiveOperationException {
        Class<?> kind =
            owner instanceof Class ? (Class<?>) owner : owner.getClass();
        List<Object> given = Arrays.asList(arguments);
        Executable method = choose(methods(kind, name), given);
        if (method == null) throw new NoSuchMethodException(name);
        return invoke(method, owner, argumentsFor(method, given));
    }
}
