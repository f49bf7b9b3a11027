package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Ticker;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.Buffers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Looks at the threads every few milliseconds, for what they cannot record themselves: a wait that has not ended, a
 * wait that passes no hook, and their clocks. It runs on the ticker's thread, and at the very end on the drain's.
 */
public final class Watcher implements Ticker.Listener, Source {
    /** Leaves the drain half of the second within which a wait that never ends must be on disk. */
    static final long LASTING_NANOS = 400_000_000;

    /** While a wait is being watched, the ticks come this fast, so that its end is known well. */
    private static final long CLOSE_WATCH_NANOS = 1_000_000;

    /** Among this many threads, those in a lasting wait or long idle are looked at only in every so many ticks. */
    private static final int MANY_THREADS = 256;

    private static final int TICKS_BETWEEN_ALL = 20;

    private record Ending(ThreadWaits waiter, long since, long time, long arrow) {}

    private final Queue<ThreadWaits> arrivals = new ConcurrentLinkedQueue<>();
    private final Queue<Ending> endings = new ConcurrentLinkedQueue<>();
    private final Map<ThreadWaits, Watched> byThread = new HashMap<>();
    private final Buffers buffers;
    private final WaitPolicy policy;
    private final LateWaits late;
    private final UnhookedWaits unhooked;
    private final ThreadTimes times;

    private List<Watched> awake = new ArrayList<>();
    private List<Watched> dormant = new ArrayList<>();
    private long ticks;
    private boolean stopped;

    Watcher(
            Buffers buffers,
            WaitingThreads threads,
            Blockers blockers,
            Stacks stacks,
            WaitPolicy policy,
            WaitEvents events) {
        this.buffers = buffers;
        this.policy = policy;
        this.late = new LateWaits(buffers, threads, stacks, events);
        this.unhooked = new UnhookedWaits(threads, blockers, policy, events, late);
        this.times = new ThreadTimes(buffers);
    }

    /** Any thread may call this. */
    public void watch(ThreadWaits thread) {
        arrivals.add(thread);
    }

    /** For a thread whose lasting wait is over. */
    void ended(ThreadWaits waiter, long since, long time, long arrow) {
        endings.add(new Ending(waiter, since, time, arrow));
    }

    @Override
    public synchronized long tick() {
        if (stopped) {
            return Ticker.TICK_NANOS;
        }
        takeNews();
        if (++ticks % TICKS_BETWEEN_ALL == 0) {
            regroup();
        }
        boolean watchesClosely = policy.lowersThresholdForLocks();
        if (buffers.isRecording() && ticks % (1 + awake.size() / (4 * MANY_THREADS)) == 0) {
            long now = System.nanoTime();
            for (Watched thread : awake) {
                watchesClosely |= look(thread, now);
            }
            times.readSome(awake, now);
        }
        return watchesClosely && awake.size() < MANY_THREADS ? CLOSE_WATCH_NANOS : Ticker.TICK_NANOS;
    }

    @Override
    public synchronized void stop() {
        stopped = true;
        takeNews();
        for (Watched thread : byThread.values()) {
            if (thread.waits.thread.isAlive()) {
                finish(thread);
            }
        }
        takeNews();
    }

    /** Tells whether the thread is in a wait whose end is worth timing closely. */
    private boolean look(Watched thread, long now) {
        ThreadWaits waits = thread.waits;
        long since = waits.since();
        if (since != 0 && thread.lasting == null && now - since >= LASTING_NANOS) {
            late.announce(thread, since);
        }
        return unhooked.look(thread, since != 0 || waits.idle.isIdleOrFetching() || thread.isCarrier);
    }

    private void finish(Watched thread) {
        unhooked.finish(thread);
        long since = thread.waits.since();
        long now = System.nanoTime();
        if (since != 0
                && thread.lasting == null
                && now - since >= Throttle.LONG_NANOS
                && byThread.size() < MANY_THREADS) {
            late.announce(thread, since);
        }
        LateWaits.Slice lasting = thread.lasting;
        if (lasting != null && thread.waits.isAnnounced()) {
            thread.lasting = null;
            late.endUnfinished(lasting, now);
        }
        late.writeSums(thread.waits, thread.waits.sumsIfAny(), now);
        times.readLast(thread, now);
    }

    private void takeNews() {
        for (ThreadWaits waits = arrivals.poll(); waits != null; waits = arrivals.poll()) {
            Watched thread = new Watched(waits);
            byThread.put(waits, thread);
            awake.add(thread);
        }
        for (Ending ending = endings.poll(); ending != null; ending = endings.poll()) {
            Watched thread = byThread.get(ending.waiter);
            LateWaits.Slice lasting = thread == null ? null : thread.lasting;
            if (thread != null && lasting != null) {
                thread.lasting = null;
                late.end(lasting, ending.arrow, ending.time);
            }
        }
    }

    /** Forgets the dead, and sorts the rest by whether they need watching at each tick. */
    private void regroup() {
        long now = System.nanoTime();
        List<Watched> all = awake;
        all.addAll(dormant);
        awake = new ArrayList<>();
        dormant = new ArrayList<>();
        for (Watched thread : all) {
            long idleSince = thread.waits.idle.since();
            boolean resting = thread.lasting != null || (idleSince != 0 && now - idleSince >= LASTING_NANOS);
            if (!resting && thread.waits.isOver()) {
                unhooked.finish(thread);
                byThread.remove(thread.waits);
            } else {
                (resting && all.size() > MANY_THREADS ? dormant : awake).add(thread);
            }
        }
    }
}
