package dev.rocprofsys.causal.experiment;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.store.Conclusion;
import dev.rocprofsys.causal.store.Store;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that runs the experiments of one JVM, and at its exit says what all runs so far have shown. */
public abstract class Series extends AgentThread {
    static final long MILLISECOND = 1_000_000;
    static final String NOTHING_IN_SCOPE = "No code in scope was seen running. Check " + CAUSAL.functionScope.variable()
            + " and " + CAUSAL.sourceScope.variable() + "; code outside the main jar also needs "
            + CAUSAL.binaryScope.variable();

    final Subject subject;
    final VirtualClock clock;
    final Store store;
    final Candidates candidates = new Candidates();

    private volatile boolean exiting;

    Series(Subject subject, VirtualClock clock, Store store) {
        super("causal");
        this.subject = subject;
        this.clock = clock;
        this.store = store;
    }

    /** Call it before the program starts. */
    public void begin() throws IOException {
        start();
    }

    /** Call it as the JVM exits. */
    public void finish() {
        exiting = true;
        LockSupport.unpark(this);
        endsWithin(10_000);
    }

    @Override
    public final void run() {
        try {
            try {
                experiment();
            } finally {
                rest();
            }
            sleepFor(Long.MAX_VALUE);
            store.finish(candidates.samples());
            String obstacle = obstacle();
            if (obstacle != null) {
                Messages.warn(obstacle);
            }
            Conclusion.announce(store.files(), advice());
        } catch (IOException e) {
            Messages.warn("Causal profiling has stopped: " + e.getMessage());
        }
    }

    abstract void experiment() throws IOException;

    /** Why this run added no experiment, and what to do about it; or null if it added some. */
    abstract @Nullable String obstacle();

    /** What to do for more data. */
    abstract String advice();

    final void rest() {
        subject.select(null);
        clock.restart(0);
    }

    /** Returns false, and soon, if the JVM is exiting. */
    final boolean sleepFor(long nanos) {
        long start = System.nanoTime();
        for (long left = nanos; left > 0 && !exiting; left = nanos - (System.nanoTime() - start)) {
            // Some programs interrupt every thread that they find.
            Thread.interrupted();
            LockSupport.parkNanos(left);
        }
        return !exiting;
    }
}
