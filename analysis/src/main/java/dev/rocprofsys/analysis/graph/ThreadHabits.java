package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.ThreadTimes;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What one thread does over the whole run, as far as that decides what its waits mean. */
public final class ThreadHabits {
    private static final Pattern CARRIER = Pattern.compile("ForkJoinPool-\\d+-worker-\\d+");
    private static final Pattern TAKE = Pattern.compile("\\.(take|poll|next|get|receive|dequeue|pop|waitFor)$");

    final Tally<WaitSite> sleeps = new Tally<>();
    final Tally<WaitSite> sleptNanos = new Tally<>();
    final Tally<WaitSite> atMonitors = new Tally<>();
    /** The methods in which it waits for other threads, which are those that steer its work. */
    final Set<String> steering = new HashSet<>();

    final long start;
    final long end;
    /** When its last outermost slice began, which on a lane is the life of the last virtual thread. */
    final long lastStart;

    final boolean main;
    private final boolean ends;
    private final boolean keepsSelecting;
    /** Its time in {@code select}. */
    final long select;
    /** Its time running or ready to run. */
    final long busy;

    boolean worker;
    boolean carrier;
    boolean accepts;
    /** How often it handed work on: by a submission, a new thread, or waking a queue's consumer. */
    long handOffs;
    /** How often it woke a thread in any other way, but for its own end. */
    long releases;
    /** How often it ended another thread's wait of any kind, but for its own end. */
    long wakeUps;
    /** How often it waited at an empty queue. */
    long takes;
    /** Its time in waits for other threads. */
    long waited;
    /** The longest that another thread waited for its end, or for one of its tasks. */
    long longestJoin;

    private ThreadHabits(Track track, Slices slices) {
        int last = track.limit() - 1;
        while (last >= track.first() && slices.parent(last) != Slices.NONE) {
            last = slices.parent(last);
        }
        boolean empty = last < track.first();
        start = empty ? 0 : slices.start(track.first());
        end = empty ? 0 : slices.end(last);
        lastStart = empty ? 0 : slices.start(last);
        main = !empty && slices.is(last, Role.PROGRAM);
        // Only then does a life have its CPU time.
        ends = !empty && slices.is(last, Role.LIFE) && (slices.number(last) > 0 || track.tid() == 0);
        List<ThreadTimes> times = track.times();
        select = times.stream().mapToLong(ThreadTimes::select).max().orElse(0);
        busy = times.stream()
                .mapToLong(reading -> reading.cpu() + reading.runnable())
                .max()
                .orElse(0);
        worker = times.stream().anyMatch(reading -> reading.idle() > reading.select());
        keepsSelecting = select > 0 && spanOfSelects(times, track.tid() == 0 ? lastStart : start) > lifetime() / 10;
    }

    /** From the last reading before the thread's first {@code select} to the first one after its last. */
    private long spanOfSelects(List<ThreadTimes> times, long birth) {
        long from = birth;
        for (ThreadTimes reading : times) {
            if (reading.select() == select) {
                return reading.time() - from;
            }
            from = reading.select() == 0 ? Math.max(from, reading.time()) : from;
        }
        return 0;
    }

    /** Whether the thread runs a pool's tasks. */
    public boolean isWorker() {
        return worker;
    }

    /** Any thread may select once, in a client's library. A loop with a backlog of tasks may never select again. */
    public boolean isEventLoop() {
        return keepsSelecting || (select > 0 && worker);
    }

    /** Whether the thread runs virtual threads, whose time the graph has on their own lanes. */
    public boolean isCarrier() {
        return carrier;
    }

    /** Whether it spends nearly all its life waiting for other threads. */
    public boolean mostlyWaits() {
        return waited > 0.75 * lifetime();
    }

    public boolean wakesOthers() {
        return handOffs + releases > 0;
    }

    /** Whether the thread came to its end before the JVM did. */
    public boolean ends() {
        return ends;
    }

    public long lifetime() {
        return end - start;
    }

    /** Those of each track, in the order of the tracks. */
    static List<ThreadHabits> of(Timeline timeline, Releases releases) {
        Slices slices = timeline.slices();
        List<ThreadHabits> all = timeline.tracks().stream()
                .map(track -> new ThreadHabits(track, slices))
                .toList();
        IntFunction<ThreadHabits> owner = slice -> all.get(slices.track(slice).index());
        IntStream.concat(slices.with(Role.SUBMIT), slices.with(Role.SPAWN))
                .forEach(handOff -> owner.apply(handOff).handOffs++);
        Set<ThreadHabits> withTasks = new HashSet<>();
        IntStream.concat(slices.with(Role.TASK), slices.with(Role.FORKED_TASK))
                .filter(task -> !withTasks.contains(owner.apply(task)))
                .filter(task -> isHandedOver(slices, task))
                .forEach(task -> {
                    withTasks.add(owner.apply(task));
                    owner.apply(task).worker |= slices.track(task).tid() != 0;
                });
        slices.with(Role.WAIT).forEach(wait -> {
            int releaser = releases.releaserOf(wait);
            WaitSite site = slices.waitOf(wait).site();
            owner.apply(wait).add(site, 1, slices.duration(wait));
            if (releaser == Slices.NONE) {
                return;
            }
            ThreadHabits awaited = owner.apply(releaser);
            if (awaited.worker || slices.is(releaser, Role.LIFE)) {
                awaited.longestJoin = Math.max(awaited.longestJoin, slices.duration(wait));
            }
            if (!slices.is(releaser, Role.LIFE)) {
                awaited.addReleases(site, 1);
            }
        });
        boolean hasVirtual = timeline.tracks().stream().anyMatch(track -> track.isThread() && track.tid() == 0);
        for (Track track : timeline.tracks()) {
            ThreadHabits habits = all.get(track.index());
            habits.carrier = hasVirtual
                    && !withTasks.contains(habits)
                    && CARRIER.matcher(track.name()).matches();
            track.summedWaits().forEach(waits -> {
                habits.add(waits.site(), waits.count(), waits.nanos());
                Track waker = track.process().thread(waits.wakerTid());
                if (waker != null) {
                    all.get(waker.index()).addReleases(waits.site(), waits.count());
                }
            });
        }
        return all;
    }

    /** Whether a worker took the task from a pool, as opposed to a thread running it in the course of its own code. */
    static boolean isHandedOver(Slices slices, int task) {
        int cause = slices.cause(task);
        return slices.isOutermost(task)
                && (slices.is(task, Role.FORKED_TASK)
                        || (slices.is(cause, Role.SUBMIT)
                                && (slices.track(cause) != slices.track(task)
                                        || slices.parent(cause) != slices.parent(task))));
    }

    private void add(WaitSite site, long count, long nanos) {
        if (site.isSleep()) {
            sleeps.add(site, count);
            sleptNanos.add(site, nanos);
        } else if (!site.kind().isForOutsideWorld()) {
            waited += nanos;
            if (!site.kind().isForLock()) {
                steering.add(site.caller().function());
            }
            takes += isTake(site) ? count : 0;
        }
        if (site.kind() == WaitKind.MONITOR) {
            atMonitors.add(site, nanos);
        }
        accepts |= site.kind() == WaitKind.SOCKET_ACCEPT;
    }

    private void addReleases(WaitSite site, long count) {
        wakeUps += count;
        if (isTake(site)) {
            handOffs += count;
        } else if (!site.kind().isForCompletion()) {
            // A queue's own lock is held for an instant, and says nothing of who feeds whom.
            releases += site.kind() == WaitKind.LOCK && !site.call().endsWith(".lock") ? 0 : count;
        }
    }

    /** Nothing but its name tells which end of a queue outside the JDK a thread waits at. */
    private static boolean isTake(WaitSite site) {
        boolean awaitsASignal = site.call().equals("Object.wait") || site.call().contains(".await");
        return !site.kind().isForLock()
                && (site.call().endsWith(".take")
                        || site.call().endsWith(".poll")
                        || (awaitsASignal
                                && !site.kind().isForCompletion()
                                && TAKE.matcher(site.caller().function()).find()));
    }
}
