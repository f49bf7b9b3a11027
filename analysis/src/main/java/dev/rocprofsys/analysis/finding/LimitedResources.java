package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Threads queue for permits, connections or the like. What tells that from a pipeline is that their own peers end the
 * waits, one at a time. The change removes the waits, as if there were enough for all.
 */
final class LimitedResources {
    private static final double MOSTLY = 0.6;
    /** What happens within this time of a wake-up is part of it. */
    private static final long AT_ONCE_NANOS = 300_000;

    /** The threads that a notification has woken in vain are waiting again within this time. */
    private static final long SOON_NANOS = 3_000_000;

    private record Key(String call, String caller) {
        static Key of(WaitSite site) {
            return new Key(site.call(), site.caller().function());
        }
    }

    private final Run run;
    private final Slices slices;
    private final Tally<WaitSite> sites;
    private final Set<Track> waiters;

    private LimitedResources(Run run, Tally<WaitSite> sites) {
        this.run = run;
        this.slices = run.slices();
        this.sites = sites;
        this.waiters = run.stepsAt(sites::has).mapToObj(run.steps()::track).collect(Collectors.toSet());
    }

    static Stream<Suspect> suspects(Run run) {
        Tally<WaitSite> all = run.waits().at(site -> isAtAQueue(run, site));
        Tally<Key> keys = new Tally<>();
        all.keys().forEach(site -> keys.add(Key.of(site), all.get(site)));
        return keys.ranked().stream()
                .filter(key -> Findings.matters(run, keys.get(key)))
                .map(key -> new LimitedResources(
                        run,
                        run.waits().at(site -> all.has(site) && Key.of(site).equals(key))))
                .filter(LimitedResources::isGivenBackByPeers)
                .map(resource -> new Suspect(Change.withoutWaitsAt(resource.sites::has), resource::describe));
    }

    /** Whether the wait is for an item, a permit or a free place. */
    static boolean isAtAQueue(Run run, WaitSite site) {
        return switch (site.kind()) {
            case SEMAPHORE, CONDITION, PARK, NOTIFICATION -> !run.graph().isForCompletion(site);
            default -> false;
        };
    }

    private boolean isGivenBackByPeers() {
        Tally<Boolean> byPeer = new Tally<>();
        Longs waits = IndexSort.sorted(slices.with(Role.WAIT).filter(this::isReleased), this::releaseTime);
        for (int first = 0, limit = 1; first < waits.size(); first = limit++) {
            while (limit < waits.size() && isSameRelease((int) waits.get(limit), (int) waits.get(limit - 1))) {
                limit++;
            }
            boolean wokeSeveral = limit - first > 1;
            int[] fruitful = IntStream.range(first, limit)
                    .map(index -> (int) waits.get(index))
                    .filter(wait -> isFruitful(wait, wokeSeveral))
                    .toArray();
            boolean isBarrier = fruitful.length > 1 && 2 * fruitful.length > limit - first;
            for (int wait : fruitful) {
                byPeer.add(!isBarrier && isPeer(wait, giverOf(wait)), slices.duration(wait));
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

    private boolean isReleased(int wait) {
        return sites.has(slices.waitOf(wait).site()) && run.graph().releaserOf(wait) != Slices.NONE;
    }

    /** After a {@code notifyAll}, most of the waiters get nothing, and wait again as soon as they have had a core. */
    private boolean isFruitful(int wait, boolean wokeSeveral) {
        long forACore = wokeSeveral ? Math.min(SOON_NANOS, slices.duration(wait) / 5) : 0;
        long soon = slices.end(wait) + Math.max(AT_ONCE_NANOS, forACore);
        int limit = slices.track(wait).limit();
        for (int next = wait + 1;
                next < limit && slices.start(next) <= soon && !slices.role(next).isTask();
                next++) {
            if (slices.is(next, Role.WAIT) && !slices.waitOf(next).site().kind().isForLock()) {
                return !sites.has(slices.waitOf(next).site());
            }
        }
        return true;
    }

    /** The release of the wait, or what woke a library's helper thread, if that has only passed the resource on. */
    private int giverOf(int wait) {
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
                    && isAtAQueue(run, slices.waitOf(earlier).site())) {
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

    private long releaseTime(int wait) {
        return Math.min(slices.end(wait), slices.end(run.graph().releaserOf(wait)));
    }

    /** A barrier lets all its waiters go at once. */
    private boolean isSameRelease(int wait, int other) {
        return slices.track(run.graph().releaserOf(wait))
                        == slices.track(run.graph().releaserOf(other))
                && Math.abs(releaseTime(wait) - releaseTime(other)) < AT_ONCE_NANOS / 3;
    }

    private boolean isPeer(int wait, int release) {
        Track releaser = slices.track(release);
        int before = slices.at(releaser, slices.start(release) - AT_ONCE_NANOS / 10);
        int sibling = slices.previousSibling(release);
        boolean passesOn =
                (slices.is(before, Role.WAIT) && sites.has(slices.waitOf(before).site()))
                        || (slices.is(sibling, Role.WAIT)
                                && sites.has(slices.waitOf(sibling).site())
                                && slices.start(release) - slices.end(sibling) < AT_ONCE_NANOS);
        // A consumer that finds more items in a linked queue wakes the next, and has given nothing back.
        if (passesOn) {
            return false;
        }
        // A thread that always gets its turn back at once has never waited, but runs the same task as those that do.
        return waiters.contains(releaser) || (taskOf(wait) != null && Objects.equals(taskOf(wait), taskOf(release)));
    }

    private @Nullable Label taskOf(int slice) {
        int task = slice;
        while (task != Slices.NONE && !slices.role(task).isTask()) {
            task = slices.parent(task);
        }
        return task == Slices.NONE ? null : slices.label(task);
    }

    private Finding describe() {
        WaitSite main = sites.ranked().get(0);
        Tally<CallStack> stacks = Places.downToTheCall(Waits.stacksOf(sites));
        Extent extent = Extent.of(run.steps(), run.stepsAt(sites::has));
        Holders holders = new Holders(run, sites::has, this::giverOf);
        double span = Math.max(1, extent.to() - extent.from());
        long atOnce = Math.max(
                1, Math.round(holders.conduct().nanos(State.RUNNING, State.READY, State.BLOCKED, State.PAUSED) / span));
        String what =
                main.kind() == WaitKind.SEMAPHORE ? "the permits of a Semaphore" : "a resource that their peers hold";
        return new Finding(
                Finding.Kind.LIMITED_RESOURCE,
                "Threads queue for " + what,
                "On average " + Units.rounded(sites.total() / span) + " threads waited at " + main.call()
                        + Words.in(run, stacks) + (holders.hasGaps() ? "." : ", while about " + atOnce + " held it.")
                        + holders.sentence(),
                run.places().of(stacks),
                (holders.conduct().mostlyBlocks()
                                ? "Give it back before that blocking call if you can, or raise the limit."
                                : "Raise the limit, or hold it for less time.")
                        + " More threads would gain nothing.",
                extent);
    }
}
