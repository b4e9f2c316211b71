// The solution's classes. Each test loads them anew, so that it sees no static
// field that another has changed.
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

final class Classes {
    private static final String[] LIBRARY = {
        "", "java.lang.", "java.util.", "java.math.", "java.time.",
    };
    private static final Class<?>[] PRIMITIVES = {
        boolean.class, char.class, byte.class, short.class, int.class,
        long.class, float.class, double.class,
    };

    final List<String> names = new ArrayList<>();
    private final URL[] folders;
    private final ClassLoader libraries;
    URLClassLoader loader;

    /** The solution is in the first of the folders. */
    Classes(String folders, String jars) throws IOException {
        this.folders = urls(folders + File.pathSeparator + ".");
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        libraries = new URLClassLoader(urls(jars), platform);
        list(new File(folders.split(File.pathSeparator)[0]), "");
    }

    private static URL[] urls(String paths) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String path : paths.split(File.pathSeparator)) {
            if (!path.isEmpty()) urls.add(new File(path).toURI().toURL());
        }
        return urls.toArray(new URL[0]);
    }

    private void list(File folder, String prefix) {
        File[] files = folder.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            String name = prefix + file.getName();
            if (file.isFile()) {
                names.add(name.substring(0, name.lastIndexOf('.')));
            } else if (!name.equals("gridjudge")) {
                list(file, name + ".");
            }
        }
    }

    void startAfresh() throws IOException {
        if (loader != null) loader.close();
        loader = new URLClassLoader(folders, libraries);
        Thread.currentThread().setContextClassLoader(loader);
    }

    boolean has(String name) {
        return names.contains(name);
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    List<Class<?>> all() throws ClassNotFoundException {
        List<Class<?>> all = new ArrayList<>();
        for (String name : names) all.add(load(name));
        return all;
    }

    /** In whatever package it is. Null if there is none. */
    Class<?> find(String written) throws ClassNotFoundException {
        if (written.endsWith("[]")) {
            Class<?> item = find(written.substring(0, written.length() - 2));
            if (item == null) return null;
            return java.lang.reflect.Array.newInstance(item, 0).getClass();
        }
        int generic = written.indexOf('<');
        String name = generic < 0 ? written : written.substring(0, generic);
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) return primitive;
        }
        String last = name.substring(name.lastIndexOf('.') + 1);
        for (String own : names) {
            String dotted = "." + own.replace('$', '.');
            if (dotted.endsWith("." + last)) return load(own);
        }
        return ofLibrary(name);
    }

    private Class<?> ofLibrary(String name) {
        for (String prefix : LIBRARY) {
            try {
                return Class.forName(prefix + name, false, libraries);
            } catch (ClassNotFoundException absent) {
                // It may be in the next package.
            }
        }
        return null;
    }
}
