package dev.rocprofsys.causal.experiment;

import dev.rocprofsys.causal.delay.Delays;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.progress.Point.Counts;
import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.causal.results.Results;
import dev.rocprofsys.causal.store.Outcome;
import dev.rocprofsys.causal.store.Store;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One experiment from the program's start to its exit. The code must be chosen before any of it has run, so the
 * samples of earlier runs choose it. Only a baseline can leave that to the end.
 */
public final class WholeRun extends Series {
    private static final long SAMPLE_EVERY = 10 * MILLISECOND;

    /** At each speedup, before the next piece of code gets its turn. */
    private static final int RUNS_EACH = 5;

    private final Scope scope;
    private final String program;
    private int speedup;
    private long start;
    private boolean stored;

    // Written before the exit is signalled, and read after it.
    private Delays delays;
    private long elapsed;
    private long delay;
    private boolean cutShort;

    public WholeRun(
            Configuration configuration,
            Scope scope,
            Subject subject,
            VirtualClock clock,
            String program,
            Store store) {
        super(subject, clock, store);
        this.scope = scope;
        this.program = program;
        this.speedup = new Speedups(configuration).nextBatch().get(0);
        this.delays = clock.delays();
    }

    @Override
    public void begin() throws IOException {
        Optional<Location> known = fromEarlierRuns(store.results());
        if (known.isPresent()) {
            subject.setProbes(List.of(known.get()), true);
            subject.select(known.get());
        } else if (speedup > 0 && scope.isNamed()) {
            subject.selectFirstEntered();
        } else if (speedup > 0) {
            Messages.warn("This run is a baseline, and not at " + speedup + "%: it has to find out where time is spent."
                    + " Runs that add to the same file will know");
            speedup = 0;
        }
        Messages.detail("Starting causal experiment #1 at " + speedup + "%");
        delays = clock.restart(speedup);
        start = System.nanoTime();
        super.begin();
    }

    @Override
    public void finish() {
        elapsed = System.nanoTime() - start;
        delay = delays.total();
        // The JDK exits on the thread that handles the signal.
        cutShort = Thread.currentThread().getName().matches("SIG[A-Z]+ handler");
        super.finish();
    }

    @Override
    void experiment() throws IOException {
        while (sleepFor(SAMPLE_EVERY)) {
            candidates.add(subject.sample());
        }
        Map<Location, Long> samples = new HashMap<>(candidates.samples());
        Location selected = subject.selected();
        if (selected == null && speedup == 0) {
            selected = candidates.samples().keySet().stream().findFirst().orElse(null);
        }
        if (selected != null && !cutShort) {
            // The native tool's readers refuse a record without samples.
            samples.putIfAbsent(selected, 0L);
            List<Counts> visit = List.of(new Counts(program, false, 1, 0, 0));
            long began = store.sinceEpoch(start);
            store.add(
                    new Outcome(selected, speedup, true, began, elapsed, delay, delay, delays.selectedNanos(), visit),
                    samples);
            stored = true;
        }
    }

    @Override
    @Nullable
    String obstacle() {
        if (cutShort) {
            return "This run is no experiment, since a signal cut it short";
        }
        return stored ? null : NOTHING_IN_SCOPE;
    }

    @Override
    String advice() {
        return "Each run is one experiment: add up at least three at each speedup, with ROCPROFSYS_TIME_OUTPUT=OFF";
    }

    /** Code that was begun is finished first, however the samples of later runs reorder it. */
    private Optional<Location> fromEarlierRuns(Results earlier) {
        Map<Location, Long> samples = earlier.samples();
        Comparator<Location> order = Comparator.<Location>comparingInt(
                        place -> earlier.experiments(place.name(), speedup) / RUNS_EACH)
                .thenComparing(place -> -IntStream.rangeClosed(0, 100)
                        .map(any -> earlier.experiments(place.name(), any))
                        .sum())
                .thenComparing(place -> -samples.getOrDefault(place, 0L))
                .thenComparing(Location::name);
        return samples.keySet().stream().filter(scope::includes).min(order);
    }
}
