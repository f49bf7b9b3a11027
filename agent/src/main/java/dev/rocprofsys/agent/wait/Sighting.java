package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.clock.CpuClock;
import dev.rocprofsys.agent.internals.JdkThreads;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import org.jspecify.annotations.Nullable;

/**
 * A thread that was seen waiting, at some moment between two times.
 *
 * @param progress changes whenever the thread gets on, so equal values mean one unbroken wait
 * @param ownerId the Java id of the thread that holds the monitor, or -1
 */
record Sighting(
        Thread.State state,
        long before,
        long after,
        long progress,
        @Nullable String lockClass,
        int lockHash,
        long ownerId,
        @Nullable String ownerName) {

    /** Null if the thread is not waiting. The JVM tells a platform thread's monitor and its owner without a safepoint. */
    static @Nullable Sighting of(Watched thread) {
        ThreadWaits waits = thread.waits;
        boolean nativeCalls = thread.earlierCallsUntil != 0;
        if (!nativeCalls && !isWaiting(waits.thread.getState())) {
            return null;
        }
        ThreadMXBean bean = JdkThreads.isVirtual(waits.thread) ? null : CpuClock.bean();
        long before = System.nanoTime();
        long lastEvent = waits.recorder.lastTime();
        ThreadInfo info = bean == null ? null : bean.getThreadInfo(JdkThreads.idOf(waits.thread));
        Thread.State state = info != null ? info.getThreadState() : waits.thread.getState();
        long after = System.nanoTime();
        if (waits.since() != 0) {
            return null;
        } else if (!isWaiting(state)) {
            // To the JVM, a thread that blocks in a system call is running. Its CPU clock stands still, though.
            long cpuTime = nativeCalls && bean != null && info != null && info.isInNative()
                    ? bean.getThreadCpuTime(info.getThreadId())
                    : -1;
            return cpuTime < 0 ? null : new Sighting(state, before, after, cpuTime, null, 0, -1, null);
        } else if (info == null) {
            return new Sighting(state, before, after, lastEvent, null, 0, -1, null);
        }
        LockInfo lock = info.getLockInfo();
        return new Sighting(
                state,
                before,
                after,
                lastEvent + info.getBlockedCount() + info.getWaitedCount(),
                lock == null ? null : lock.getClassName(),
                lock == null ? 0 : lock.getIdentityHashCode(),
                info.getLockOwnerId(),
                info.getLockOwnerName());
    }

    boolean continues(Sighting earlier) {
        return state == earlier.state && progress == earlier.progress;
    }

    private static boolean isWaiting(Thread.State state) {
        return state == Thread.State.BLOCKED || state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    }
}
