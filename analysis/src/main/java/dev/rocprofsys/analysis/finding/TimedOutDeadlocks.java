package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.Wait;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Threads wait for each other's locks until a {@code tryLock} gives up. The change removes the waits at those locks. */
final class TimedOutDeadlocks {
    private static final int MAX_THREADS_IN_A_CYCLE = 16;

    private final Run run;
    private final Slices slices;
    private final BitSet inCycles = new BitSet();
    private List<Integer> example = List.of();
    private int count;
    private long nanos;

    private TimedOutDeadlocks(Run run) {
        this.run = run;
        this.slices = run.slices();
    }

    static Stream<Suspect> suspects(Run run) {
        TimedOutDeadlocks deadlocks = new TimedOutDeadlocks(run);
        run.slices().with(Role.WAIT).filter(deadlocks::isTimedOutAtALock).forEach(deadlocks::follow);
        return Findings.matters(run, deadlocks.nanos) ? Stream.of(deadlocks.suspect()) : Stream.empty();
    }

    /** Goes from holder to holder through the waits that lasted until that one gave up. */
    private void follow(int first) {
        List<Integer> chain = new ArrayList<>();
        int wait = first;
        while (wait != Slices.NONE && !inCycles.get(wait) && chain.size() < MAX_THREADS_IN_A_CYCLE) {
            chain.add(wait);
            Track holder = holderOf(wait);
            if (holder == slices.track(first)) {
                if (chain.size() > 1 && areForDifferentLocks(chain)) {
                    add(chain);
                }
                return;
            }
            wait = holder == null ? Slices.NONE : waitBeside(first, holder);
        }
    }

    private boolean areForDifferentLocks(List<Integer> waits) {
        return waits.stream()
                        .map(wait -> slices.waitOf(wait).site().target())
                        .distinct()
                        .count()
                == waits.size();
    }

    /** The thread's wait for a lock shortly before that wait's end. At the very end it may have given up as well. */
    private int waitBeside(int wait, Track thread) {
        int other = slices.at(thread, slices.end(wait) - slices.duration(wait) / 10);
        return slices.is(other, Role.WAIT) && slices.waitOf(other).site().kind().isForLock() ? other : Slices.NONE;
    }

    private @Nullable Track holderOf(int wait) {
        int releaser = run.graph().releaserOf(wait);
        return releaser != Slices.NONE
                ? slices.track(releaser)
                : slices.track(wait).process().threadOrLane(slices.waitOf(wait).ownerTid());
    }

    private boolean isTimedOutAtALock(int slice) {
        Wait wait = slices.waitOf(slice);
        return wait.timedOut() && wait.site().kind().isForLock();
    }

    private void add(List<Integer> cycle) {
        cycle.forEach(inCycles::set);
        example = example.isEmpty() ? cycle : example;
        count++;
        nanos += slices.end(cycle.get(0))
                - cycle.stream().mapToLong(slices::start).max().orElseThrow();
    }

    private Suspect suspect() {
        Set<WaitSite> sites =
                inCycles.stream().mapToObj(wait -> slices.waitOf(wait).site()).collect(Collectors.toSet());
        return new Suspect(Change.withoutWaitsAt(sites::contains), () -> {
            Finding one = Deadlocks.describe(run, example);
            return new Finding(
                    Finding.Kind.DEADLOCK,
                    "Threads deadlock until a timeout ends it",
                    "The trace shows " + Units.count(count, "such deadlock") + ". In the first: " + one.evidence(),
                    one.place(),
                    one.advice(),
                    Extent.of(run.steps(), run.stepsAt(sites::contains)));
        });
    }
}
