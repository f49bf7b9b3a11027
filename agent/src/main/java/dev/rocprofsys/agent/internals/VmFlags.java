package dev.rocprofsys.agent.internals;

import jdk.internal.misc.Unsafe;

/**
 * HotSpot's boolean flags, found through the tables that it exports for debuggers. JMX can set only a few of them. Every
 * offset comes from those tables, and a JVM that lacks them is left alone.
 */
public final class VmFlags {
    private static final String FLAG = "JVMFlag";
    private static final int ORIGIN_MASK = 15;

    private final Unsafe memory = Unsafe.getUnsafe();
    private final VmStructs structs = new VmStructs();
    private long table;
    private long count;
    private long stride;
    private long nameOffset;
    private long valueOffset;
    private long originOffset;

    public VmFlags() {
        try {
            stride = structs.sizeOf(FLAG);
            nameOffset = structs.offsetOf(FLAG, "_name");
            valueOffset = structs.offsetOf(FLAG, "_addr");
            originOffset = structs.offsetOf(FLAG, "_flags");
            table = structs.staticField(FLAG, "flags");
            // The last entry only marks the end.
            count = structs.staticField(FLAG, "numFlags") - 1;
        } catch (UnsupportedOperationException | LinkageError e) {
            count = 0;
        }
    }

    public boolean isOn(String name) {
        long flag = find(name);
        return flag != 0 && memory.getByte(memory.getAddress(flag + valueOffset)) != 0;
    }

    public void turnOnUnlessGiven(String name) {
        long flag = find(name);
        if (flag != 0 && (memory.getInt(flag + originOffset) & ORIGIN_MASK) == 0) {
            memory.putByte(memory.getAddress(flag + valueOffset), (byte) 1);
        }
    }

    private long find(String name) {
        for (long flag = table; flag < table + count * stride; flag += stride) {
            if (structs.pointsTo(flag + nameOffset, name)) {
                return flag;
            }
        }
        return 0;
    }
}
