package dev.rocprofsys.core.buffer;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The bytes that one recording, or one part of it, may hold in the application's heap. */
public final class MemoryBudget {
    /** A share takes its memory from the whole in this many steps. */
    private static final int STEPS = 16;

    private final @Nullable MemoryBudget whole;
    private final long limit;
    private final AtomicLong granted;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this(null, limit, limit);
    }

    private MemoryBudget(@Nullable MemoryBudget whole, long limit, long granted) {
        this.whole = whole;
        this.limit = limit;
        this.granted = new AtomicLong(granted);
    }

    public boolean tryReserve(long bytes) {
        if (used.get() + bytes > limit) {
            return false;
        }
        long total = used.addAndGet(bytes);
        if (total <= granted.get() || growTo(total)) {
            return true;
        }
        release(bytes);
        return false;
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }

    /**
     * A part for one use, so that this use cannot starve the others. It has its first step at once, and takes the rest
     * as it grows, if the buffers have left that much. It gives nothing back.
     */
    public MemoryBudget share(int divisor) {
        long firstStep = limit / divisor / STEPS;
        used.addAndGet(firstStep);
        return new MemoryBudget(this, limit / divisor, firstStep);
    }

    /** For a share that must not depend on what the buffers leave. */
    MemoryBudget takeAllNow() {
        growTo(limit);
        return this;
    }

    public boolean isUnused() {
        return used.get() == 0;
    }

    long limit() {
        return limit;
    }

    long available() {
        return limit - used.get();
    }

    private boolean growTo(long total) {
        for (long had = granted.get(); had < total; had = granted.get()) {
            long step = Math.min(limit - had, Math.max(total - had, limit / STEPS));
            if (whole == null || total > limit || !whole.tryReserve(step)) {
                return false;
            }
            if (!granted.compareAndSet(had, had + step)) {
                whole.release(step);
            }
        }
        return true;
    }
}
