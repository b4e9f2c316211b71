// Gives a line at a time, so that it can count them.
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;

final class Keyboard extends InputStream {
    private final Iterator<String> lines;
    private byte[] line = new byte[0];
    private int place;
    private int taken;
    private boolean hasRunOut;

    Keyboard(List<String> lines) {
        this.lines = lines.iterator();
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
    }

    @Override
    public int read(byte[] into, int from, int most) {
        if (place == line.length) {
            hasRunOut = !lines.hasNext();
            if (hasRunOut) return -1;
            line = (lines.next() + "\n").getBytes(StandardCharsets.UTF_8);
            place = 0;
            ++taken;
        }
        int size = Math.min(most, line.length - place);
        System.arraycopy(line, place, into, from, size);
        place += size;
        return size;
    }

    void report() throws IOException {
        if (taken > 0) Requests.say("<", String.valueOf(taken));
        if (hasRunOut) Requests.say("?");
        taken = 0;
        hasRunOut = false;
    }
}
