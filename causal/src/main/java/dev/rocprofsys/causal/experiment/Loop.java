package dev.rocprofsys.causal.experiment;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.causal.delay.Delays;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.experiment.Candidates.Candidate;
import dev.rocprofsys.causal.progress.Point;
import dev.rocprofsys.causal.progress.Points;
import dev.rocprofsys.causal.progress.Reading;
import dev.rocprofsys.causal.store.Outcome;
import dev.rocprofsys.causal.store.Store;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One short experiment after another. Each warms up, then measures from one visit of a progress point to a later one. */
public final class Loop extends Series {
    private static final long POLL = 4 * MILLISECOND;
    private static final long MIN_WARM_UP = 30 * MILLISECOND;
    private static final long MIN_WINDOW = 200 * MILLISECOND;
    private static final long CALL_PATIENCE = 500 * MILLISECOND;
    private static final long MIN_VISIT_PATIENCE = 2000 * MILLISECOND;
    private static final long MAX_LATENCY = 2000 * MILLISECOND;

    /** Coz's viewer hides fewer. */
    private static final int MIN_VISITS = 5;

    private static final int CONTENDERS = 8;
    private static final int NAMED_CONTENDERS = 24;

    private final Points points;
    private final Scope scope;
    private final Speedups speedups;
    private final Configuration configuration;
    private final long timeLimit;
    private final Scout scout;

    private long firstStart;
    private long visitPatience = MIN_VISIT_PATIENCE;
    private Reading lastReading;
    private int started;
    private int stored;
    private boolean sawShortCalls;

    public Loop(
            Configuration configuration, Scope scope, Subject subject, VirtualClock clock, Points points, Store store) {
        super(subject, clock, store);
        this.configuration = configuration;
        this.scope = scope;
        this.points = points;
        this.speedups = new Speedups(configuration);
        this.lastReading = points.read();
        double seconds = configuration.get(CAUSAL.duration);
        this.timeLimit = seconds > 0 ? (long) (seconds * 1e9) : Long.MAX_VALUE;
        this.scout = new Scout(
                subject, clock, candidates, this::goesOnAfter, timeLimit, configuration.get(CAUSAL.delay) > 0);
    }

    @Override
    void experiment() throws IOException {
        sleepFor((long) (configuration.get(CAUSAL.delay) * 1e9));
        while (points.visits() == 0) {
            if (!sleepFor(5 * POLL)) {
                return;
            }
        }
        firstStart = System.nanoTime();
        while (scout.prepare()) {
            Optional<Candidate> next =
                    candidates.next(scope.isNamed() ? NAMED_CONTENDERS : CONTENDERS, subject::hasProbes);
            if (next.isEmpty()) {
                sleepFor(MIN_WINDOW);
                continue;
            }
            for (int speedup : speedups.nextBatch()) {
                if (!run(next.get(), speedup)) {
                    break;
                }
            }
            rest();
        }
    }

    @Override
    @Nullable
    String obstacle() {
        if (stored > 0) {
            return null;
        }
        if (points.visits() == 0) {
            return "No progress point was reached, so nothing was measured. Call Profiler.progress where a unit of work"
                    + " ends, name such a method in " + CAUSAL.progress.variable() + ", or set "
                    + CAUSAL.endToEnd.variable() + "=ON";
        }
        if (candidates.isEmpty() && firstStart != 0) {
            return NOTHING_IN_SCOPE;
        }
        if (scout.isAwaitingJit() && firstStart != 0) {
            return "Too little data: the program ended while experiments waited for the JIT to calm down. Run for"
                    + " longer, or say when to start with " + CAUSAL.delay.variable();
        }
        return "Too little data: no experiment was completed. One needs " + (MIN_VISITS + 1)
                + " visits of a progress point, and code in scope that is called and returns"
                + (sawShortCalls && !scope.isNamed() ? " and takes over 2 microseconds" : "")
                + ". Run for longer, or set "
                + CAUSAL.endToEnd.variable() + "=ON";
    }

    @Override
    String advice() {
        return "Run for longer, narrow " + CAUSAL.functionScope.variable()
                + ", or add up runs with ROCPROFSYS_TIME_OUTPUT=OFF";
    }

    /** Returns whether the rest of the candidate's batch is worth running. */
    private boolean run(Candidate candidate, int speedup) throws IOException {
        Messages.detail(
                "Starting causal experiment #" + ++started + ": " + candidate.place.name() + " at " + speedup + "%");
        subject.select(candidate.place);
        Delays delays = clock.restart(speedup);
        long start = System.nanoTime();
        if (!warmUp(candidate, delays)) {
            return false;
        }
        // Code that took long to come round needs a long window to show in.
        long window = Math.max(MIN_WINDOW, 4 * (System.nanoTime() - start - POLL));
        window += configuration.get(CAUSAL.scaleTimeBySpeedup) ? window * speedup / 100 : 0;

        Reading before = lastReading;
        lastReading = points.read();
        long latency = Math.min(lastReading.latencySince(before), MAX_LATENCY);
        Reading first = outlast(latency, start, delays) ? readAtNextVisit(lastReading.quietestSince(before)) : null;
        if (first == null) {
            return false;
        }
        Point pacer = Objects.requireNonNull(first.visited());
        long enough = Objects.requireNonNull(first.counts().get(pacer)).visits() + MIN_VISITS - 1;
        Reading last =
                goesOnAfter(first.time() + window - System.nanoTime()) && awaitVisits(() -> pacer.visits() >= enough)
                        ? readAtNextVisit(pacer)
                        : null;
        rest();
        if (last == null) {
            return false;
        }
        store.add(
                new Outcome(
                        candidate.place,
                        speedup,
                        false,
                        store.sinceEpoch(first.time()),
                        last.time() - first.time(),
                        last.delay() - first.delay(),
                        delays.earlier() + last.delay(),
                        last.selectedNanos() - first.selectedNanos(),
                        List.copyOf(last.since(first).values())),
                candidates.samples());
        stored++;
        // Or one idle hour would let later experiments hold threads up for minutes.
        visitPatience = Math.max(MIN_VISIT_PATIENCE, 2 * (last.time() - start));
        return true;
    }

    /** Calls that were under way are not timed. By the time that a new one has ended, most of those have too. */
    private boolean warmUp(Candidate candidate, Delays delays) {
        long visits = points.visits();
        if (!goesOnAfter(MIN_WARM_UP) || !awaitVisits(() -> points.visits() > visits)) {
            return false;
        }
        if (!await(() -> delays.completedCalls() > 0, CALL_PATIENCE << candidate.misses())) {
            candidates.missed(candidate);
            return false;
        }
        candidates.hit(candidate);
        if (!Scout.callsAreTooShort(delays)) {
            return true;
        }
        if (!scope.isNamed()) {
            candidates.retire(candidate.place);
        } else if (!sawShortCalls) {
            Messages.warn(candidate.place.name() + " takes under 2 microseconds, so timing it distorts its predictions."
                    + " Its callers are a better scope");
        }
        sawShortCalls = true;
        return scope.isNamed();
    }

    /** Regions that began before the experiment have felt only part of it, so they must be over first. */
    private boolean outlast(long latency, long start, Delays delays) {
        return await(() -> System.nanoTime() - start - delays.total() >= latency, MIN_VISIT_PATIENCE + 4 * latency);
    }

    private @Nullable Reading readAtNextVisit(@Nullable Point point) {
        Points.Request request = points.readAtNextVisit(point);
        awaitVisits(() -> request.reading() != null);
        return request.reading();
    }

    /** The point may be done with, or just slow. So an experiment gives up, and the next waits twice as long. */
    private boolean awaitVisits(BooleanSupplier visited) {
        boolean came = await(visited, visitPatience);
        visitPatience = came ? visitPatience : Math.min(2 * visitPatience, 600_000 * MILLISECOND);
        return came;
    }

    private boolean await(BooleanSupplier condition, long patience) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (!goesOnAfter(POLL) || System.nanoTime() - start > patience) {
                return false;
            }
        }
        return true;
    }

    private boolean goesOnAfter(long nanos) {
        return sleepFor(Math.min(nanos, timeLeft())) && timeLeft() > 0;
    }

    private long timeLeft() {
        return timeLimit - (System.nanoTime() - firstStart);
    }
}
