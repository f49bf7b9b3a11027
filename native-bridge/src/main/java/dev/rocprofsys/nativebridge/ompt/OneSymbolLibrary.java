package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.Libc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Gives an address a name that every library of the process can link to. It writes a shared library with no code and
 * one absolute symbol, so the jar needs no compiled shim. The library lives in memory, where no child inherits it.
 */
final class OneSymbolLibrary {
    private static final int HEADER_BYTES = 64;
    private static final int SEGMENT_BYTES = 56;
    private static final int SYMBOL_BYTES = 24;

    // Where each part starts.
    private static final int DYNAMIC = 256;
    private static final int HASH = 352;
    private static final int SYMBOLS = 376;
    private static final int STRINGS = 424;
    private static final int SIZE = 512;

    private static final int MFD_CLOEXEC = 1;

    private OneSymbolLibrary() {}

    static void publish(String symbol, long address) throws NativeException {
        byte[] image = image(symbol, address);
        // It stays open. The linker knows a library by its path, and would take the next file of that number for it.
        int file = Libc.memfd_create("rocprof-sys", MFD_CLOEXEC);
        long library = file >= 0 && Libc.write(file, image, SIZE) == SIZE
                ? Libc.dlopen("/proc/self/fd/" + file, Libc.RTLD_LAZY | Libc.RTLD_GLOBAL)
                : 0;
        if (library == 0) {
            throw new NativeException("cannot load a library from memory to define " + symbol);
        }
        if (Libc.dlsym(library, symbol) != address) {
            Libc.dlclose(library);
            throw new NativeException("the dynamic linker moves absolute symbols; glibc 2.28 or later is needed");
        }
    }

    private static byte[] image(String symbol, long address) {
        ByteBuffer elf = ByteBuffer.allocate(SIZE).order(ByteOrder.LITTLE_ENDIAN);
        putHeader(elf);
        putSegment(elf, /* PT_LOAD */ 1, 0, SIZE, 0x10000);
        putSegment(elf, /* PT_DYNAMIC */ 2, DYNAMIC, HASH - DYNAMIC, 8);
        // Without this the linker would make every stack executable, and remove the JVM's guard pages on the way.
        putSegment(elf, /* PT_GNU_STACK */ 0x6474e551, 0, 0, 16);

        elf.position(DYNAMIC);
        elf.putLong(/* DT_HASH */ 4).putLong(HASH);
        elf.putLong(/* DT_STRTAB */ 5).putLong(STRINGS);
        elf.putLong(/* DT_SYMTAB */ 6).putLong(SYMBOLS);
        elf.putLong(/* DT_STRSZ */ 10).putLong(SIZE - STRINGS);
        elf.putLong(/* DT_SYMENT */ 11).putLong(SYMBOL_BYTES);

        // One bucket and two symbols. The bucket holds symbol 1, since symbol 0 is always empty.
        elf.position(HASH).putInt(1).putInt(2).putInt(1);

        elf.position(SYMBOLS + SYMBOL_BYTES).putInt(/* the name's offset */ 1);
        elf.put(/* STB_GLOBAL, STT_FUNC */ (byte) 0x12).put(/* STV_DEFAULT */ (byte) 0);
        elf.putShort(/* SHN_ABS */ (short) 0xfff1).putLong(address);

        elf.position(STRINGS + 1).put(symbol.getBytes(StandardCharsets.US_ASCII));
        return elf.array();
    }

    private static void putHeader(ByteBuffer elf) {
        boolean arm = "aarch64".equals(System.getProperty("os.arch"));
        elf.put(new byte[] {0x7f, 'E', 'L', 'F', /* 64 bits */ 2, /* little-endian */ 1, /* version */ 1});
        elf.position(16).putShort(/* ET_DYN */ (short) 3);
        elf.putShort((short) (arm ? /* EM_AARCH64 */ 183 : /* EM_X86_64 */ 62)).putInt(/* version */ 1);
        elf.position(32).putLong(/* where the segments are listed */ HEADER_BYTES);
        elf.position(52).putShort((short) HEADER_BYTES).putShort((short) SEGMENT_BYTES);
        elf.putShort(/* segments */ (short) 3).position(HEADER_BYTES);
    }

    private static void putSegment(ByteBuffer elf, int type, long start, long size, long alignment) {
        elf.putInt(type).putInt(/* PF_R, PF_W */ 6);
        elf.putLong(start).putLong(start).putLong(start);
        elf.putLong(size).putLong(size).putLong(alignment);
    }
}
