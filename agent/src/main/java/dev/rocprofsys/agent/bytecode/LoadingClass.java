package dev.rocprofsys.agent.bytecode;

import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/**
 * A class as the JVM shows it to an agent.
 *
 * @param name with dots
 * @param isNew false if the class has been loaded before, and so must keep its members and their modifiers
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy of each class would be waste.
public record LoadingClass(
        String name,
        Module module,
        @Nullable ClassLoader loader,
        @Nullable ProtectionDomain domain,
        boolean isNew,
        byte[] bytes) {
    private static final int UTF8 = 1;

    /** The size of each kind of constant, with its tag, as in section 4.4 of the JVM's specification. */
    private static final int[] SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    public boolean isOfJdk() {
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Whether its constant pool has one of these ASCII names. Every class is asked, so this does without ASM. */
    public boolean mentions(String... names) {
        int position = 10;
        for (int left = unsigned(8) - 1; left > 0; left--) {
            int tag = bytes[position];
            int length = tag == UTF8 ? unsigned(position + 1) : 0;
            for (int i = 0; length > 0 && i < names.length; i++) {
                if (names[i].length() == length && isAt(position + 3, names[i])) {
                    return true;
                }
            }
            position += SIZES[tag] + length;
            // A long or a double counts as two.
            left -= SIZES[tag] == 9 ? 1 : 0;
        }
        return false;
    }

    private boolean isAt(int position, String name) {
        int same = 0;
        while (same < name.length() && bytes[position + same] == name.charAt(same)) {
            same++;
        }
        return same == name.length();
    }

    private int unsigned(int position) {
        return (bytes[position] & 0xFF) << Byte.SIZE | (bytes[position + 1] & 0xFF);
    }
}
