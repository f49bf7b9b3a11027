package dev.rocprofsys.core.buffer;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that one recording may hold in the application's heap. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public boolean tryReserve(long bytes) {
        if (used.get() + bytes > limit) {
            return false;
        }
        if (used.addAndGet(bytes) <= limit) {
            return true;
        }
        release(bytes);
        return false;
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }

    /** Carves out a share for one use, so that this use cannot starve the others, nor they it. */
    public MemoryBudget share(int divisor) {
        used.addAndGet(limit / divisor);
        return new MemoryBudget(limit / divisor);
    }

    long limit() {
        return limit;
    }

    long available() {
        return limit - used.get();
    }
}
