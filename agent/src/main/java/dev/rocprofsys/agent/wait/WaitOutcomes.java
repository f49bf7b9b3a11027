package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.clock.CpuClock;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import org.jspecify.annotations.Nullable;

/** What becomes of a wait that is over: a slice, or a part of a sum. It runs on the thread that has waited. */
final class WaitOutcomes {
    /** A virtual thread that the throttle has left out is recorded from such a wait on. */
    private static final long TELLING_NANOS = 100_000_000;

    private final Buffers buffers;
    private final WaitingThreads threads;
    private final Stacks stacks;
    private final WaitPolicy policy;
    private final WaitEvents events;
    private final Watcher watcher;

    WaitOutcomes(
            Buffers buffers,
            WaitingThreads threads,
            Stacks stacks,
            WaitPolicy policy,
            WaitEvents events,
            Watcher watcher) {
        this.buffers = buffers;
        this.threads = threads;
        this.stacks = stacks;
        this.policy = policy;
        this.events = events;
        this.watcher = watcher;
    }

    /** The time at which the thread blocked is negated if the watcher has announced the wait. */
    void record(ThreadWaits self, WaitKind kind, long signedSince, long now, long wake, int bytes) {
        long since = Math.abs(signedSince);
        long nanos = now - since;
        // A slow waker may have left its mark on an earlier wait.
        Release release = wake > 0 && self.release != null && self.release.time() >= since ? self.release : null;
        self.release = release;
        boolean drawn = signedSince < 0
                || wake > ThreadWaits.UNDECIDED
                || (wake == ThreadWaits.THROTTLED ? policy.drawsAnyway(kind, nanos) : policy.draws(kind, nanos));
        if (!drawn) {
            if (policy.sums(kind, nanos)) {
                sum(self, kind, self.subject, self.number, since, nanos);
            }
            return;
        }
        long arrow =
                wake > ThreadWaits.UNDECIDED ? wake : release == null ? Recorder.NO_ARROW : release.drawLate(buffers);
        boolean timedOut = wake <= 0 && !kind.isForOutsideWorld() && now >= self.deadline;
        if (signedSince > 0) {
            draw(self, kind, since, now, arrow, timedOut, bytes);
            return;
        }
        watcher.ended(self, now, arrow, timedOut);
        self.surroundings.reveal(since - 1);
        // The watcher has drawn the slice, on a recorder that a profile does not see.
        self.recorder.end(
                events.begin(self.recorder, kind, self.stack, since)
                        .forProfileOnly()
                        .open(),
                now);
    }

    /**
     * For a virtual thread that the throttle has left out. It has nowhere to keep a wait, so each park stands alone.
     *
     * @param adopted its waits, if it was found in this one
     */
    @OutOfLine
    void recordLeftOut(@Nullable ThreadWaits adopted, WaitKind kind, @Nullable Object subject, int port, long since) {
        ThreadWaits carrier = threads.carriersWaits();
        if (carrier == null) {
            return;
        }
        boolean watcherDrawsTheRest = adopted != null && !adopted.claimFirstWait();
        long now = adopted != null && watcherDrawsTheRest ? adopted.knownSince : System.nanoTime();
        boolean telling = !watcherDrawsTheRest && now - since >= TELLING_NANOS && policy.drawsAnyway(kind, now - since);
        ThreadWaits self = telling ? threads.recordCurrentWaits() : null;
        if (self != null) {
            self.subject = subject;
            self.number = port;
            self.pinned = carrier.pinned;
            draw(self, kind, since, now, Recorder.NO_ARROW, false, 0);
            self.subject = null;
        } else if (policy.sums(kind, now - since)) {
            sum(carrier, kind, subject, port, since, now - since);
        }
        carrier.pinned = false;
    }

    @OutOfLine
    void flush(ThreadWaits self) {
        WaitSums sums = self.sumsIfAny();
        for (int i = 0; sums != null && i < sums.all.length; i++) {
            WaitSums.Sum sum = sums.all[i];
            if (sum != null && sum.isNotable()) {
                write(self, sum);
            }
        }
    }

    @OutOfLine
    private void draw(ThreadWaits self, WaitKind kind, long since, long now, long arrow, boolean timedOut, int bytes) {
        if (!self.recorder.records(kind.category())) {
            return;
        }
        // Two threads that have waited for each other's locks give up at nearly the same time, so this comes first.
        Thread owner = timedOut && kind == WaitKind.LOCK ? Blockers.ownerOf(kind, self.subject) : null;
        long begin = Math.max(since, buffers.recordingSince());
        boolean wantsStack = self.stack == null && policy.takesStack(kind, now - since);
        KnownStack stack = wantsStack ? stacks.capture() : self.stack;
        if (stack != null && stack.isIdle()) {
            return;
        }
        Object key = stack == null ? null : events.keyOf(kind, self.subject);
        long cpuTime = stack == null || JdkThreads.isVirtual(self.thread) ? 0 : CpuClock.ofCurrentIfLoaded();
        if (now - since >= Throttle.LONG_NANOS) {
            self.surroundings.reveal(begin - 1);
        }
        Recorder event = events.begin(self.recorder, kind, stack, begin)
                .argIfPositive(Keys.CPU, cpuTime)
                .argIfPositive(kind == WaitKind.SOCKET_READ ? Keys.BYTES_READ : Keys.BYTES_WRITTEN, bytes)
                .flag(Keys.PINNED, self.pinned)
                .flag(Keys.TIMED_OUT, timedOut);
        events.describe(event, kind, key, WaitEvents.numberOf(kind, self.subject, self.number));
        events.addOwner(event, owner);
        Release release = self.release;
        if (kind == WaitKind.NOTIFICATION && release != null) {
            event.arg(Keys.NOTIFIER, release.threadName());
        }
        events.end(self.recorder, event.open(), arrow, now);
        events.sample(self, kind, stack, begin, now - begin);
    }

    @OutOfLine
    private void sum(ThreadWaits self, WaitKind kind, @Nullable Object subject, int port, long since, long nanos) {
        if (!self.recorder.records(kind.category())) {
            return;
        }
        // Futures and threads come and go, so their identities would only scatter the sum.
        Object shown = kind.isForCompletion() ? null : subject;
        Object key = events.keyOf(kind, shown);
        int number = WaitEvents.numberOf(kind, shown, port);
        WaitSums.Sum sum = self.sums().find(kind, key, number);
        if (sum == null) {
            sum = self.sums().smallest();
            write(self, sum);
            WaitSums.assign(sum, kind, key, number);
        }
        sum.firstBegin = sum.count++ == 0 ? since : sum.firstBegin;
        sum.nanos += nanos;
        Release release = self.release;
        sum.wakerTid = release == null ? sum.wakerTid : release.track().tid();
        sum.pinned |= self.pinned;
        sum.stack = self.stack != null ? self.stack : sum.stack;
        if (sum.nanos >= WaitSums.QUANTUM_NANOS && policy.writesSum()) {
            sum.stack = self.stack != null ? self.stack : stacks.capture();
            write(self, sum);
        } else if (sum.stack == null && sum.nanos >= WaitSums.PLACED_NANOS) {
            sum.stack = stacks.capture();
        }
    }

    @OutOfLine
    private void write(ThreadWaits self, WaitSums.Sum sum) {
        events.write(self, self.recorder, sum, System.nanoTime());
        sum.clear();
    }
}
