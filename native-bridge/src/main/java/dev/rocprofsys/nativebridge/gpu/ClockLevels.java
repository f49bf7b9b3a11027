package dev.rocprofsys.nativebridge.gpu;

/** The two forms of the {@code frequencies_t} of AMD's libraries. */
enum ClockLevels {
    PLAIN(4, 8),
    WITH_DEEP_SLEEP(8, 16);

    private static final int MAX_LEVELS = 33;

    private final int currentOffset;
    private final int levelsOffset;

    ClockLevels(int currentOffset, int levelsOffset) {
        this.currentOffset = currentOffset;
        this.levelsOffset = levelsOffset;
    }

    /** Decodes the last call's result, in which the index is -1 if no level is current. */
    double currentMegahertz(Calls calls) {
        int level = calls.out.getInt(currentOffset);
        return level < 0 || level >= MAX_LEVELS ? Double.NaN : calls.i64(levelsOffset + level * Long.BYTES) / 1e6;
    }
}
