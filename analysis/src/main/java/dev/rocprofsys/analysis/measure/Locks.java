package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Waits for contended locks. Three sources see them, each in its own way, and the one that saw most is believed. */
public final class Locks {
    /**
     * The waits for one lock at one place.
     *
     * @param lock its class, if known
     * @param place the code that waited, if known
     */
    public record Site(String lock, String place, long waitNs) {}

    private record Key(String lock, String place) {}

    private static final class View {
        final Tally<Key> sites = new Tally<>();
        final Tally<CallStack> stacks = new Tally<>();
        final Set<Track> threads = new HashSet<>();
    }

    private final View best;
    private final Intervals spans;

    public Locks(Timeline timeline, Blocking blocking) {
        View longWaits = new View();
        View wallSamples = new View();
        View recorded = new View();
        Map<String, String> lockByPlace = new HashMap<>();
        Intervals.Builder all = new Intervals.Builder();
        for (Track track : timeline.tracks()) {
            for (Samples.Sample wait : track.samples(Samples.Source.LOCK).between(timeline.start(), timeline.end())) {
                String lock = wait.stack().leaf().function().replaceFirst("^lock ", "");
                if (lock.startsWith("java.util.concurrent.Semaphore")) {
                    continue;
                }
                lockByPlace.put(wait.stack().caller().function(), lock);
                add(longWaits, track, wait, lock);
                all.add(wait.time(), Math.min(timeline.end(), wait.time() + wait.weight()));
            }
        }
        for (Track track : timeline.tracks()) {
            for (Samples.Sample sample : blocking.untraced(track)) {
                if (sample.stack().state() == CallStack.State.LOCKED) {
                    add(
                            wallSamples,
                            track,
                            sample,
                            lockByPlace.getOrDefault(sample.stack().caller().function(), ""));
                    all.add(sample.time() - sample.weight() / 2, sample.time() + sample.weight() / 2);
                }
            }
        }
        Slices slices = timeline.slices();
        slices.with(Role.LOCK_WAIT).forEach(wait -> {
            Label label = slices.label(wait);
            recorded.sites.add(new Key((label.name() + " " + label.detail()).strip(), ""), slices.duration(wait));
            recorded.threads.add(slices.track(wait).owner());
            all.add(slices.start(wait), slices.end(wait));
        });
        best = Collections.max(
                List.of(longWaits, wallSamples, recorded), Comparator.comparingLong(view -> view.sites.total()));
        if (best.stacks.total() == 0) {
            longWaits.stacks.ranked().forEach(stack -> best.stacks.add(stack, longWaits.stacks.get(stack)));
        }
        spans = all.build().intersect(timeline.span());
    }

    public List<Site> sites() {
        return best.sites.ranked().stream()
                .map(key -> new Site(key.lock, key.place, best.sites.get(key)))
                .toList();
    }

    public long waitNanos() {
        return best.sites.total();
    }

    public Set<Track> waitingThreads() {
        return best.threads;
    }

    public List<String> place() {
        return Place.of(best.stacks);
    }

    /** When any thread waited. */
    public Intervals spans() {
        return spans;
    }

    private static void add(View view, Track track, Samples.Sample sample, String lock) {
        view.sites.add(new Key(lock, Place.describe(sample.stack().caller())), sample.weight());
        view.stacks.add(sample.stack(), sample.weight());
        view.threads.add(track);
    }
}
