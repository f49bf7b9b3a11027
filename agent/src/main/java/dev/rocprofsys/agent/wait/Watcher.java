package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Ticker;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.recording.Source;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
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

    private record Ending(ThreadWaits waiter, long time, long arrow, boolean timedOut) {}

    private final Queue<Watched> arrivals = new ConcurrentLinkedQueue<>();
    private final Queue<Ending> endings = new ConcurrentLinkedQueue<>();
    private final Map<ThreadWaits, Watched> byThread = new LinkedHashMap<>();
    private final Buffers buffers;
    private final WaitPolicy policy;
    private final LateWaits late;
    private final UnhookedWaits unhooked;
    private final ThreadTimes times;

    private final List<Watched> awake = new ArrayList<>();
    private final List<Watched> dormant = new ArrayList<>();
    private long ticks;
    private long lastLook = System.nanoTime();
    private volatile boolean stopped;

    Watcher(
            Buffers buffers,
            WaitingThreads threads,
            Blockers blockers,
            Stacks stacks,
            WaitPolicy policy,
            WaitEvents events) {
        this.buffers = buffers;
        this.policy = policy;
        this.late = new LateWaits(buffers, stacks, events);
        this.unhooked = new UnhookedWaits(threads, blockers, policy, events, late);
        this.times = new ThreadTimes(buffers);
    }

    /** Any thread may call this. */
    public void watch(ThreadWaits thread) {
        if (!stopped) {
            arrivals.add(new Watched(thread));
        }
    }

    /** For a thread whose lasting wait is over. */
    void ended(ThreadWaits waiter, long time, long arrow, boolean timedOut) {
        endings.add(new Ending(waiter, time, arrow, timedOut));
    }

    @Override
    public synchronized long tick() {
        try {
            return stopped ? Ticker.TICK_NANOS : lookAtAll();
        } catch (RuntimeException | LinkageError fault) {
            // No more ticks will come, so new threads would pile up.
            stopped = true;
            throw fault;
        }
    }

    private long lookAtAll() {
        takeNews();
        if (++ticks % TICKS_BETWEEN_ALL == 0) {
            regroup();
        }
        boolean watchesClosely = policy.lowersThresholdForLocks();
        if (buffers.isRecording() && ticks % (1 + awake.size() / (4 * MANY_THREADS)) == 0) {
            long now = System.nanoTime();
            long gap = now - Math.max(lastLook, buffers.recordingSince());
            lastLook = now;
            for (Watched thread : awake) {
                watchesClosely |= look(thread, now, gap);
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
            } else {
                unhooked.finish(thread);
            }
        }
        takeNews();
    }

    /** Tells whether the thread is in a wait whose end is worth timing closely. */
    private boolean look(Watched thread, long now, long gap) {
        ThreadWaits waits = thread.waits;
        long since = waits.since();
        if (since != 0 && thread.lasting == null && now - since >= LASTING_NANOS) {
            late.announce(thread, since);
        }
        return unhooked.look(thread, since != 0 || waits.idle.isIdleOrFetching() || thread.isCarrier, gap);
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
            late.endAs(Keys.UNFINISHED, lasting, now);
        }
        late.writeSums(thread.waits, thread.waits.sumsIfAny(), now);
        times.readLast(thread, now);
    }

    private void takeNews() {
        for (Watched thread = arrivals.poll(); thread != null; thread = arrivals.poll()) {
            byThread.put(thread.waits, thread);
            awake.add(thread);
        }
        for (Ending ending = endings.poll(); ending != null; ending = endings.poll()) {
            Watched thread = byThread.get(ending.waiter);
            LateWaits.Slice lasting = thread == null ? null : thread.lasting;
            if (thread != null && lasting != null) {
                thread.lasting = null;
                if (ending.timedOut) {
                    late.endAs(Keys.TIMED_OUT, lasting, ending.time);
                } else {
                    late.end(lasting, ending.arrow, ending.time);
                }
            }
        }
    }

    /** Forgets the dead, and sorts the rest by whether they need watching at each tick. */
    private void regroup() {
        long now = System.nanoTime();
        for (Watched thread : dormant) {
            if (thread.episode != null && buffers.isRecording()) {
                look(thread, now, 0);
            }
        }
        awake.clear();
        dormant.clear();
        boolean many = byThread.size() > MANY_THREADS;
        for (Iterator<Watched> all = byThread.values().iterator(); all.hasNext(); ) {
            Watched thread = all.next();
            long idleSince = thread.waits.idle.since();
            boolean resting = thread.lasting != null
                    || (idleSince != 0 && now - idleSince >= LASTING_NANOS)
                    || (thread.episode != null && thread.episode.isSettled());
            if (!resting && thread.waits.isOver()) {
                unhooked.finish(thread);
                all.remove();
            } else {
                (resting && many ? dormant : awake).add(thread);
            }
        }
    }
}
