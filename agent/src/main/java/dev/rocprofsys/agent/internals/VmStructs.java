package dev.rocprofsys.agent.internals;

import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/**
 * The tables in which HotSpot describes its own structures to debuggers. Each method throws {@link
 * UnsupportedOperationException} or a {@link LinkageError} on a JVM that lacks what it asks for.
 */
final class VmStructs {
    private final Unsafe memory = Unsafe.getUnsafe();

    VmStructs() {
        SharedSecrets.getJavaLangAccess()
                .addExports(Object.class.getModule(), "jdk.internal.loader", VmStructs.class.getModule());
    }

    long sizeOf(String type) {
        return memory.getLong(entry("Type", type, "") + exported("TypeEntrySizeOffset"));
    }

    long offsetOf(String type, String field) {
        return memory.getLong(entry("Struct", type, field) + exported("StructEntryOffsetOffset"));
    }

    long staticField(String type, String field) {
        return memory.getAddress(
                memory.getAddress(entry("Struct", type, field) + exported("StructEntryAddressOffset")));
    }

    /** Whether the pointer at that address leads to this C string. */
    boolean pointsTo(long address, String text) {
        long chars = memory.getAddress(address);
        for (int i = 0; i < text.length(); i++) {
            if (memory.getByte(chars + i) != text.charAt(i)) {
                return false;
            }
        }
        return memory.getByte(chars + text.length()) == 0;
    }

    /** Searches the table of fields ({@code Struct}), or that of types, whose entries have no field. */
    private long entry(String kind, String type, String field) {
        long step = exported(kind + "EntryArrayStride");
        long typeName = exported(kind + "EntryTypeNameOffset");
        long fieldName = exported("StructEntryFieldNameOffset");
        for (long entry = exported(kind + "s"); memory.getAddress(entry + typeName) != 0; entry += step) {
            if (pointsTo(entry + typeName, type) && (field.isEmpty() || pointsTo(entry + fieldName, field))) {
                return entry;
            }
        }
        throw new UnsupportedOperationException(type + " " + field);
    }

    /** The JDK's own libraries link against the JVM, so a search of them finds its symbols. */
    private long exported(String name) {
        long address = BootLoader.getNativeLibraries().find("gHotSpotVM" + name);
        if (address == 0 || memory.addressSize() != Long.BYTES) {
            throw new UnsupportedOperationException(name);
        }
        return memory.getLong(address);
    }
}
