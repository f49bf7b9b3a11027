package dev.rocprofsys.agent.causal;

import dev.rocprofsys.causal.delay.Account;
import dev.rocprofsys.causal.progress.Points;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A thread that takes part in experiments. It knows what it waits for, and so how much of the wait is credited. */
final class Participant {
    private static final int MAX_PUSHED = 512;
    private static final long NOT_IN_MONITOR_WAIT = -1;

    private record Pushed(String name, long token) {}

    final Thread thread;
    final long id;
    final Account account;

    /** Set while the thread is in a hook or an operation, so that nothing which those call is hooked again. */
    boolean silent;

    private final boolean virtual;
    private long timeoutNanos = NOT_IN_MONITOR_WAIT;
    private @Nullable Thread joined;
    private boolean waking;
    private @Nullable Deque<Pushed> pushed;

    Participant(Thread thread, long id, boolean virtual, Account account) {
        this.thread = thread;
        this.id = id;
        this.virtual = virtual;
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

    void push(String name, long token) {
        if (pushed == null) {
            pushed = new ArrayDeque<>();
        }
        if (pushed.size() == MAX_PUSHED) {
            pushed.removeLast();
        }
        pushed.addFirst(new Pushed(name, token));
    }

    /** Returns the token of the innermost pushed region of that name. */
    long pop(String name) {
        if (pushed != null) {
            for (Iterator<Pushed> regions = pushed.iterator(); regions.hasNext(); ) {
                Pushed region = regions.next();
                if (region.name.equals(name)) {
                    regions.remove();
                    return region.token;
                }
            }
        }
        return Points.NO_REGION;
    }
}
