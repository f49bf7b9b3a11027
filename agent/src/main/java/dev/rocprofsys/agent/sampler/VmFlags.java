package dev.rocprofsys.agent.sampler;

import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/**
 * HotSpot's boolean flags, found through the tables that it exports for debuggers. JMX can set only a few of them. Every
 * offset comes from those tables, and a JVM that lacks them is left alone.
 */
final class VmFlags {
    private static final int ORIGIN_MASK = 15;

    private final Unsafe memory = Unsafe.getUnsafe();
    private long table;
    private long count;
    private long stride;
    private long nameOffset;
    private long valueOffset;
    private long originOffset;

    VmFlags() {
        try {
            SharedSecrets.getJavaLangAccess()
                    .addExports(Object.class.getModule(), "jdk.internal.loader", VmFlags.class.getModule());
            stride = memory.getLong(entry("Type", "JVMFlag", "") + exported("TypeEntrySizeOffset"));
            nameOffset = fieldOffset("_name");
            valueOffset = fieldOffset("_addr");
            originOffset = fieldOffset("_flags");
            table = staticField("flags");
            // The last entry only marks the end.
            count = staticField("numFlags") - 1;
        } catch (UnsupportedOperationException | LinkageError e) {
            count = 0;
        }
    }

    boolean isOn(String name) {
        long flag = find(name);
        return flag != 0 && memory.getByte(memory.getAddress(flag + valueOffset)) != 0;
    }

    void turnOnUnlessGiven(String name) {
        long flag = find(name);
        if (flag != 0 && (memory.getInt(flag + originOffset) & ORIGIN_MASK) == 0) {
            memory.putByte(memory.getAddress(flag + valueOffset), (byte) 1);
        }
    }

    private long find(String name) {
        for (long flag = table; flag < table + count * stride; flag += stride) {
            if (pointsTo(flag + nameOffset, name)) {
                return flag;
            }
        }
        return 0;
    }

    private long fieldOffset(String field) {
        return memory.getLong(entry("Struct", "JVMFlag", field) + exported("StructEntryOffsetOffset"));
    }

    private long staticField(String field) {
        long entry = entry("Struct", "JVMFlag", field);
        return memory.getAddress(memory.getAddress(entry + exported("StructEntryAddressOffset")));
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

    private boolean pointsTo(long pointer, String text) {
        long chars = memory.getAddress(pointer);
        for (int i = 0; i < text.length(); i++) {
            if (memory.getByte(chars + i) != text.charAt(i)) {
                return false;
            }
        }
        return memory.getByte(chars + text.length()) == 0;
    }
}
