package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.table.ThreadTable;
import dev.rocprofsys.agent.thread.PushedRegions;
import dev.rocprofsys.causal.delay.Account;
import dev.rocprofsys.causal.progress.Points;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A thread that takes part in experiments. It knows what it waits for, and so how much of the wait is credited. */
final class Participant extends ThreadTable.Entry<Participant> implements AutoCloseable {
    private static final long NOT_IN_MONITOR_WAIT = -1;

    final Account account;

    /** Set while the thread is in a hook or an operation, so that nothing which those call is hooked again. */
    boolean silent;

    private final boolean virtual;
    private long timeoutNanos = NOT_IN_MONITOR_WAIT;
    private @Nullable Thread joined;
    private boolean waking;
    private @Nullable PushedRegions pushed;

    Participant(Thread thread, Account account) {
        super(thread);
        this.virtual = JdkThreads.isVirtual(thread);
        this.account = account;
    }

    /** It lets go of its monitor, which others can observe. */
    void beginMonitorWait(long millis) {
        account.settle();
        timeoutNanos = millis <= 0 ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(millis);
        account.beginWait();
    }

    void beginJoin(Thread other) {
        joined = other;
        account.beginWait();
    }

    void beginWaking() {
        account.beforeWaking();
        waking = true;
    }

    /** Whether it is waking or joining another thread, which {@link #catchUp} will end. */
    boolean isInOperation() {
        return waking || joined != null;
    }

    /** Any hook calls this, since an exception skips the one that follows a wait. */
    void catchUp() {
        account.refresh();
        if (waking) {
            waking = false;
            account.afterWaking();
        }
        if (!account.isWaiting()) {
            return;
        }
        boolean notified = timeoutNanos != NOT_IN_MONITOR_WAIT && !account.hasWaited(timeoutNanos);
        // A virtual thread goes on waiting after it is woken, for a carrier that others have paid on.
        if (notified || (joined != null && !joined.isAlive()) || (virtual && account.wasWoken())) {
            account.endWaitInFull();
        } else {
            account.endWait();
        }
        timeoutNanos = NOT_IN_MONITOR_WAIT;
        joined = null;
    }

    PushedRegions pushedRegions(Points points) {
        if (pushed == null) {
            pushed = new PushedRegions() {
                @Override
                protected boolean isOpen(long region) {
                    return true;
                }

                @Override
                protected void end(long region) {
                    points.end(account, region);
                }
            };
        }
        return pushed;
    }

    /** Ends the silence of a hook. */
    @Override
    public void close() {
        silent = false;
    }
}
