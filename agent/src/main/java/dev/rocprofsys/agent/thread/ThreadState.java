package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.table.ThreadTable;
import dev.rocprofsys.agent.task.TaskKinds;
import dev.rocprofsys.agent.task.ThreadTasks;
import dev.rocprofsys.agent.throttle.Tally;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Ticker;
import dev.rocprofsys.agent.wait.IdleClock;
import dev.rocprofsys.agent.wait.ThreadWaits;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the agent keeps for one thread. Its starter may prepare it; from then on it is the thread's own. */
public final class ThreadState extends ThreadTable.Entry<ThreadState> {
    public final Recorder recorder;
    public final ThreadTasks tasks;
    public final ThreadWaits waits;

    /** An arrow on the begin of {@link #life}, for a thread that joins after this one's last event. */
    public final AtomicLong joinArrow = new AtomicLong();

    /** The slice that spans the thread's life, or the program's. */
    public int life = Recorder.NO_SLICE;

    /** Whether the thread has released those that had joined it. */
    public volatile boolean hasEnded;

    // What a virtual thread's life is to say of its start, once it runs.
    public long startArrow;
    public long parentTid;

    // What the throttles are told of it, once it has ended.
    public long runsSince;
    public @Nullable Throttle throttleOfTask;

    /** The slice of this thread's start, on its starter's recorder. Starts nest, as a virtual thread may need a carrier. */
    public int startSlice = Recorder.NO_SLICE;

    final int key;
    public final long createdAt = System.nanoTime();
    final Tally tally;

    /** Whether it works for the JVM, whose waits are not the program's. */
    final boolean isServant;

    volatile boolean failedToStart;

    /** Whether the drain has looked for the kernel's id on the thread's behalf. */
    boolean searched;

    private volatile boolean started;
    private volatile boolean runsProgram;
    private @Nullable PushedRegions pushedRegions;
    private @Nullable Annotator annotator;

    ThreadState(Thread thread, int key, Recorder recorder, TaskKinds kinds, Ticker ticker) {
        super(thread);
        IdleClock idle = new IdleClock();
        this.key = key;
        this.recorder = recorder;
        this.tally = new Tally(thread);
        this.isServant = JdkThreads.isServant(thread);
        this.tasks = new ThreadTasks(recorder, kinds, ticker, idle);
        this.waits = new ThreadWaits(thread, recorder, tasks, idle);
    }

    /** Unique among live threads, and enough for {@link Threads#withKey} to find this one. */
    public int key() {
        return key;
    }

    void runProgram(int slice) {
        life = slice;
        runsProgram = true;
    }

    public boolean runsProgram() {
        return runsProgram;
    }

    public void startReturned(boolean succeeded) {
        started = succeeded;
        failedToStart = !succeeded;
    }

    public PushedRegions pushedRegions() {
        if (pushedRegions == null) {
            pushedRegions = PushedRegions.on(recorder);
        }
        return pushedRegions;
    }

    public Annotator annotator(Names names) {
        if (annotator == null) {
            annotator = new Annotator(recorder, names);
        }
        return annotator;
    }

    /** Seeing that a thread has died makes all its writes visible. */
    boolean isOver() {
        return failedToStart || (started && !runsProgram && !thread.isAlive());
    }
}
