package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Waits that can never end. Their cost is the time for which the program stood still, and needs no replay. */
final class Deadlocks {
    private static final long SHORTEST_NANOS = 400_000_000;
    private static final int MAX_DESCRIBED = 4;

    private final Run run;
    private final Slices slices;

    private Deadlocks(Run run) {
        this.run = run;
        this.slices = run.slices();
    }

    static List<Finding> find(Run run) {
        Deadlocks deadlocks = new Deadlocks(run);
        return Stream.concat(
                        deadlocks.cycles().stream().map(deadlocks::ofCycle),
                        run.graph().pools().stream().flatMap(pool -> deadlocks.ofPool(pool).stream()))
                .sorted(Comparator.comparingLong(Finding::costNs).reversed())
                .toList();
    }

    /** The finding for waits that each wait for the next one's thread. */
    static Finding describe(Run run, List<Integer> cycle) {
        return new Deadlocks(run).ofCycle(cycle);
    }

    /** Each has the waits of threads that wait for the next one's thread. */
    private List<List<Integer>> cycles() {
        Map<Track, Integer> stuck = new LinkedHashMap<>();
        slices.with(Role.WAIT)
                .filter(wait -> slices.waitOf(wait).unfinished() && slices.duration(wait) >= SHORTEST_NANOS)
                .forEach(wait -> stuck.put(slices.track(wait), wait));
        List<List<Integer>> cycles = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        for (Integer first : stuck.values()) {
            List<Integer> chain = new ArrayList<>();
            Integer wait = first;
            for (; wait != null && seen.add(wait); wait = stuck.get(ownerOf(wait))) {
                chain.add(wait);
            }
            if (chain.contains(wait)) {
                cycles.add(chain.subList(chain.indexOf(wait), chain.size()));
            }
        }
        return cycles;
    }

    private @Nullable Track ownerOf(int wait) {
        return slices.track(wait).process().threadOrLane(slices.waitOf(wait).ownerTid());
    }

    private Finding ofCycle(List<Integer> cycle) {
        List<String> sentences = new ArrayList<>();
        for (int i = 0; i < Math.min(cycle.size(), MAX_DESCRIBED); i++) {
            Track thread = slices.track(cycle.get(i));
            WaitSite wanted = slices.waitOf(cycle.get(i)).site();
            WaitSite held = slices.waitOf(cycle.get((i + cycle.size() - 1) % cycle.size()))
                    .site();
            sentences.add((thread.tid() == 0 ? "A virtual thread" : Words.quoted(thread.name()))
                    + (held.kind().isForLock() ? " holds " + nameOf(held) + " and" : "")
                    + " waits for " + nameOf(wanted) + Words.in(run, stacksOf(List.of(cycle.get(i)))) + ".");
        }
        boolean onlyLocks = cycle.stream()
                .allMatch(wait -> slices.waitOf(wait).site().kind().isForLock());
        return finding(
                cycle,
                "Deadlock between "
                        + Words.threads(cycle.stream().map(slices::track).toList()),
                String.join(" ", sentences),
                onlyLocks
                        ? "Take these locks in the same order everywhere, or give one up before taking the next."
                        : "Do not wait for a thread or a task while holding a lock that it needs.");
    }

    /** All the pool's threads wait in vain, and at least one for a task that it has put in the same pool. */
    private Optional<Finding> ofPool(WorkerPool pool) {
        List<Integer> waits = pool.workers().stream()
                .flatMapToInt(worker -> IntStream.range(worker.first(), worker.limit()))
                .filter(slice -> slices.is(slice, Role.WAIT) && slices.duration(slice) >= SHORTEST_NANOS)
                .filter(wait -> slices.waitOf(wait).site().kind().isForCompletion())
                .filter(wait -> run.graph().releaserOf(wait) == Slices.NONE)
                .boxed()
                .toList();
        Concurrency.Builder waiting = new Concurrency.Builder();
        waits.forEach(wait -> waiting.add(slices.start(wait), slices.end(wait)));
        Intervals standstill =
                waiting.build().where(run.timeline().start(), run.timeline().end(), count -> count >= pool.threads());
        if (standstill.size() == 0 || standstill.end(0) - standstill.start(0) < SHORTEST_NANOS) {
            return Optional.empty();
        }
        List<Integer> stuck = waits.stream()
                .filter(wait -> slices.start(wait) <= standstill.start(0) && slices.end(wait) >= standstill.end(0))
                .toList();
        Set<Integer> queued = stuck.stream()
                .flatMapToInt(wait -> submissionsBefore(wait, pool))
                .boxed()
                .collect(Collectors.toCollection(HashSet::new));
        slices.with(Role.TASK)
                .filter(task -> slices.start(task) < standstill.end(0))
                .forEach(task -> queued.remove(slices.cause(task)));
        if (queued.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(finding(
                stuck,
                "The tasks of the pool " + Words.quoted(pool.name()) + " wait for tasks that are queued behind them",
                "All its threads, "
                        + Words.threads(stuck.stream().map(slices::track).toList()) + ", wait at "
                        + slices.name(stuck.get(0)) + Words.in(run, stacksOf(stuck)) + ", so none is left for the "
                        + Units.count(queued.size(), "task") + " that they submitted to it.",
                "Give the inner tasks a pool of their own, or chain them with CompletableFuture instead of waiting."));
    }

    private IntStream submissionsBefore(int wait, WorkerPool pool) {
        int task = wait;
        while (!slices.isOutermost(task)) {
            task = slices.parent(task);
        }
        return IntStream.range(task, wait)
                .filter(slice -> slices.is(slice, Role.SUBMIT)
                        && slices.label(slice).detail().equals(pool.name()));
    }

    private Finding finding(List<Integer> waits, String title, String evidence, String advice) {
        long from = waits.stream().mapToLong(slices::start).max().orElseThrow();
        long to = Math.max(from, waits.stream().mapToLong(slices::end).min().orElseThrow());
        List<Track> threads = waits.stream().map(slices::track).toList();
        Extent extent = new Extent(threads, from, to, new Moment(threads.get(0), from + (to - from) / 2));
        return new Finding(Finding.Kind.DEADLOCK, title, evidence, run.places().of(stacksOf(waits)), advice, extent)
                .costing(to - from);
    }

    private Tally<CallStack> stacksOf(List<Integer> waits) {
        Tally<WaitSite> sites = new Tally<>();
        waits.forEach(wait -> sites.add(slices.waitOf(wait).site(), 1));
        return Places.downToTheCall(Waits.stacksOf(sites));
    }

    private static String nameOf(WaitSite site) {
        return site.kind().isForLock() && !site.target().isEmpty() ? Places.withoutPackage(site.target()) : site.call();
    }
}
