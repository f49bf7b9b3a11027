package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Where the time of some instances of an operation goes. Each instance stands for a number of them. */
public final class Breakdown {
    private static final int MAX_STEPS = 5000;

    private final Run run;
    private final EventLoops loops;
    private final Tally<Expense> nanos = new Tally<>();
    private final Tally<WaitSite> sites = new Tally<>();
    private final Tally<WaitSite> sitesOnLoops = new Tally<>();
    private final Tally<CallStack> running = new Tally<>();
    private final Map<Expense, Longs> steps = new HashMap<>();
    private final Map<Expense, Queueing> queues = new HashMap<>();
    private double instances;

    Breakdown(Run run, EventLoops loops) {
        this.run = run;
        this.loops = loops;
    }

    void add(OperationPaths paths, int slice, double weight) {
        instances += weight;
        paths.walk(slice, new OperationPaths.Visitor() {
            @Override
            public void inStep(int step, long from, long to) {
                run.steps().visit(step, to - from, (any, portion, time) -> add(step, portion, (long) (weight * time)));
                run.steps().track(step).samples(Samples.Source.CPU).between(from, to).stream()
                        .filter(sample -> !sample.stack().isInAgent())
                        .forEach(sample -> running.add(sample.stack(), (long) (weight * sample.weight())));
            }

            @Override
            public void between(Expense expense, int next, long from, long to) {
                nanos.add(expense, (long) (weight * (to - from)));
                if (expense.kind() == Expense.Kind.QUEUE && next != Slices.NONE) {
                    queueingOf(expense).add(run.slices().track(next), from, to);
                }
            }
        });
    }

    /** The largest first. */
    public List<Expense> expenses() {
        return nanos.ranked();
    }

    public long mean() {
        return perInstance(nanos.total());
    }

    public long mean(Expense expense) {
        return perInstance(nanos.get(expense));
    }

    public long perInstance(long sum) {
        return instances == 0 ? 0 : Math.round(sum / instances);
    }

    public Tally<WaitSite> sitesOf(Expense expense) {
        Tally<WaitSite> chosen = new Tally<>();
        sites.keys().stream()
                .filter(site -> Expense.of(site).equals(expense))
                .forEach(site -> chosen.add(site, sites.get(site)));
        return chosen;
    }

    /** The waits that hold up an event loop. */
    public Tally<WaitSite> sitesOnLoops() {
        return sitesOnLoops;
    }

    public Queueing queueingOf(Expense queue) {
        return queues.computeIfAbsent(queue, unused -> new Queueing(run.graph()));
    }

    public Tally<CallStack> running() {
        return running;
    }

    /** Some of the graph's steps that have that expense. */
    public IntStream stepsOf(Expense expense) {
        return steps.getOrDefault(expense, new Longs()).stream().mapToInt(step -> (int) step);
    }

    public IntStream stepsAt(WaitSite site) {
        return stepsOf(Expense.of(site));
    }

    public String describe(Expense expense) {
        Tally<CallStack> stacks = Waits.stacksOf(sitesOf(expense));
        String place = run.places().brief(stacks);
        if (place.isEmpty()) {
            return expense.describe("");
        }
        // The library's method that the program called says more than the JDK's queue inside the library.
        List<String> calls = stacks.ranked().get(0).ownFrames().stream()
                .map(frame -> Places.withoutPackage(frame.function()))
                .toList();
        int caller = calls.lastIndexOf(place.replaceFirst(" < .*", ""));
        boolean inLibrary = expense.kind() == Expense.Kind.RESOURCE && caller >= 0 && caller + 1 < calls.size();
        return inLibrary ? calls.get(caller + 1) + " in " + place : expense.describe(" in " + place);
    }

    private void add(int step, Portion portion, long time) {
        Expense expense = Expense.of(portion);
        WaitSite site = portion.site();
        nanos.add(expense, time);
        Longs known = steps.computeIfAbsent(expense, unused -> new Longs());
        if (known.size() < MAX_STEPS) {
            known.add(step);
        }
        if (site != null && !expense.subject().isEmpty()) {
            sites.add(site, time);
            if (loops.include(run.steps().track(step))) {
                sitesOnLoops.add(site, time);
            }
        }
    }
}
