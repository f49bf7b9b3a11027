package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.nativebridge.merge.ArrowIds;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The latest calls that gave the GPU work, by the correlation id that the work's records will carry. */
public final class Launches {
    private static final int SLOTS = 1 << 16;

    /** The arrow is 0 if the call is not in the trace, or if earlier work has taken the arrow. */
    record Launch(long time, long arrow) {}

    private final ArrowIds arrows = new ArrowIds();
    private final Losses losses;
    private final long[] ids = new long[SLOTS];
    private final long[] times = new long[SLOTS];
    private final BitSet untakenArrows = new BitSet(SLOTS);

    public Launches(Losses losses) {
        this.losses = losses;
    }

    long arrowOf(long id) {
        return arrows.of(id);
    }

    void add(long id, long time, boolean drawn) {
        int slot = slotOf(id);
        ids[slot] = id;
        times[slot] = time;
        untakenArrows.set(slot, drawn);
    }

    /** A graph's launch has many records, but an arrow has one head. So only the first of them gets the arrow. */
    @Nullable
    Launch take(long id) {
        int slot = slotOf(id);
        if (id == 0 || ids[slot] < id) {
            return null;
        }
        if (ids[slot] > id) {
            losses.drop(Losses.Cause.ARROW, 1);
            return null;
        }
        long arrow = untakenArrows.get(slot) ? arrows.of(id) : 0;
        untakenArrows.clear(slot);
        return new Launch(times[slot], arrow);
    }

    private static int slotOf(long id) {
        return (int) id & (SLOTS - 1);
    }
}
