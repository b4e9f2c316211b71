// How a driver is asked, and how it answers. See process/program/driver.rs and
// dialogue/calls/reply.rs. No driver has a lambda, since the first one costs
// as much as a hundred tests.
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

final class Requests {
    private static final int LONGEST_TEXT = 2000;
    private static final DataInputStream IN =
        new DataInputStream(new FileInputStream(FileDescriptor.in));
    private static final OutputStream OUT =
        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private static final OutputStream ERR =
        new FileOutputStream(FileDescriptor.err);

    final String probes;
    final List<String> keyboard;
    final List<String> statements;

    private Requests(List<String> lines) {
        int end = 2 + Integer.parseInt(lines.get(1));
        probes = lines.get(0);
        keyboard = lines.subList(2, end);
        statements = lines.subList(end, lines.size());
    }

    /** Ends the program if there is none, whatever threads it has. */
    static Requests next() throws IOException {
        send();
        ERR.write(new byte[] {0x1e, '?', '\n'});
        try {
            String text = take(Integer.parseInt(take(10).trim()));
            return new Requests(Arrays.asList(text.split("\n", -1)));
        } catch (IOException end) {
            Runtime.getRuntime().halt(0);
            throw end;
        }
    }

    private static String take(int size) throws IOException {
        byte[] bytes = new byte[size];
        IN.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** What is printed goes between the records, in order. */
    static PrintStream screen() throws IOException {
        return new PrintStream(OUT, true, "UTF-8") {
            @Override
            public void close() {
                flush();
            }
        };
    }

    /** The record waits until something is sent. */
    static void say(String... fields) throws IOException {
        String record = "\036" + String.join("\t", fields) + "\n";
        OUT.write(record.getBytes(StandardCharsets.UTF_8));
    }

    static void send() throws IOException {
        OUT.flush();
    }

    /** With the innermost line in a class of the solution's. */
    static void sayRaised(Throwable error, Classes own) throws IOException {
        boolean isWrapped = error instanceof ExceptionInInitializerError;
        Throwable cause = isWrapped ? error.getCause() : error;
        StringBuilder kinds = new StringBuilder();
        for (Class<?> kind = cause.getClass(); kind != Object.class;
                kind = kind.getSuperclass()) {
            kinds.append(kinds.length() == 0 ? "" : ",");
            kinds.append(kind.getSimpleName());
        }
        String file = "";
        String line = "";
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (own.has(frame.getClassName())) {
                file = String.valueOf(frame.getFileName());
                line = String.valueOf(frame.getLineNumber());
                break;
            }
        }
        String text = cause.getMessage() == null ? "" : cause.getMessage();
        text = text.replaceAll("[\\s\\x1e]+", " ").trim();
        text = text.substring(0, Math.min(text.length(), LONGEST_TEXT));
        say("!", kinds.toString(), text, file, line);
    }
}
