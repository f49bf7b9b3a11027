package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.table.ThreadTable;
import dev.rocprofsys.agent.task.TaskKinds;
import dev.rocprofsys.agent.task.ThreadTasks;
import dev.rocprofsys.agent.task.WorkingThreads;
import dev.rocprofsys.agent.throttle.Tally;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.agent.wait.ThreadWaits;
import dev.rocprofsys.agent.wait.WaitingThreads;
import dev.rocprofsys.agent.wait.Watcher;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The states of the traced program's threads: makes them, finds them, and lets go of those whose thread has died. */
public final class Threads implements Source, WorkingThreads, WaitingThreads, Throttles.Tallies {
    private static final long SEARCH_AFTER_NANOS = 100_000_000;

    /** Counts on across recordings, since the application may close a region long after its own has ended. */
    private static final AtomicInteger SERIAL = new AtomicInteger();

    public final Throttles throttles;
    public final TaskKinds kinds;

    private final Buffers buffers;
    private final ThreadTable<ThreadState> table = new ThreadTable<>();
    private final StartOrder startOrder = new StartOrder();
    private volatile boolean readsCpuClocks;
    private volatile @Nullable Watcher watcher;
    private volatile @Nullable ThreadState program;

    // The drain's own.
    private int serialAtSweep;
    private long lastSweep = System.nanoTime();

    public Threads(Recording recording) {
        this.buffers = recording.buffers();
        this.throttles = new Throttles(recording, this);
        this.kinds = new TaskKinds(buffers.names(), throttles);
    }

    public Buffers buffers() {
        return buffers;
    }

    public StartOrder startOrder() {
        return startOrder;
    }

    /** Makes platform threads read their CPU time at each begin and end. Must come before any thread is known. */
    public void readCpuClocks() {
        // The first reading loads classes, which must not happen in the middle of an event.
        if (new ThreadCpuClock(Thread.currentThread()).getAsLong() > 0) {
            readsCpuClocks = true;
        } else {
            buffers.losses().disable("CPU time", "this JVM does not tell it; is java.management missing?");
        }
    }

    /** Must come before any thread is known. */
    public void showTo(Watcher value) {
        watcher = value;
    }

    /** The calling thread's state, or null if it is the agent's own thread or there is no memory for it. */
    public @Nullable ThreadState current() {
        Thread thread = Thread.currentThread();
        ThreadState state = table.findSettled(thread);
        return state != null ? state : introduce(thread);
    }

    /** As {@link #current}, but it makes no state for a virtual thread, which the throttle may have left out. */
    public @Nullable ThreadState currentIfRecorded() {
        Thread thread = Thread.currentThread();
        ThreadState state = table.findSettled(thread);
        return state != null || (JdkThreads.isVirtual(thread) && table.find(thread) == null)
                ? state
                : introduce(thread);
    }

    public @Nullable ThreadState find(Thread thread) {
        ThreadState state = table.find(thread);
        return state == null || state.failedToStart ? null : state;
    }

    public @Nullable ThreadState withKey(int key) {
        ThreadState state = table.bucket(key);
        while (state != null && state.key != key) {
            state = state.nextInBucket();
        }
        return state;
    }

    /** Makes the state of a thread. If that is about to start, {@link ThreadState#startReturned} must follow. */
    @OutOfLine
    public @Nullable ThreadState add(Thread thread) {
        boolean virtual = JdkThreads.isVirtual(thread);
        if (!virtual && thread.getThreadGroup() == AgentThread.GROUP) {
            return null;
        }
        Recorder recorder = buffers.newRecorder(
                virtual ? Track.named(EventNames.VIRTUAL_THREADS_TRACK) : Track.ofThread(thread.getName()));
        ThreadState state = recorder == null ? null : link(thread, recorder);
        if (state != null && !virtual && !state.isServant) {
            startOrder.add(JdkThreads.idOf(thread));
        }
        return state;
    }

    /** Makes the state of a virtual thread that runs already, unless it has one. Tells whether it has done so. */
    boolean adopt(Thread thread) {
        Watcher current = watcher;
        Recorder recorder =
                find(thread) == null ? buffers.newRecorder(Track.named(EventNames.VIRTUAL_THREADS_TRACK)) : null;
        if (recorder == null) {
            return false;
        }
        recorder.track().identify(KernelIds.standIn(thread));
        ThreadState state = newState(thread, recorder);
        state.startReturned(true);
        if (current == null || !table.addIfAbsent(state)) {
            recorder.finish();
            return false;
        }
        current.watch(state.waits);
        return true;
    }

    /** As {@link #current}, for the thread that the calling one is, or carries. */
    @OutOfLine
    public @Nullable ThreadState introduce(Thread thread) {
        ThreadState state = find(thread);
        state = state != null ? state : succeedMain(thread);
        state = state != null ? state : add(thread);
        if (state != null && !state.isSettled()) {
            Track track = state.recorder.track();
            if (track.tid() == Track.UNKNOWN_TID) {
                track.identify(KernelIds.ofCurrent(thread));
            }
            if (readsCpuClocks && !JdkThreads.isVirtual(thread)) {
                track.setCpuClock(new ThreadCpuClock(thread));
            }
            state.startReturned(true);
        }
        if (state != null) {
            table.settle(state);
        }
        return state;
    }

    /** Opens the slice that lasts until the recording ends, even if {@code main} returns long before. */
    public void beginProgram(Name category, Name tag, long arrowFromParent) {
        ThreadState main = current();
        if (main != null) {
            main.runProgram(
                    main.recorder.begin(category, tag).arrowIn(arrowFromParent).open());
            program = main;
        }
    }

    @Override
    public @Nullable ThreadTasks currentTasks() {
        ThreadState state = currentIfRecorded();
        return state == null ? null : state.tasks;
    }

    @Override
    public @Nullable Recorder currentRecorder() {
        ThreadState state = currentIfRecorded();
        return state == null ? null : state.recorder;
    }

    @Override
    public @Nullable ThreadWaits currentWaits() {
        return waitsOf(currentIfRecorded());
    }

    @Override
    public @Nullable ThreadWaits recordCurrentWaits() {
        return waitsOf(current());
    }

    @Override
    public @Nullable ThreadWaits waitsOf(Thread thread) {
        return waitsOf(find(thread));
    }

    @Override
    public @Nullable ThreadWaits waitsOf(long threadId) {
        ThreadState state = table.bucket(threadId);
        while (state != null && JdkThreads.idOf(state.thread) != threadId) {
            state = state.nextInBucket();
        }
        return waitsOf(state);
    }

    @Override
    public @Nullable ThreadWaits carriersWaits() {
        ThreadState state = carrier();
        return state == null ? null : state.waits;
    }

    @Override
    public @Nullable Tally tallyOfCaller() {
        ThreadState state = carrier();
        return state == null ? null : state.tally;
    }

    @Override
    public void poll() {
        // Under load the drain passes hundreds of times a second, and a sweep is worth it only if threads come and go.
        long now = System.nanoTime();
        if (SERIAL.get() != serialAtSweep || now - lastSweep >= SEARCH_AFTER_NANOS) {
            serialAtSweep = SERIAL.get();
            lastSweep = now;
            KernelIds.search(sweep(now - SEARCH_AFTER_NANOS));
        }
    }

    @Override
    public void stop() {
        KernelIds.search(sweep(System.nanoTime()));
        for (ThreadState state : table.all()) {
            if (!state.recorder.track().isIdentified() && state.thread.isAlive()) {
                state.recorder.track().identify(KernelIds.standIn(state.thread));
            }
        }
    }

    private static @Nullable ThreadWaits waitsOf(@Nullable ThreadState state) {
        return state == null || state.isServant ? null : state.waits;
    }

    /** The state of the platform thread that runs the calling code. */
    private @Nullable ThreadState carrier() {
        Thread thread = JdkThreads.currentCarrier();
        ThreadState state = table.findSettled(thread);
        return state != null ? state : introduce(thread);
    }

    /** When {@code main} returns, the same kernel thread comes back as a new Thread and runs the shutdown hooks. */
    private @Nullable ThreadState succeedMain(Thread thread) {
        ThreadState main = program;
        if (main == null
                || !thread.getName().equals("DestroyJavaVM")
                || main.thread.isAlive()
                || main.recorder.track().tid() != KernelIds.ofCurrent(thread)) {
            return null;
        }
        ThreadState successor = link(thread, main.recorder);
        successor.runProgram(main.life);
        return successor;
    }

    private ThreadState newState(Thread thread, Recorder recorder) {
        int key = SERIAL.incrementAndGet() << ThreadTable.BUCKET_BITS | ThreadTable.bucketOf(thread);
        return new ThreadState(thread, key, recorder, kinds, throttles.ticker);
    }

    private ThreadState link(Thread thread, Recorder recorder) {
        ThreadState state = newState(thread, recorder);
        table.add(state);
        Watcher current = watcher;
        if (current != null && (!state.isServant || JdkThreads.isCarrier(thread))) {
            current.watch(state.waits);
        }
        return state;
    }

    /** Lets go of dead threads, and returns the live ones from before {@code time} whose id is still to be found. */
    private List<ThreadState> sweep(long time) {
        List<ThreadState> unidentified = new ArrayList<>();
        for (ThreadState state : table.all()) {
            if (state.isOver()) {
                table.remove(state);
                state.waits.noteOver();
                state.recorder.finish();
            } else if (!state.searched && !state.recorder.track().isIdentified() && state.createdAt - time < 0) {
                state.searched = true;
                unidentified.add(state);
            }
        }
        return unidentified;
    }
}
