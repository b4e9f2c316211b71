// Runs one test of a file for each request. It knows JUnit only by its names,
// so that it is compiled once for any version. The arguments are the folders of
// the classes, the jars, JUnit's number, the tests' class, and why that could
// not be compiled.
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

final class JunitDriver {
    private static final String PLATFORM = "org.junit.platform.";
    private static final String NOT_RUN = "the test did not run to its end";

    private final Classes classes;

    private JunitDriver(Classes classes) {
        this.classes = classes;
    }

    public static void main(String[] arguments) throws IOException {
        Classes classes = new Classes(arguments[0], arguments[1]);
        while (true) {
            Requests request = Requests.next();
            classes.startAfresh();
            System.setIn(new Keyboard(request.keyboard));
            System.setOut(new PrintStream(new ByteArrayOutputStream()));
            Requests.say(">");
            Requests.send();
            Throwable failure = arguments[4].isEmpty()
                ? new JunitDriver(classes).run(
                    arguments[2], arguments[3], request.statements.get(1))
                : new AssertionError(arguments[4]);
            if (failure == null) {
                Requests.say("=", request.statements.get(0));
            } else {
                Requests.sayRaised(failure, classes);
            }
            Requests.say(".");
        }
    }

    /** The test is as `Inner.method`. Null if it passes. */
    private Throwable run(String version, String outer, String test) {
        String whole = outer + "$" + test.replace('.', '$');
        String method = test.substring(test.lastIndexOf('.') + 1);
        try {
            int end = whole.length() - method.length() - 1;
            Class<?> kind = classes.load(whole.substring(0, end));
            return version.equals("4") ? runFour(kind, method)
                : runFive(kind, method);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause();
        } catch (ReflectiveOperationException | LinkageError thrown) {
            return thrown;
        }
    }

    private Object call(String kind, String method, Object... arguments)
            throws ReflectiveOperationException {
        return Overloads.call(classes.load(kind), method, arguments);
    }

    private Object make(String kind) throws ReflectiveOperationException {
        return classes.load(kind).getConstructor().newInstance();
    }

    /** A runner of the class's own may give the tests other names. */
    private Throwable runFour(Class<?> kind, String method)
            throws ReflectiveOperationException {
        boolean hasRunner = false;
        for (Annotation mark : kind.getAnnotations()) {
            hasRunner |= mark.annotationType().getName().endsWith(".RunWith");
        }
        String requests = "org.junit.runner.Request";
        Object request = hasRunner ? call(requests, "aClass", kind)
            : call(requests, "method", kind, method);
        Object core = make("org.junit.runner.JUnitCore");
        Object result = Overloads.call(core, "run", request);
        for (Object failure : (List<?>) Overloads.call(result, "getFailures")) {
            Object about = Overloads.call(failure, "getDescription");
            String name = (String) Overloads.call(about, "getMethodName");
            if (name == null || name.equals("initializationError")
                    || name.split("\\[")[0].equals(method)) {
                return (Throwable) Overloads.call(failure, "getException");
            }
        }
        boolean hasRun = !Overloads.call(result, "getRunCount").equals(0);
        return hasRun ? null : new AssertionError(NOT_RUN);
    }

    private Throwable runFive(Class<?> kind, String method)
            throws ReflectiveOperationException {
        Object builder = call(
            PLATFORM + "launcher.core.LauncherDiscoveryRequestBuilder",
            "request");
        for (Object own : Overloads.methods(kind, method)) {
            Overloads.call(builder, "selectors", call(
                PLATFORM + "engine.discovery.DiscoverySelectors",
                "selectMethod", kind, own));
        }
        Object listener =
            make(PLATFORM + "launcher.listeners.SummaryGeneratingListener");
        Overloads.call(
            call(PLATFORM + "launcher.core.LauncherFactory", "create"),
            "execute", Overloads.call(builder, "build"), listener);
        Object summary = Overloads.call(listener, "getSummary");
        List<?> failures = (List<?>) Overloads.call(summary, "getFailures");
        if (!failures.isEmpty()) {
            return (Throwable) Overloads.call(failures.get(0), "getException");
        }
        Object passed = Overloads.call(summary, "getTestsSucceededCount");
        return passed.equals(0L) ? new AssertionError(NOT_RUN) : null;
    }
}
