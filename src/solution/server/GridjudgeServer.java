import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;

/**
 * Runs a main class once for each game, with its classes loaded anew, so that
 * their static fields start afresh. process/server/mod.rs has the protocol.
 */
public class GridjudgeServer {
    private static final int LENGTH_DIGITS = 8;
    /** Less than a new JVM gives, since compiled frames are smaller. */
    private static final long STACK = 1 << 20;
    /** Each game that calls exit leaves a thread behind. */
    private static final int MOST_THREADS = 60;
    private static final OutputStream OUT =
        new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERR =
        new FileOutputStream(FileDescriptor.err);
    private static final BlockingQueue<Integer> STATUS =
        new LinkedBlockingQueue<>();

    /** Takes the class path and the main class. */
    public static void main(String[] arguments) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        for (int status = 0; Thread.activeCount() < MOST_THREADS;) {
            ERR.write(bytes("\0end " + status + "\0"));
            int length = Integer.parseInt(receive(requests, LENGTH_DIGITS));
            String[] fields = receive(requests, length).split("\0", -1);
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
            try (Loader loader = new Loader(arguments[0])) {
                status = play(loader, arguments[1], fields);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /**
     * Stands in for System.exit. Like that, it never returns, and runs no
     * finally block.
     */
    public static void exit(int status) {
        STATUS.add(status & 0xff);
        new Semaphore(0).acquireUninterruptibly();
    }

    private static int play(Loader loader, String mainClass, String[] fields)
        throws Exception {
        int first = 3 + Integer.parseInt(fields[2]);
        String[] arguments = Arrays.copyOfRange(fields, 3, first);
        List<String> pieces =
            Arrays.asList(fields).subList(first, fields.length - 1);
        System.setIn(new BufferedInputStream(new Pieces(pieces.iterator())));
        System.setOut(printingTo(OUT));
        System.setErr(printingTo(ERR));
        Method main = loader.loadClass(mainClass)
            .getMethod("main", String[].class);
        main.setAccessible(true);
        ThreadGroup threads = new ThreadGroup("main");
        Thread game = new Thread(threads, null, "main", STACK) {
            @Override
            public void run() {
                STATUS.add(call(main, arguments));
            }
        };
        game.setContextClassLoader(loader);
        game.start();
        int status = STATUS.take();
        // A thread of the game's own could disturb the next game.
        if (threads.activeCount() > (game.isAlive() ? 1 : 0)) {
            game.join(50);
            if (threads.activeCount() > 0) {
                Runtime.getRuntime().halt(1);
            }
        }
        return status;
    }

    private static int call(Method main, String[] arguments) {
        try {
            main.invoke(null, (Object) arguments);
            return 0;
        } catch (ReflectiveOperationException | Error error) {
            // Only an ordinary start can say how the JVM reports it.
            return -6;
        }
    }

    /** As in a new JVM, each print is sent at once, and a lone byte is not. */
    private static PrintStream printingTo(OutputStream stream)
        throws IOException {
        OutputStream staysOpen = new BufferedOutputStream(stream, 8192) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
        return new PrintStream(staysOpen, true, "UTF-8");
    }

    private static String receive(DataInputStream requests, int length)
        throws IOException {
        byte[] bytes = new byte[length];
        requests.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Standard input, which marks the output before each new piece. */
    private static class Pieces extends InputStream {
        private final Iterator<String> pieces;
        private InputStream unread = new ByteArrayInputStream(new byte[0]);
        private boolean hasEnded;

        Pieces(Iterator<String> pieces) {
            this.pieces = pieces;
        }

        @Override
        public int read(byte[] buffer, int at, int room) throws IOException {
            return current().read(buffer, at, room);
        }

        @Override
        public int read() throws IOException {
            return current().read();
        }

        @Override
        public int available() throws IOException {
            return unread.available();
        }

        private InputStream current() throws IOException {
            if (unread.available() == 0 && !hasEnded) {
                OUT.write(bytes("\0turn\0"));
                if (!pieces.hasNext()) {
                    exit(0);
                }
                unread = new ByteArrayInputStream(bytes(pieces.next()));
                hasEnded = unread.available() == 0;
            }
            return unread;
        }
    }

    /** Loads the solution's classes, with their calls of exit turned to us. */
    private static class Loader extends URLClassLoader {
        private static final Map<String, byte[]> READ =
            new ConcurrentHashMap<>();

        Loader(String classPath) throws IOException {
            super(new URL[0], GridjudgeServer.class.getClassLoader());
            for (String place : classPath.split(File.pathSeparator)) {
                addURL(new File(place).getCanonicalFile().toURI().toURL());
            }
        }

        @Override
        protected Class<?> findClass(String name)
            throws ClassNotFoundException {
            if (!READ.containsKey(name)) {
                String path = name.replace('.', '/') + ".class";
                try (InputStream file = getResourceAsStream(path)) {
                    byte[] code = file.readAllBytes();
                    haltIfItWorksAtExit(code);
                    READ.put(name, Exits.redirected(code));
                } catch (IOException | NullPointerException cause) {
                    throw new ClassNotFoundException(name, cause);
                }
            }
            byte[] code = READ.get(name);
            return defineClass(name, code, 0, code.length);
        }

        /** That work is only done when a JVM ends. */
        private static void haltIfItWorksAtExit(byte[] code) {
            String text = new String(code, StandardCharsets.ISO_8859_1);
            if (text.contains("addShutdownHook")
                || text.contains("deleteOnExit")) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    /** Edits a class's constant pool: see the JVM specification, 4.4. */
    private static class Exits {
        private static final int COUNT_AT = 8;
        private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7;
        private static final int METHOD = 10;
        /** Of an entry after its tag, by tag. */
        private static final int[] SIZES =
            {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

        private final ByteBuffer file;
        /** Where each entry starts. The first is where the last one ends. */
        private final int[] starts;

        private Exits(byte[] code) {
            file = ByteBuffer.wrap(code);
            starts = new int[file.getChar(COUNT_AT)];
            int at = COUNT_AT + 2;
            for (int entry = 1; entry < starts.length; entry++) {
                int tag = code[at];
                starts[entry] = at;
                at += 1 + SIZES[tag] + (tag == TEXT ? file.getChar(at + 1) : 0);
                entry += tag == LONG || tag == DOUBLE ? 1 : 0;
            }
            starts[0] = at;
        }

        static byte[] redirected(byte[] code) throws IOException {
            Exits pool = new Exits(code);
            int count = pool.starts.length, end = pool.starts[0];
            for (int entry = 1; entry < count; entry++) {
                if (pool.isExit(pool.starts[entry])) {
                    pool.file.putChar(pool.starts[entry] + 1, (char) count);
                }
            }
            pool.file.putChar(COUNT_AT, (char) (count + 2));
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            DataOutputStream edited = new DataOutputStream(whole);
            edited.write(code, 0, end);
            edited.writeByte(CLASS);
            edited.writeShort(count + 1);
            edited.writeByte(TEXT);
            edited.writeUTF(GridjudgeServer.class.getName());
            edited.write(code, end, code.length - end);
            return whole.toByteArray();
        }

        private boolean isExit(int at) {
            return file.get(at) == METHOD
                && nameOf(file.getChar(at + 1)).equals("java/lang/System")
                && nameOf(file.getChar(at + 3)).equals("exit");
        }

        /** Of a class or a member: the entries of both begin with a name. */
        private String nameOf(int entry) {
            int at = starts[file.getChar(starts[entry] + 1)];
            return new String(file.array(), at + 3, file.getChar(at + 1),
                StandardCharsets.UTF_8);
        }
    }
}
