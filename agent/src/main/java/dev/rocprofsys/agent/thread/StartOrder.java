package dev.rocprofsys.agent.thread;

import java.util.concurrent.atomic.AtomicInteger;

/** Numbers the application's first platform threads as the native tool does: 0 for main, then as they start. */
public final class StartOrder {
    private final long[] javaIds = new long[4096];
    private final AtomicInteger count = new AtomicInteger();

    void add(long javaId) {
        int index = count.get() < javaIds.length ? count.getAndIncrement() : javaIds.length;
        if (index < javaIds.length) {
            javaIds[index] = javaId;
        }
    }

    public boolean isAt(int index, long javaId) {
        return javaId != 0 && index < javaIds.length && javaIds[index] == javaId;
    }
}
