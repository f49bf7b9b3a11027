package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds who gave the threads that queue at some sites what they waited for: one of themselves, or a producer. */
final class Givers {
    private static final double MOSTLY = 0.6;
    /** What happens within this time of a wake-up is part of it. */
    private static final long AT_ONCE_NANOS = 300_000;

    /** The threads that are woken together have all had a core within this time. */
    private static final long SOON_NANOS = 3_000_000;

    private final Run run;
    private final Slices slices;
    private final Tally<WaitSite> sites;
    private final Set<Track> waiters;

    Givers(Run run, Tally<WaitSite> sites) {
        this.run = run;
        this.slices = run.slices();
        this.sites = sites;
        this.waiters = run.stepsAt(sites::has).mapToObj(run.steps()::track).collect(Collectors.toSet());
    }

    boolean arePeers() {
        Tally<Boolean> byPeer = new Tally<>();
        Concurrency.Builder spans = new Concurrency.Builder();
        released().forEach(wait -> spans.add(slices.start(wait), slices.end(wait)));
        Concurrency waiting = spans.build();
        Longs served = IndexSort.sorted(released().filter(this::isFruitful), slices::end);
        Longs ends = new Longs();
        served.stream().forEach(wait -> ends.add(slices.end((int) wait)));
        for (int i = 0; i < served.size(); i++) {
            int wait = (int) served.get(i);
            long from = slices.end(wait) - timeToGetACore(wait);
            int together = ends.countBelow(slices.end(wait) + timeToGetACore(wait)) - ends.countBelow(from);
            // A barrier lets most of its waiters go at once, while a queue goes on behind those that it serves.
            // A semaphore is seldom a barrier, so there it takes most of all the threads that use it.
            boolean atASemaphore = slices.waitOf(wait).site().kind() == WaitKind.SEMAPHORE;
            boolean isBarrier = together > 1 && 2 * together > (atASemaphore ? waiters.size() : waiting.at(from - 1));
            int giver = of(wait);
            if (isBarrier || !passesOn(giver)) {
                byPeer.add(!isBarrier && isPeer(wait, giver), slices.duration(wait));
            }
        }
        for (Track waiter : waiters) {
            waiter.summedWaits()
                    .filter(summed -> sites.has(summed.site()))
                    .forEach(summed ->
                            byPeer.add(waiters.contains(waiter.process().thread(summed.wakerTid())), summed.nanos()));
        }
        return byPeer.share(true) >= MOSTLY && byPeer.total() >= sites.total() / 20;
    }

    private long timeToGetACore(int wait) {
        return Math.min(SOON_NANOS, slices.duration(wait) / 5);
    }

    private IntStream released() {
        return slices.with(Role.WAIT)
                .filter(wait -> isAtTheSites(wait) && run.graph().releaserOf(wait) != Slices.NONE);
    }

    /**
     * After a {@code notifyAll}, most of the waiters get nothing and wait again. Only behind a helper may that take long,
     * since threads that meet at a barrier of their own also come back after a short phase.
     */
    private boolean isFruitful(int wait) {
        boolean isPassedOn = of(wait) != run.graph().releaserOf(wait);
        long soon = slices.end(wait) + Math.max(AT_ONCE_NANOS, isPassedOn ? timeToGetACore(wait) : 0);
        int limit = slices.track(wait).limit();
        for (int next = wait + 1;
                next < limit && slices.start(next) <= soon && !slices.role(next).isTask();
                next++) {
            if (slices.is(next, Role.WAIT) && !slices.waitOf(next).site().kind().isForLock()) {
                return !isAtTheSites(next);
            }
        }
        return true;
    }

    /** The release of the wait, or what woke a library's helper thread, if that has only passed the resource on. */
    int of(int wait) {
        int release = run.graph().releaserOf(wait);
        Track helper = release == Slices.NONE ? null : slices.track(release);
        if (helper == null
                || waiters.contains(helper)
                || !run.graph().habits(helper).mostlyWaits()) {
            return release;
        }
        long since = slices.start(release) - slices.duration(wait) / 5;
        for (int earlier = release - 1; earlier >= helper.first(); earlier--) {
            if (slices.is(earlier, Role.WAIT)
                    && LimitedResources.isAtAQueue(run, slices.waitOf(earlier).site())) {
                int waker = run.graph().releaserOf(earlier);
                boolean byAnother = waker != Slices.NONE && slices.track(waker) != slices.track(wait);
                boolean inALibrary = run.places()
                        .usersCode()
                        .isAbsentFrom(slices.waitOf(earlier).site());
                return byAnother && inALibrary && slices.end(earlier) >= since ? waker : release;
            } else if (slices.end(earlier) < since) {
                break;
            }
        }
        return release;
    }

    /** A thread that finds more items or permits when it wakes also wakes the next, and has given nothing back. */
    private boolean passesOn(int release) {
        int before = slices.at(slices.track(release), slices.start(release) - AT_ONCE_NANOS / 10);
        int sibling = slices.previousSibling(release);
        return isAtTheSites(before)
                || (isAtTheSites(sibling) && slices.start(release) - slices.end(sibling) < AT_ONCE_NANOS);
    }

    private boolean isAtTheSites(int slice) {
        return slices.is(slice, Role.WAIT) && sites.has(slices.waitOf(slice).site());
    }

    private boolean isPeer(int wait, int release) {
        // A thread that always gets its turn back at once has never waited, but runs the same task as those that do.
        return waiters.contains(slices.track(release))
                || (taskOf(wait) != null && Objects.equals(taskOf(wait), taskOf(release)));
    }

    private @Nullable Label taskOf(int slice) {
        int task = slice;
        while (task != Slices.NONE && !slices.role(task).isTask()) {
            task = slices.parent(task);
        }
        return task == Slices.NONE ? null : slices.label(task);
    }
}
