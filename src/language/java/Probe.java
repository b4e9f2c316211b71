// Built into a copy of the reference, which it then runs once for each input.
// See reference/probe.
package gridjudge;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public final class Probe {
    private static final int FIRST_PAIRS = 6;
    private static final int MOST_CALLERS = 2;
    private static final DataInputStream REPLIES =
        new DataInputStream(new FileInputStream(FileDescriptor.in));
    private static final PrintStream REPORTS = stream(FileDescriptor.err);
    private static final StringBuilder PAIRS = new StringBuilder();

    private static ClassLoader loader;
    private static long[] counts;
    private static int[] pairs;
    private static int[] outcomes;
    private static long mutant;
    private static long steps;
    private static long mostSteps;

    /** Ends a run, as System.exit would. */
    private static final class Stop extends Error {
        private static final long serialVersionUID = 1;
        private final int status;

        Stop(int status) {
            this.status = status;
        }
    }

    public static void exit(int status) {
        throw new Stop(status);
    }

    public static boolean at(int site) {
        if (loader == null) return false;
        if (++steps > mostSteps) exit(0);
        ++counts[site];
        return site == mutant;
    }

    public static double number(double operand) {
        return operand;
    }

    public static double number(Object operand) {
        boolean isNumber = operand instanceof Number;
        return isNumber ? ((Number) operand).doubleValue() : Double.NaN;
    }

    /** Keeps the first pairs, and the first that is less, equal and greater. */
    public static boolean compare(int site, double left, double right) {
        if (loader == null) return false;
        int outcome = left < right ? 1 : left > right ? 2 : 4;
        if (pairs[site] < FIRST_PAIRS || (outcomes[site] & outcome) == 0) {
            ++pairs[site];
            outcomes[site] |= outcome;
            PAIRS.append("\036c " + site + " " + left + " " + right + "\n");
        }
        return false;
    }

    public static void serve() {
        if (loader != null) return;
        try {
            while (true) {
                String request = new String(ask(), StandardCharsets.UTF_8);
                report(run(request.split("\0", -1)));
            }
        } catch (IOException | ReflectiveOperationException cause) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** A driver of calls, which is a server itself, calls this too. */
    public static void begin(String request) {
        String[] settings = request.split(" ");
        counts = new long[Integer.parseInt(settings[0])];
        pairs = new int[counts.length];
        outcomes = new int[counts.length];
        mutant = Long.parseLong(settings[1]);
        mostSteps = Long.parseLong(settings[2]);
        steps = 0;
        PAIRS.setLength(0);
        loader = Probe.class.getClassLoader();
    }

    /** Its classes are loaded anew, so that no run sees another's fields. */
    private static int run(String[] request)
            throws IOException, ReflectiveOperationException {
        begin(request[0]);
        restartClockAndSeed();
        System.setIn(new Keyboard());
        System.setOut(stream(FileDescriptor.out));
        Object arguments = Arrays.copyOfRange(request, 1, request.length);
        try (URLClassLoader own = new OwnClasses()) {
            loader = own;
            String name = System.getProperty("sun.java.command").split(" ")[0];
            Method main = own.loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, arguments);
            return 0;
        } catch (InvocationTargetException | LinkageError thrown) {
            Throwable cause = thrown.getCause();
            if (cause instanceof Stop) return ((Stop) cause).status;
            REPORTS.println("Exception in thread \"main\" " + cause);
            return 1;
        }
    }

    private static void restartClockAndSeed()
            throws ReflectiveOperationException {
        try {
            Class<?> pinned = Class.forName("gridjudge.Pinned");
            pinned.getMethod("startAgain").invoke(null);
        } catch (ClassNotFoundException absent) {
            // The test has no clock or seed of its own.
        }
    }

    private static void report(int status) {
        System.out.flush();
        report();
        REPORTS.print("\036e " + (status & 255) + "\n");
    }

    public static void report() {
        for (int site = 0; site < counts.length; ++site) {
            if (counts[site] == 0) continue;
            REPORTS.print("\036n " + site + " " + counts[site] + "\n");
        }
        REPORTS.print(PAIRS + (steps > mostSteps ? "\036h\n" : ""));
        REPORTS.print("\036s " + steps + "\n");
        REPORTS.flush();
    }

    /** Waits for a reply, which has its size in front. */
    private static byte[] ask() throws IOException {
        REPORTS.print("\036?\n");
        REPORTS.flush();
        byte[] digits = new byte[10];
        REPLIES.readFully(digits);
        String written = new String(digits, StandardCharsets.UTF_8);
        int size = Integer.parseInt(written.trim());
        if (size < 0) exit(0);
        byte[] reply = new byte[size];
        REPLIES.readFully(reply);
        return reply;
    }

    /** The read, the method that it calls, and its callers. */
    private static String where() {
        List<StackFrame> frames = new ArrayList<>();
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .forEach(frames::add);
        String read = null;
        String called = "-";
        List<String> callers = new ArrayList<>();
        for (StackFrame frame : frames) {
            int line = frame.getLineNumber();
            String caller = line + ":" + frame.getByteCodeIndex();
            if (frame.getDeclaringClass().getClassLoader() != loader) {
                called = frame.getMethodName();
            } else if (read == null) {
                String label = frame.getFileName() + ":" + called;
                read = line + " " + label + " " + frame.getByteCodeIndex();
            } else if (callers.size() < MOST_CALLERS) {
                callers.add(caller);
            }
        }
        return "\036r " + read + " " + String.join(",", callers) + "\n";
    }

    private static PrintStream stream(FileDescriptor to) {
        return new PrintStream(
                new BufferedOutputStream(new FileOutputStream(to)), false,
                StandardCharsets.UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    private static final class Keyboard extends InputStream {
        private byte[] text = new byte[0];
        private int taken;
        private boolean hasEnded;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
        }

        @Override
        public int read(byte[] into, int from, int most) throws IOException {
            if (taken == text.length && !hasEnded) {
                System.out.flush();
                REPORTS.print(where());
                text = ask();
                taken = 0;
                hasEnded = text.length == 0;
            }
            if (hasEnded) return -1;
            int size = Math.min(most, text.length - taken);
            System.arraycopy(text, taken, into, from, size);
            taken += size;
            return size;
        }
    }

    private static final class OwnClasses extends URLClassLoader {
        OwnClasses() throws IOException {
            super(new URL[0], ClassLoader.getPlatformClassLoader());
            String paths = System.getProperty("java.class.path");
            for (String path : paths.split(File.pathSeparator)) {
                addURL(new File(path).toURI().toURL());
            }
        }

        @Override
        protected Class<?> findClass(String name)
                throws ClassNotFoundException {
            boolean isShared = name.equals(Probe.class.getName());
            return isShared ? Probe.class : super.findClass(name);
        }
    }
}
