package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.table.ThreadTable;
import dev.rocprofsys.causal.delay.Account;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads that take part. The JVM's own do not: carriers, timers, pollers and cleaners must never pause. */
final class Participants {
    private static final int MAX_VISITED = 1000;
    private static final long SWEEP_NANOS = 200_000_000;

    private final VirtualClock clock;
    private final ThreadTable<Participant> table = new ThreadTable<>();
    private volatile boolean broken;
    private Iterator<Participant> rotation = Collections.emptyIterator();

    Participants(VirtualClock clock) {
        this.clock = clock;
    }

    /**
     * Silences the calling thread, brings its account up to date and returns it. Returns null if it is silent already or
     * takes no part. Closing the result, or {@link #endOperation}, ends the silence.
     */
    @Nullable
    Participant enter() {
        Participant self = silence();
        boolean caughtUp = false;
        try {
            if (self != null) {
                self.catchUp();
            }
            caughtUp = true;
        } finally {
            if (self != null && !caughtUp) {
                self.silent = false;
            }
        }
        return self;
    }

    /** As {@link #enter}, but it leaves the account alone. */
    @Nullable
    Participant silence() {
        Participant self = broken ? null : current();
        if (self == null || self.silent) {
            return null;
        }
        self.silent = true;
        return self;
    }

    /** Ends the calling thread's wait, if it was in one. */
    void catchUp() {
        Participant self = enter();
        if (self != null) {
            self.close();
        }
    }

    /** Makes the calling thread pay what it owes, before others can observe it. */
    void settle() {
        try (Participant self = enter()) {
            if (self != null) {
                self.account.settle();
            }
        }
    }

    /** Vouches for the wait of a thread that is about to be woken. Tells whether {@link #endOperation} must follow. */
    boolean beginWaking(Thread other) {
        Participant self = enter();
        if (self != null) {
            self.beginWaking();
            Participant woken = table.find(other);
            if (woken != null) {
                self.account.wake(woken.account);
            }
        }
        return self != null;
    }

    void endOperation() {
        Participant self = current();
        if (self != null) {
            self.close();
            if (self.isInOperation()) {
                catchUp();
            }
        }
    }

    /** For a thread that is about to start, with its parent's balance. */
    void addChild(Participant parent, Thread thread) {
        if (!thread.isAlive() && !JdkThreads.isServant(thread) && table.find(thread) == null) {
            Participant child = new Participant(thread, parent.account.newChild());
            if (JdkThreads.isVirtual(thread)) {
                child.account.beginWait();
                parent.account.wake(child.account);
            }
            table.add(child);
        }
    }

    /** The next few threads in turn that wait for no other. Sleeping and I/O count as work. For one caller only. */
    List<Thread> nextAtWork(int most) {
        List<Thread> working = new ArrayList<>();
        rotation = rotation.hasNext() ? rotation : table.all().iterator();
        for (int left = MAX_VISITED; left > 0 && working.size() < most && rotation.hasNext(); left--) {
            Participant next = rotation.next();
            if (next.thread.isAlive() && !next.account.isWaiting() && next.thread.getState() != Thread.State.BLOCKED) {
                working.add(next.thread);
            }
        }
        return working;
    }

    /** Lets go of threads that have ended, for as long as the JVM runs. */
    void startSweeping() {
        new AgentThread("sweeper") {
            @Override
            public void run() {
                while (!broken) {
                    Thread.interrupted();
                    LockSupport.parkNanos(SWEEP_NANOS);
                    for (Participant each : table.all()) {
                        if (each.thread.getState() == State.TERMINATED) {
                            table.remove(each);
                        }
                    }
                }
            }
        }.start();
    }

    void stopAfter(Throwable fault) {
        // An exhausted stack or heap is the application's own trouble, from which it may recover.
        if (!(fault instanceof VirtualMachineError) && !broken) {
            // With no more progress to see, no more experiments end.
            broken = true;
            CausalHook.selected = CausalHook.NOTHING;
            Messages.warn("Causal profiling has stopped: " + fault);
        }
    }

    private @Nullable Participant current() {
        Thread thread = Thread.currentThread();
        Participant self = table.findSettled(thread);
        self = self != null ? self : table.find(thread);
        if (self == null && !JdkThreads.isServant(thread)) {
            self = new Participant(thread, new Account(clock));
            table.add(self);
        }
        if (self != null && !self.isSettled()) {
            table.settle(self);
        }
        return self;
    }
}
