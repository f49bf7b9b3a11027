package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import java.util.concurrent.locks.LockSupport;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Parking, in which every queue, lock, latch and future of {@code java.util.concurrent} ends. */
public abstract class ParkEvents extends Hook {
    public static final long NO_TIMEOUT = Long.MAX_VALUE;

    private static final String LOCK_SUPPORT = "java/util/concurrent/locks/LockSupport.";
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** Returns a value other than 0, such as the time, if {@link #parked} is to be given that. */
    protected abstract long parking(@Nullable Object blocker, long timeoutNanos);

    @After(of = {"park", "parkNanos", "parkUntil"})
    public abstract void parked(@Advice.Enter long since, @Advice.Argument(0) @Nullable Object blocker);

    @Before(LOCK_SUPPORT + "unpark(")
    public abstract boolean unparking(@Advice.Argument(0) @Nullable Thread thread);

    @After(of = "unparking")
    public void unparked() {}

    /** A virtual thread that parks cannot leave its carrier. */
    @Before(value = "java/lang/VirtualThread.parkOnCarrierThread(", since = 21)
    public void pinning() {}

    @Before(LOCK_SUPPORT + "park(L")
    public final long park(@Advice.Argument(0) Object blocker) {
        return parking(blocker, NO_TIMEOUT);
    }

    @Before(LOCK_SUPPORT + "parkNanos(L")
    public final long parkNanos(@Advice.Argument(0) Object blocker, @Advice.Argument(1) long nanos) {
        return parking(blocker, nanos);
    }

    @Before(LOCK_SUPPORT + "parkUntil(L")
    public final long parkUntil(@Advice.Argument(0) Object blocker, @Advice.Argument(1) long epochMillis) {
        return parking(blocker, nanosUntil(epochMillis));
    }

    // The JDK's own callers of the overloads below have set their blocker beforehand.

    @Before(LOCK_SUPPORT + "park()")
    public final long plainPark() {
        return parking(currentBlocker(), NO_TIMEOUT);
    }

    @Before(LOCK_SUPPORT + "parkNanos(J")
    public final long plainParkNanos(@Advice.Argument(0) long nanos) {
        return parking(currentBlocker(), nanos);
    }

    @Before(LOCK_SUPPORT + "parkUntil(J")
    public final long plainParkUntil(@Advice.Argument(0) long epochMillis) {
        return parking(currentBlocker(), nanosUntil(epochMillis));
    }

    @After(of = {"plainPark", "plainParkNanos", "plainParkUntil"})
    public final void plainParked(@Advice.Enter long since) {
        parked(since, currentBlocker());
    }

    private static @Nullable Object currentBlocker() {
        return LockSupport.getBlocker(Thread.currentThread());
    }

    private static long nanosUntil(long epochMillis) {
        long millis = Math.max(epochMillis, 0) - System.currentTimeMillis();
        return millis < NO_TIMEOUT / NANOS_PER_MILLI ? millis * NANOS_PER_MILLI : NO_TIMEOUT;
    }
}
