package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.core.recording.Source;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Spells waits as events: their names and arguments, and the samples for the flame graphs. */
final class WaitEvents implements Source {
    private static final int MAX_QUEUED_SAMPLES = 1 << 14;

    private final Names names;
    private final WaitingThreads threads;
    private final Blockers blockers;
    private final boolean samples;
    private final Queue<StackSample> queued = new ConcurrentLinkedQueue<>();
    private final AtomicInteger queuedCount = new AtomicInteger();

    WaitEvents(Names names, WaitingThreads threads, Blockers blockers, boolean samples) {
        this.names = names;
        this.threads = threads;
        this.blockers = blockers;
        this.samples = samples;
    }

    /** Starts the slice of a wait, which {@link Recorder#open} completes. */
    @OutOfLine
    Recorder begin(Recorder recorder, WaitKind kind, @Nullable KnownStack stack, long time) {
        return addKindAndStack(recorder.begin(names.of(kind.category()), nameOf(kind, stack), time), kind, stack);
    }

    /** As {@link #begin}, for a wait that the watcher may find to be over only once recording has paused. */
    Recorder beginLate(Recorder recorder, WaitKind kind, @Nullable KnownStack stack, long time) {
        return addKindAndStack(recorder.beginLate(names.of(kind.category()), nameOf(kind, stack), time), kind, stack);
    }

    private Recorder addKindAndStack(Recorder recorder, WaitKind kind, @Nullable KnownStack stack) {
        recorder.arg(Keys.KIND, names.of(kind.label()));
        return stack == null ? recorder : recorder.arg(Keys.STACK, stack.text());
    }

    /** Ends the slice, with an arrow into an instant at its end if a thread ended the wait. */
    @OutOfLine
    void end(Recorder recorder, int slice, long arrow, long time) {
        if (arrow != Recorder.NO_ARROW && recorder.isOpen(slice)) {
            recorder.instant(Categories.PTHREAD, EventNames.WAKE, time)
                    .arrowIn(arrow)
                    .commit();
        }
        recorder.end(slice, time);
    }

    /** What stands for a subject in an event or a sum, together with {@link #numberOf}. */
    @Nullable
    Object keyOf(WaitKind kind, @Nullable Object subject) {
        return subject == null || kind.isForOutsideWorld() ? subject : blockers.typeNameOf(kind, subject);
    }

    static int numberOf(WaitKind kind, @Nullable Object subject, int port) {
        return kind.isForOutsideWorld() ? port : System.identityHashCode(subject);
    }

    @OutOfLine
    Recorder describe(Recorder event, WaitKind kind, @Nullable Object key, int number) {
        if (key instanceof InetAddress peer) {
            // Not its name, which would be looked up.
            return event.arg(Keys.ADDRESS, peer.getHostAddress()).arg(Keys.PORT, number);
        } else if (key instanceof String text) {
            return kind.isForOutsideWorld()
                    ? event.arg(kind == WaitKind.NAME_LOOKUP ? Keys.ADDRESS : Keys.PATH, text)
                    : event.arg(Keys.LOCK, Blockers.identity(text, number));
        }
        return event;
    }

    void addOwner(Recorder event, @Nullable Thread owner) {
        if (owner != null && JdkThreads.isVirtual(owner)) {
            // It has its number before it is recorded.
            event.arg(Keys.OWNER, owner.getName()).arg(Keys.OWNER_TID, Track.standInTid(JdkThreads.idOf(owner)));
        } else if (owner != null) {
            addOwner(event, owner.getName(), threads.waitsOf(owner));
        }
    }

    static void addOwner(Recorder event, String name, @Nullable ThreadWaits owner) {
        event.arg(Keys.OWNER, name)
                .argIfPositive(
                        Keys.OWNER_TID,
                        owner == null ? 0 : owner.recorder.track().tid());
    }

    /** Writes a sum of the waiter's to a recorder that the calling thread may use. */
    void write(ThreadWaits waiter, Recorder recorder, WaitSums.Sum sum, long time) {
        KnownStack stack = sum.stack;
        if (stack != null && stack.isIdle()) {
            return;
        }
        recorder.instant(Categories.PTHREAD, EventNames.SUMMED_WAITS, time)
                .arg(Keys.KIND, names.of(sum.kind.label()))
                .arg(Keys.CALL, nameOf(sum.kind, stack))
                .arg(Keys.COUNT, sum.count)
                .arg(Keys.TOTAL, sum.nanos)
                .arg(Keys.SPAN, time - sum.firstBegin)
                .argIfPositive(Keys.WAKER_TID, sum.wakerTid)
                .argIfPositive(Keys.OWNER_TID, sum.ownerTid)
                .flag(Keys.PINNED, sum.pinned)
                .flag(Keys.APPROXIMATE, sum.approximate)
                .flag(Keys.VIRTUAL, JdkThreads.isCarrier(waiter.thread));
        describe(recorder, sum.kind, sum.subject, sum.number);
        if ((stack == null ? recorder : recorder.arg(Keys.STACK, stack.text())).commit()) {
            sample(waiter, sum.kind, stack, time, sum.nanos);
        }
    }

    /** Adds a wait to the flame graphs. Virtual threads share one row there. */
    @OutOfLine
    void sample(ThreadWaits waiter, WaitKind kind, @Nullable KnownStack stack, long time, long nanos) {
        if (!samples || stack == null || stack.frames().isEmpty() || queuedCount.get() >= MAX_QUEUED_SAMPLES) {
            return;
        }
        boolean virtual = JdkThreads.isVirtual(waiter.thread);
        Track track = waiter.recorder.track();
        long tid = virtual ? Track.standInTid(0) : track.tid();
        String name = virtual ? EventNames.VIRTUAL_THREADS_TRACK : track.name();
        if (tid != Track.UNKNOWN_TID) {
            add(new StackSample(StackSample.Kind.WALL, time, tid, name, stack.frames(), nanos));
            if (kind.isForLock() || kind == WaitKind.SEMAPHORE) {
                add(new StackSample(StackSample.Kind.LOCK, time, tid, name, stack.frames(), nanos));
            }
        }
    }

    @Override
    public void deliver(Sink sink) throws IOException {
        for (int left = queuedCount.get(); left > 0; left--) {
            queuedCount.decrementAndGet();
            sink.sample(queued.remove());
        }
    }

    private void add(StackSample sample) {
        queued.add(sample);
        queuedCount.incrementAndGet();
    }

    private Name nameOf(WaitKind kind, @Nullable KnownStack stack) {
        boolean byCall =
                kind.isNamedByCall() && stack != null && !stack.frames().isEmpty();
        return byCall && stack != null ? stack.call() : names.of(kind.sliceName());
    }
}
