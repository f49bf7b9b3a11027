package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.nativebridge.NativeException;

/** The two forms of the {@code frequencies_t} of AMD's libraries. */
enum ClockLevels {
    PLAIN(4, 8),
    WITH_DEEP_SLEEP(8, 16);

    // The libraries' types of clock.
    private static final int GFX = 0;
    private static final int MEMORY = 4;

    private static final int MAX_LEVELS = 33;

    private final int currentOffset;
    private final int levelsOffset;

    ClockLevels(int currentOffset, int levelsOffset) {
        this.currentOffset = currentOffset;
        this.levelsOffset = levelsOffset;
    }

    /** Reads one of the two clocks through a function that takes a device, a type of clock and the struct. */
    void read(SmiCalls calls, String symbol, long device, GpuMetric.Group clock, GpuTracks tracks)
            throws NativeException {
        boolean gfx = clock == GpuMetric.Group.GFX_CLOCK;
        // The index is -1 if no level is current.
        int level =
                calls.query(symbol, device, gfx ? GFX : MEMORY, calls.out) ? calls.result.getInt(currentOffset) : -1;
        if (level >= 0 && level < MAX_LEVELS) {
            tracks.put(
                    gfx ? GpuMetric.GFX_CLOCK : GpuMetric.MEMORY_CLOCK,
                    calls.i64(levelsOffset + level * Long.BYTES) / 1e6);
        }
    }
}
