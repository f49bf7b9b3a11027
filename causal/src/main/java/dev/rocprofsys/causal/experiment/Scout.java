package dev.rocprofsys.causal.experiment;

import dev.rocprofsys.causal.delay.Delays;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.results.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Between experiments, samples the program and gives probes to the code where it spends time. Probes in all methods
 * cost H2 a third of its speed, and adding any makes the JIT start over on their classes. So they are added rarely and
 * generously, at first while the JIT has done little. Only code that at once proves too short to time loses them again.
 */
final class Scout {
    private static final long MILLISECOND = Series.MILLISECOND;
    private static final int FIRST_SAMPLES = 200;
    private static final int LATER_SAMPLES = 20;

    /** Shares of the time under the busiest place: code at the first causes a weaving, which takes in the second. */
    private static final double MISSED_SHARE = 0.15;

    private static final double PROBED_SHARE = 0.02;
    private static final int MAX_ADDED = 150;

    /** Timing a call takes a good part of this. */
    private static final long MIN_CALL_NANOS = 2000;

    /** One quick call may be an exception, and this many are not. */
    private static final int TELLING_CALLS = 100;

    /** A thread that loses its core in one call makes all the calls of that glance seem long. */
    private static final int GLANCES = 3;

    private static final long GLANCE = 3 * MILLISECOND;

    private static final long MIN_CALM = 200 * MILLISECOND;
    private static final long MAX_JIT_WAIT = 20_000 * MILLISECOND;

    private final Subject subject;
    private final VirtualClock clock;
    private final Candidates candidates;
    private final LongPredicate goesOnAfter;
    private final long maxJitWait;
    private boolean awaitingJit;
    private int samples = FIRST_SAMPLES;
    private int weavings;

    /**
     * @param goesOnAfter sleeps, and says whether experiments are still wanted
     * @param timeLimit how long they are wanted for
     * @param warm whether the user has said when to start, so that the first experiment waits for no JIT
     */
    Scout(
            Subject subject,
            VirtualClock clock,
            Candidates candidates,
            LongPredicate goesOnAfter,
            long timeLimit,
            boolean warm) {
        this.subject = subject;
        this.clock = clock;
        this.candidates = candidates;
        this.goesOnAfter = goesOnAfter;
        this.maxJitWait = Math.min(MAX_JIT_WAIT, timeLimit / 2);
        this.awaitingJit = !warm;
    }

    /** Returns when the program is ready for a batch of experiments, or with false if no more are wanted. */
    boolean prepare() {
        for (; samples > 0 && goesOnAfter.test(MILLISECOND); samples--) {
            candidates.add(subject.sample());
        }
        samples = LATER_SAMPLES;
        awaitingJit |= goesOnAfter.test(0) && addProbes() && weavings++ > 0;
        for (long start = System.nanoTime(); awaitingJit && goesOnAfter.test(0); ) {
            long waited = System.nanoTime() - start;
            // One compilation of a large program can outlast a short look.
            awaitingJit = waited < maxJitWait && isJitBusyFor(Math.max(MIN_CALM, waited / 8));
        }
        return goesOnAfter.test(0);
    }

    static boolean callsAreTooShort(Delays delays) {
        long calls = delays.completedCalls();
        return calls >= TELLING_CALLS && delays.selectedNanos() / calls < MIN_CALL_NANOS;
    }

    boolean isAwaitingJit() {
        return awaitingJit;
    }

    /** A program that is still getting faster would bury every gain in noise. */
    private boolean isJitBusyFor(long nanos) {
        long before = subject.compilingMillis();
        return !goesOnAfter.test(nanos) || (subject.compilingMillis() - before) * MILLISECOND > nanos / 10;
    }

    private boolean addProbes() {
        if (withoutProbes(MISSED_SHARE).isEmpty()) {
            return false;
        }
        List<Location> added = withoutProbes(PROBED_SHARE);
        subject.setProbes(added, true);
        List<Location> tooShort = tooShortOf(added);
        if (!tooShort.isEmpty()) {
            tooShort.forEach(candidates::retire);
            subject.setProbes(tooShort, false);
        }
        return true;
    }

    /** Nearly all that probes cost, they cost in such code. */
    private List<Location> tooShortOf(List<Location> places) {
        List<Location> tooShort = new ArrayList<>();
        for (int glance = 0; glance < GLANCES; glance++) {
            for (Location place : places) {
                if (!tooShort.contains(place) && seemsTooShort(place)) {
                    tooShort.add(place);
                }
            }
        }
        subject.select(null);
        return tooShort;
    }

    private boolean seemsTooShort(Location place) {
        subject.select(place);
        Delays delays = clock.restart(0);
        return goesOnAfter.test(GLANCE) && callsAreTooShort(delays);
    }

    private List<Location> withoutProbes(double share) {
        return candidates.onStacks(share).stream()
                .filter(place -> !subject.hasProbes(place))
                .limit(MAX_ADDED)
                .toList();
    }
}
