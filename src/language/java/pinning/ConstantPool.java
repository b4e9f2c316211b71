// The table in a class file that names the methods which its code calls. A call
// of a static method is redirected by changing that table alone. Section 4.4 of
// the Java Virtual Machine Specification has the format.
package gridjudge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

final class ConstantPool {
    private static final int COUNT_AT = 8;
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int NAME_AND_TYPE = 12;
    /** By tag, the bytes that follow it. A text has its own length too. */
    private static final int[] SIZES = {
        0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2,
    };

    private final byte[] bytes;
    private final ByteBuffer file;
    /** Where the tag of each entry is. */
    private final int[] places;
    private final int end;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private int count;

    final class Method {
        final String owner;
        final String name;
        final String type;
        private final int place;
        private final int typeEntry;

        private Method(int place) throws IOException {
            int nameAndType = places[number(place + 3)];
            this.place = place;
            typeEntry = number(nameAndType + 3);
            owner = text(number(places[number(place + 1)] + 1));
            name = text(number(nameAndType + 1));
            type = text(typeEntry);
        }
    }

    ConstantPool(byte[] classFile) throws IOException {
        bytes = classFile.clone();
        file = ByteBuffer.wrap(bytes);
        count = number(COUNT_AT);
        places = new int[count];
        int at = COUNT_AT + 2;
        for (int entry = 1; entry < count; ++entry) {
            int tag = bytes[at];
            if (tag >= SIZES.length) throw new IOException("unknown tag");
            places[entry] = at;
            at += 1 + SIZES[tag] + (tag == TEXT ? number(at + 1) : 0);
            if (tag == LONG || tag == DOUBLE) ++entry;
        }
        end = at;
    }

    List<Method> methods() throws IOException {
        List<Method> methods = new ArrayList<>();
        for (int place : places) {
            if (bytes[place] == METHOD || bytes[place] == INTERFACE_METHOD) {
                methods.add(new Method(place));
            }
        }
        return methods;
    }

    void redirect(Method method, String owner, String name) throws IOException {
        int ownerEntry = add(CLASS, addText(owner));
        int nameAndType = add(NAME_AND_TYPE, addText(name), method.typeEntry);
        file.putShort(method.place + 1, (short) ownerEntry);
        file.putShort(method.place + 3, (short) nameAndType);
    }

    /** Null if nothing has changed. */
    byte[] classFile() {
        if (added.size() == 0) return null;
        file.putShort(COUNT_AT, (short) count);
        return ByteBuffer.allocate(bytes.length + added.size())
            .put(bytes, 0, end)
            .put(added.toByteArray())
            .put(bytes, end, bytes.length - end)
            .array();
    }

    private int number(int at) {
        return file.getChar(at);
    }

    private String text(int entry) throws IOException {
        int at = places[entry] + 1;
        return DataInputStream.readUTF(new DataInputStream(
            new ByteArrayInputStream(bytes, at, bytes.length - at)));
    }

    private int addText(String text) throws IOException {
        added.write(TEXT);
        new DataOutputStream(added).writeUTF(text);
        return count++;
    }

    private int add(int tag, int... entries) throws IOException {
        added.write(tag);
        for (int entry : entries) new DataOutputStream(added).writeChar(entry);
        return count++;
    }
}
