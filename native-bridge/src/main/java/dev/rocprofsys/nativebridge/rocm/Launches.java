package dev.rocprofsys.nativebridge.rocm;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The latest calls that gave the GPU work, by the correlation id that their records will carry. */
final class Launches {
    private static final int SLOTS = 1 << 14;

    record Launch(long id, long time, long arrow) {}

    private final AtomicLong lastId = new AtomicLong();
    private final AtomicReferenceArray<@Nullable Launch> slots = new AtomicReferenceArray<>(SLOTS);

    /** Returns the launch's correlation id, which is never 0. */
    long add(long time, long arrow) {
        long id = lastId.incrementAndGet();
        slots.set(slotOf(id), new Launch(id, time, arrow));
        return id;
    }

    /** A graph's launch has many records, but an arrow has one head. So only the first of them gets the launch. */
    @Nullable
    Launch take(long id) {
        Launch launch = slots.get(slotOf(id));
        return launch != null && launch.id == id && slots.compareAndSet(slotOf(id), launch, null) ? launch : null;
    }

    /** Whether so many launches have followed this one that it is no longer known. */
    boolean hasForgotten(long id) {
        return id != 0 && lastId.get() - id >= SLOTS;
    }

    private static int slotOf(long id) {
        return (int) id & (SLOTS - 1);
    }
}
