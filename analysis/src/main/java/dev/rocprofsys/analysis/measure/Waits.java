package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.List;
import java.util.function.Predicate;

/** The time in waits by site, slices and summed ones together. */
public final class Waits {
    /**
     * The waits for one lock at one place.
     *
     * @param lock its class, if known
     * @param place the code that waited, if known
     */
    public record LockSite(String lock, String place, long waitNs) {}

    private record Key(String lock, String place) {}

    private final Timeline timeline;
    private final Tally<WaitSite> nanos = new Tally<>();
    private final Tally<WaitSite> counts = new Tally<>();

    public Waits(Timeline timeline) {
        this.timeline = timeline;
        Slices slices = timeline.slices();
        slices.with(Role.WAIT).forEach(wait -> add(slices.waitOf(wait).site(), slices.duration(wait), 1));
        timeline.tracks().stream()
                .flatMap(Track::summedWaits)
                .forEach(waits -> add(waits.site(), waits.nanos(), waits.count()));
    }

    /** The time at each of those sites. */
    public Tally<WaitSite> at(Predicate<WaitSite> sites) {
        Tally<WaitSite> chosen = new Tally<>();
        nanos.keys().stream().filter(sites).forEach(site -> chosen.add(site, nanos.get(site)));
        return chosen;
    }

    public long count(Predicate<WaitSite> sites) {
        return counts.keys().stream().filter(sites).mapToLong(counts::get).sum();
    }

    /** The longest first. In a trace that lacks most waits, the samples of locks stand in if they saw more. */
    public List<LockSite> locks() {
        Tally<Key> recorded = new Tally<>();
        Tally<WaitSite> sites = at(site -> site.kind().isForLock());
        sites.keys()
                .forEach(site -> recorded.add(
                        new Key(site.targetType(), site.stack() == null ? "" : Places.describe(site.caller())),
                        sites.get(site)));
        Tally<Key> sampled = new Tally<>();
        timeline.samples(Samples.Source.LOCK)
                .filter(any -> !timeline.hasAllWaits())
                .forEach(wait -> {
                    String lock = wait.stack().leaf().function().replaceFirst("^lock ", "");
                    if (!lock.startsWith("java.util.concurrent.Semaphore")) {
                        sampled.add(new Key(lock, Places.describe(wait.stack().caller())), wait.weight());
                    }
                });
        Tally<Key> best = sampled.total() > recorded.total() ? sampled : recorded;
        return best.ranked().stream()
                .map(key -> new LockSite(key.lock, key.place, best.get(key)))
                .toList();
    }

    public static Tally<CallStack> stacksOf(Tally<WaitSite> sites) {
        Tally<CallStack> stacks = new Tally<>();
        for (WaitSite site : sites.keys()) {
            if (site.stack() != null) {
                stacks.add(site.stack(), sites.get(site));
            }
        }
        return stacks;
    }

    private void add(WaitSite site, long time, long count) {
        nanos.add(site, time);
        counts.add(site, count);
    }
}
