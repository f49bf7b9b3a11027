package dev.rocprofsys.agent.thread;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds a thread's state without a lock. A {@link ThreadLocal} would not do: the common pool erases those of its
 * workers, and a thread's starter could not prepare one.
 *
 * <p>It is a hash table by thread id. Any thread adds at the head of a bucket, and only the drain removes.
 */
public final class Threads implements Source {
    private static final int BUCKET_BITS = 13;
    private static final int BUCKET_MASK = (1 << BUCKET_BITS) - 1;
    private static final long SEARCH_AFTER_NANOS = 100_000_000;

    /** Counts on across recordings, since the application may close a region long after its own has ended. */
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private final Buffers buffers;
    private final AtomicReferenceArray<@Nullable ThreadState> buckets = new AtomicReferenceArray<>(BUCKET_MASK + 1);
    /** A plain copy of one state of each bucket. An atomic array is slow until the optimizing compiler has run. */
    private final @Nullable ThreadState[] firstOfBucket = new ThreadState[BUCKET_MASK + 1];

    private volatile boolean readsCpuClocks;
    private final StartOrder startOrder = new StartOrder();

    private volatile @Nullable ThreadState program;

    private int serialAtSweep;
    private long lastSweep = System.nanoTime();

    public Threads(Buffers buffers) {
        this.buffers = buffers;
    }

    public static boolean isVirtual(Thread thread) {
        return thread.getClass().getName().equals("java.lang.VirtualThread");
    }

    public Buffers buffers() {
        return buffers;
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

    public StartOrder startOrder() {
        return startOrder;
    }

    /** The calling thread's state, or null if it is the agent's own thread or there is no memory for it. */
    public @Nullable ThreadState current() {
        Thread thread = Thread.currentThread();
        ThreadState state = firstOfBucket[bucketOf(thread)];
        return state != null && state.self == thread ? state : lookUp(thread);
    }

    private @Nullable ThreadState lookUp(Thread thread) {
        ThreadState state = introduced();
        state = state != null ? state : introduce(thread);
        if (firstOfBucket[bucketOf(thread)] == null) {
            firstOfBucket[bucketOf(thread)] = state;
        }
        return state;
    }

    /** The calling thread's attachment, if it has one already. */
    public ThreadState.@Nullable Attachment attachment() {
        ThreadState state = introduced();
        return state == null ? null : state.attachment;
    }

    private @Nullable ThreadState introduced() {
        Thread thread = Thread.currentThread();
        for (ThreadState state = buckets.get(bucketOf(thread)); state != null; state = state.next) {
            if (state.self == thread) {
                return state;
            }
        }
        return null;
    }

    public @Nullable ThreadState find(Thread thread) {
        ThreadState state = buckets.get(bucketOf(thread));
        while (state != null && (state.thread != thread || state.failedToStart)) {
            state = state.next;
        }
        return state;
    }

    public @Nullable ThreadState withKey(int key) {
        ThreadState state = buckets.get(key & BUCKET_MASK);
        while (state != null && state.key != key) {
            state = state.next;
        }
        return state;
    }

    /** Makes the state of a thread. If that is about to start, {@link ThreadState#startReturned} must follow. */
    public @Nullable ThreadState add(Thread thread) {
        if (thread.getThreadGroup() == AgentThread.GROUP) {
            return null;
        }
        Recorder recorder = buffers.newRecorder(
                isVirtual(thread) ? Track.named("Virtual threads") : Track.ofThread(thread.getName()));
        if (recorder == null) {
            return null;
        }
        if (recorder.track().isThread()) {
            startOrder.add(KernelIds.javaId(thread));
        }
        return link(thread, recorder);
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

    /** When {@code main} returns, the same kernel thread comes back as a new Thread and runs the shutdown hooks. */
    private @Nullable ThreadState succeedMain(Thread thread) {
        ThreadState main = program;
        if (main == null
                || main.thread.isAlive()
                || !thread.getName().equals("DestroyJavaVM")
                || main.recorder.track().tid() != KernelIds.ofCurrent(thread)) {
            return null;
        }
        ThreadState successor = link(thread, main.recorder);
        successor.runProgram(main.life);
        return successor;
    }

    private ThreadState link(Thread thread, Recorder recorder) {
        int bucket = bucketOf(thread);
        ThreadState state = new ThreadState(thread, SERIAL.incrementAndGet() << BUCKET_BITS | bucket, recorder);
        do {
            state.next = buckets.get(bucket);
        } while (!buckets.compareAndSet(bucket, state.next, state));
        return state;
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
        for (int bucket = 0; bucket <= BUCKET_MASK; bucket++) {
            for (ThreadState state = buckets.get(bucket); state != null; state = state.next) {
                state.flush();
                if (!state.recorder.track().isIdentified() && state.thread.isAlive()) {
                    state.recorder.track().identify(KernelIds.standIn(state.thread));
                }
            }
        }
    }

    /** As {@link #current}, for the thread that the calling one is, or carries. */
    public @Nullable ThreadState introduce(Thread thread) {
        ThreadState state = find(thread);
        if (state == null) {
            state = succeedMain(thread);
        }
        if (state == null) {
            state = add(thread);
        }
        if (state != null) {
            if (state.recorder.track().tid() == Track.UNKNOWN_TID) {
                state.recorder.track().identify(KernelIds.ofCurrent(thread));
            }
            if (readsCpuClocks && !isVirtual(thread)) {
                state.recorder.track().setCpuClock(new ThreadCpuClock(thread));
            }
            state.startReturned(true);
            state.self = thread;
        }
        return state;
    }

    /** Lets go of dead threads, and returns the live ones from before {@code time} whose id is still to be found. */
    private List<ThreadState> sweep(long time) {
        List<ThreadState> unidentified = new ArrayList<>();
        for (int bucket = 0; bucket <= BUCKET_MASK; bucket++) {
            for (ThreadState state = buckets.get(bucket); state != null; state = state.next) {
                if (state.isOver()) {
                    unlink(bucket, state);
                    if (firstOfBucket[bucket] == state) {
                        firstOfBucket[bucket] = null;
                    }
                    state.flush();
                    state.recorder.finish();
                } else if (!state.searched && !state.recorder.track().isIdentified() && state.createdAt - time < 0) {
                    state.searched = true;
                    unidentified.add(state);
                }
            }
        }
        return unidentified;
    }

    private void unlink(int bucket, ThreadState state) {
        if (!buckets.compareAndSet(bucket, state, state.next)) {
            ThreadState previous = Objects.requireNonNull(buckets.get(bucket));
            while (previous.next != state) {
                previous = Objects.requireNonNull(previous.next);
            }
            previous.next = state.next;
        }
    }

    public static long idOf(Thread thread) {
        return KernelIds.javaId(thread);
    }

    private static int bucketOf(Thread thread) {
        return (int) KernelIds.javaId(thread) & BUCKET_MASK;
    }
}
