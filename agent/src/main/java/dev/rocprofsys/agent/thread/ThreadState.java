package dev.rocprofsys.agent.thread;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the agent keeps for one thread. Its starter may prepare it; from then on it is the thread's own. */
public final class ThreadState {
    /** State that another package keeps for the thread. */
    public interface Attachment {
        /** Hands over what it has added up, once the thread is dead or the recording is over. */
        void flush();
    }

    public final Recorder recorder;

    /** An arrow on the begin of {@link #life}, for the first to join. That one may come after the thread's last event. */
    public final AtomicLong joinArrow = new AtomicLong();

    public @Nullable Attachment attachment;

    /** The slice that spans the thread's life, or the program's. */
    public int life = Recorder.NO_SLICE;

    /** The child process that this thread is in the middle of spawning. */
    public @Nullable Object spawn;

    /** The arrow from that child's life to the JVMs that it turns out to be, or to start. */
    public long arrowToChild = Recorder.NO_ARROW;

    /** The thread's outermost MPI call, which is reused. */
    public @Nullable Object mpiCall;

    final Thread thread;
    final int key;
    final long createdAt = System.nanoTime();

    /** Equals {@link #thread} once that has identified itself, so that the lookup needs just one comparison. */
    @Nullable
    Thread self;

    /** The next in its bucket. */
    volatile @Nullable ThreadState next;

    volatile boolean failedToStart;

    /** Whether the drain has looked for the kernel's id on the thread's behalf. */
    boolean searched;

    private volatile boolean started;
    private volatile boolean runsProgram;

    private @Nullable PushedRegions pushedRegions;
    private @Nullable Annotator annotator;

    ThreadState(Thread thread, int key, Recorder recorder) {
        this.thread = thread;
        this.key = key;
        this.recorder = recorder;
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
            pushedRegions = new PushedRegions(recorder);
        }
        return pushedRegions;
    }

    public Annotator annotator(Names names) {
        if (annotator == null) {
            annotator = new Annotator(recorder, names);
        }
        return annotator;
    }

    void flush() {
        if (attachment != null) {
            attachment.flush();
        }
    }

    /** Seeing that a thread has died makes all its writes visible. */
    boolean isOver() {
        return failedToStart || (started && !runsProgram && !thread.isAlive());
    }
}
