// Shows a value as dialogue/calls/value.rs reads it.
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

final class Shown {
    private static final int DEEPEST = 30;

    /** The fields of the classes that are compared by those. */
    private final Map<String, String[]> dataClasses = new HashMap<>();

    /** Each entry is as `Point:x,y`. */
    Shown(String entries) {
        for (String entry : entries.split(" ")) {
            String[] parts = entry.split(":");
            if (parts.length > 1) {
                dataClasses.put(parts[0], parts[1].split(","));
            }
        }
    }

    static boolean isPlain(Object value) {
        return value == null || value instanceof Boolean
            || value instanceof Number || value instanceof Character
            || value instanceof String || value instanceof Enum;
    }

    /** Runs none of the solution's code, but for a data class's accessors. */
    String show(Object value, Object owner, int depth) {
        if (value == null) return "null";
        if (depth > DEEPEST) return "...";
        Class<?> kind = value.getClass();
        if (value instanceof Enum) {
            Enum<?> member = (Enum<?>) value;
            return member.getDeclaringClass().getSimpleName() + "."
                + member.name();
        } else if (kind.isArray()) {
            List<Object> items = new ArrayList<>();
            for (int at = 0; at < Array.getLength(value); ++at) {
                items.add(Array.get(value, at));
            }
            return listed("[", items, "]", depth);
        }
        // `new ArrayList<>() {{ add(1); }}` is a list like any other.
        Class<?> named = kind.isAnonymousClass() ? kind.getSuperclass() : kind;
        String shown = named.getName().startsWith("java.")
            ? ofLibrary(value, depth) : ofData(value, depth);
        if (shown != null) return shown;
        return "<" + kind.getSimpleName() + (value == owner ? " itself>" : ">");
    }

    private String ofLibrary(Object value, int depth) {
        if (value instanceof BigDecimal) {
            return ((BigDecimal) value).toPlainString();
        } else if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        } else if (value instanceof Character) {
            return quoted(value.toString(), '\'');
        } else if (value instanceof CharSequence) {
            return quoted(value.toString(), '"');
        } else if (value instanceof Set) {
            return listed("{", (Set<?>) value, "}", depth);
        } else if (value instanceof Collection) {
            return listed("[", (Collection<?>) value, "]", depth);
        } else if (value instanceof Map) {
            return listed("{", ((Map<?, ?>) value).entrySet(), "}", depth);
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return show(entry.getKey(), null, depth + 1) + ": "
                + show(entry.getValue(), null, depth + 1);
        } else if (value instanceof Optional) {
            Object inside = ((Optional<?>) value).orElse(null);
            if (inside == null) return "Optional.empty";
            return "Optional(" + show(inside, null, depth + 1) + ")";
        }
        String name = value.getClass().getName();
        boolean isValue = name.startsWith("java.time.")
            || name.startsWith("java.util.Optional");
        if (!isValue) return null;
        return value.getClass().getSimpleName() + "("
            + quoted(value.toString(), '"') + ")";
    }

    private String ofData(Object value, int depth) {
        String name = value.getClass().getSimpleName();
        if (!dataClasses.containsKey(name)) return null;
        List<Object> fields = new ArrayList<>();
        try {
            for (String field : dataClasses.get(name)) {
                Field open = Evaluator.field(value.getClass(), field);
                fields.add(open == null ? Overloads.call(value, field)
                    : open.get(value));
            }
        } catch (ReflectiveOperationException lacking) {
            return null;
        }
        return listed(name + "(", fields, ")", depth);
    }

    private String listed(
            String open, Collection<?> items, String close, int depth) {
        List<String> shown = new ArrayList<>();
        for (Object item : items) shown.add(show(item, null, depth + 1));
        return open + String.join(", ", shown) + close;
    }

    private static String quoted(String text, char quote) {
        StringBuilder shown = new StringBuilder().append(quote);
        for (char letter : text.toCharArray()) {
            int known = "\n\t\r\\".indexOf(letter);
            if (known >= 0) {
                shown.append('\\').append("ntr\\".charAt(known));
            } else if (letter < ' ') {
                shown.append(String.format("\\%03o", (int) letter));
            } else {
                shown.append(letter == quote ? "\\" : "").append(letter);
            }
        }
        return shown.append(quote).toString();
    }
}
