package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.ObjectHeaders;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The waking side. Only the waker knows when it acted, so it decides whether the wait gets an arrow. It draws the
 * arrow's start on its own track, and leaves the id with the waiter, which draws the end.
 */
public final class Wakers {
    /** For a release that is not about one phase of a phaser. */
    public static final int ANY_PHASE = -1;

    private final WaitingThreads threads;
    private final Waiters waiters;
    private final WaitPolicy policy;
    private final Stacks stacks;

    Wakers(WaitingThreads threads, Waiters waiters, WaitPolicy policy, Stacks stacks) {
        this.threads = threads;
        this.waiters = waiters;
        this.policy = policy;
        this.stacks = stacks;
    }

    @OutOfLine
    public void unparking(Thread thread) {
        ThreadWaits waiter = threads.waitsOf(thread);
        long offer = waiter == null ? 0 : waiter.wake();
        if (waiter == null || offer >= 0) {
            return;
        }
        WaitKind kind = waiter.kind;
        Object subject = waiter.subject;
        // Anybody may unpark a thread at any time. A phaser's waiters are released when its phase ends.
        if (kind == null || !kind.isEndedByUnpark() || kind == WaitKind.PHASER || Blockers.stillBlocks(kind, subject)) {
            return;
        }
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        Future<?> future = Blockers.futureOf(subject);
        if (self != null && subject != null && self.subject == subject) {
            passOn(self, waiter, offer);
        } else if (future != null) {
            completed(future, waiter, offer);
        } else if (kind == WaitKind.LATCH && subject != null) {
            // Its waiters unpark each other in a chain, but all of them have waited for this thread.
            releaseAll(EventNames.LATCH_OPEN, subject, ANY_PHASE);
            release(EventNames.LATCH_OPEN, waiter, offer);
        } else {
            boolean ofStage = kind == WaitKind.STAGE || kind == WaitKind.FUTURE;
            release(
                    ofStage ? EventNames.STAGE_COMPLETE : kind == WaitKind.LOCK ? EventNames.UNLOCK : EventNames.UNPARK,
                    waiter,
                    offer);
        }
    }

    /** A condition's signal has chosen this thread. */
    @OutOfLine
    public void signalling(Thread thread) {
        ThreadWaits waiter = threads.waitsOf(thread);
        long offer = waiter == null ? 0 : waiter.wake();
        if (waiter == null || offer >= 0) {
            return;
        }
        if (waiter.kind != WaitKind.COMPLETION_SERVICE) {
            release(waiter.kind == WaitKind.BARRIER ? EventNames.BARRIER_TRIP : EventNames.SIGNAL, waiter, offer);
            return;
        }
        ThreadWaits self = threads.currentWaits();
        int task = self == null ? Recorder.NO_SLICE : self.surroundings.sliceThatCompletes(null);
        if (self == null || task == Recorder.NO_SLICE) {
            release(EventNames.FUTURE_COMPLETE, waiter, offer);
        } else {
            long now = System.nanoTime();
            releaseFrom(self.recorder, task, waiter, offer, now);
            self.recorder.end(task, now);
        }
    }

    /** The JVM does not say whom it has notified, but it makes those threads wait for the monitor. */
    public void notified(Object monitor) {
        for (int place = ObjectHeaders.mayHaveWaiters(monitor) ? waiters.places(monitor) : 0; --place >= 0; ) {
            ThreadWaits waiter = waiters.at(monitor, place);
            long offer = offerOf(waiter, monitor, ANY_PHASE);
            if (waiter != null && offer < 0 && waiter.thread.getState() == Thread.State.BLOCKED) {

                release(EventNames.NOTIFY, waiter, offer);
            }
        }
    }

    /** Releases the subject's waiters, each from an instant of that name. */
    @OutOfLine
    public void releaseAll(String instant, Object subject, int phase) {
        for (int place = placesOf(subject); --place >= 0; ) {
            ThreadWaits waiter = waiters.at(subject, place);
            long offer = offerOf(waiter, subject, phase);
            if (waiter != null && offer < 0) {
                release(instant, waiter, offer);
            }
        }
    }

    /** Ends a slice, with an arrow to each of the subject's waiters. Perfetto needs that end to come before they wake. */
    @OutOfLine
    public void endAndRelease(Recorder recorder, int slice, Object subject, long time) {
        for (int place = recorder.isOpen(slice) ? placesOf(subject) : 0; --place >= 0; ) {
            ThreadWaits waiter = waiters.at(subject, place);
            long offer = offerOf(waiter, subject, ANY_PHASE);
            if (waiter != null && offer < 0) {
                releaseFrom(recorder, slice, waiter, offer, time);
            }
        }
        recorder.end(slice, time);
    }

    /** Gives a thread that waits for a {@code CompletableFuture} an arrow that the caller draws. */
    public boolean give(Thread thread, long arrow) {
        ThreadWaits waiter = threads.waitsOf(thread);
        long offer = waiter == null ? 0 : waiter.wake();
        boolean forStage = waiter != null && (waiter.kind == WaitKind.STAGE || waiter.kind == WaitKind.FUTURE);
        return waiter != null && offer < 0 && forStage && waiter.acceptOffer(offer, arrow);
    }

    /** Whether the calling thread is itself waiting for the subject. */
    public boolean isWaitingFor(Object subject) {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        return self != null && self.subject == subject;
    }

    /**
     * A waiter unparks the next in line when it gives up, or when it has got something that several can share. It has
     * released nothing, so the next one has waited for whoever released this one.
     */
    private static void passOn(ThreadWaits self, ThreadWaits waiter, long offer) {
        Release release = self.release;
        if (release != null && release.time() >= waiter.since() && waiter.acceptOffer(offer, ThreadWaits.UNDECIDED)) {
            waiter.release = release;
        }
    }

    @OutOfLine
    private void completed(Future<?> future, ThreadWaits first, long offer) {
        ThreadWaits self = threads.currentWaits();
        int task =
                self == null || future.isCancelled() ? Recorder.NO_SLICE : self.surroundings.sliceThatCompletes(future);
        if (self == null || task == Recorder.NO_SLICE) {
            release(future.isCancelled() ? EventNames.FUTURE_CANCEL : EventNames.FUTURE_COMPLETE, first, offer);
        } else {
            endAndRelease(self.recorder, task, future, System.nanoTime());
        }
    }

    @OutOfLine
    private void release(String instant, ThreadWaits waiter, long offer) {
        Recorder recorder = threads.currentRecorder();
        WaitKind kind = waiter.kind;
        if (recorder == null || kind == null || recorder == waiter.recorder) {
            return;
        }
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        if (self != null && self.since() != 0) {
            // A thread that gets a permit wakes the next in line before its own wait is written, and has released
            // nothing. An instant here would move that wait's begin to after it.
            return;
        }
        long now = System.nanoTime();
        long outcome = claim(recorder, waiter, offer, now);
        if (outcome == 0) {
            return;
        }
        boolean drawn = outcome > ThreadWaits.UNDECIDED;
        // Where a lock or a permit is given back is where it was held.
        KnownStack stack = drawn && (kind == WaitKind.LOCK || kind == WaitKind.SEMAPHORE) ? stacks.capture() : null;
        Release release = new Release(recorder.track(), Thread.currentThread().getName(), instant, now, stack);
        waiter.release = release;
        if (drawn) {
            release.draw(recorder, outcome);
        }
    }

    private void releaseFrom(Recorder recorder, int slice, ThreadWaits waiter, long offer, long now) {
        long outcome = claim(recorder, waiter, offer, now);
        if (outcome > ThreadWaits.UNDECIDED) {
            recorder.amend(slice).arrowOut(outcome).commit();
        } else if (outcome != 0) {
            waiter.release =
                    new Release(recorder.track(), Thread.currentThread().getName(), null, now, null);
        }
    }

    /** Takes up the waiter's offer. Returns the new value of {@link ThreadWaits#wake}, or 0 if the wait has ended otherwise. */
    private long claim(Recorder recorder, ThreadWaits waiter, long offer, long now) {
        WaitKind kind = waiter.kind;
        long since = waiter.since();
        if (kind == null || since == 0 || now >= waiter.deadline || !recorder.records(Categories.PTHREAD)) {
            return 0;
        }
        long nanos = Math.max(0, now - since);
        long outcome = ThreadWaits.UNDECIDED;
        if (policy.isLongEnough(kind, nanos)) {
            outcome = waiter.isAnnounced() || policy.draws(kind, nanos) ? recorder.newArrow() : ThreadWaits.THROTTLED;
        }
        return waiter.acceptOffer(offer, outcome) ? outcome : 0;
    }

    /** A waiter hashes its subject, so an object without a hash has none. */
    private int placesOf(Object subject) {
        return ObjectHeaders.mayHaveHash(subject) ? waiters.places(subject) : 0;
    }

    /** The offer is read first: if the fields after it are those of a later wait, taking it up will fail. */
    private static long offerOf(@Nullable ThreadWaits waiter, Object subject, int phase) {
        long offer = waiter == null ? 0 : waiter.wake();
        return waiter != null && waiter.subject == subject && (phase == ANY_PHASE || waiter.number == phase)
                ? offer
                : 0;
    }
}
