package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.path.Route;
import dev.rocprofsys.analysis.path.Segment;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.LatencyBuckets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The operations of one trace, measured on its wait graph. */
public final class Operations {
    /** Only the costliest of a kind have their time divided. */
    private static final int MOST_EXPLAINED = 50;

    private static final int MOST_WALKED_PER_CLASS = 100;

    /** A server's shutdown may be this much work. */
    private static final long SHUTDOWN_NANOS = 1_000_000_000;

    private final Run run;
    private final Slices slices;
    private final EventLoops loops;
    private final OperationPaths paths;
    private final List<Instances> all;
    private final Map<Instances, Breakdown> breakdowns = new HashMap<>();
    // From the first drawn request to the last.
    private final long from;
    private final long to;

    public Operations(Run run) {
        this.run = run;
        this.slices = run.slices();
        this.loops = new EventLoops(run.graph());
        this.paths = new OperationPaths(run.graph(), loops);
        this.all = new ArrayList<>(Census.of(run.timeline()));
        this.from = slices.with(Role.REQUEST).mapToLong(slices::start).min().orElse(0);
        this.to = slices.with(Role.REQUEST).mapToLong(slices::end).max().orElse(0);
    }

    /** Makes the slices of that name an operation too, and lists it first. */
    public void focusOn(String name) {
        Instances chosen = all.stream()
                .filter(instances -> instances.name.equals(name))
                .findFirst()
                .orElseGet(() -> Census.ofRegion(run.timeline(), name));
        all.remove(chosen);
        all.add(0, chosen);
    }

    /** The one with most time in all comes first. */
    public List<Instances> of(Operation.Kind kind) {
        return all.stream().filter(instances -> instances.kind == kind).toList();
    }

    public boolean isRequest(String name) {
        return of(Operation.Kind.REQUEST).stream().anyMatch(instances -> instances.name.equals(name));
    }

    public List<Operation> figures(Predicate<Operation.Kind> kinds) {
        Tally<Operation.Kind> seen = new Tally<>();
        List<Operation> figures = new ArrayList<>();
        for (Instances instances : all) {
            if (kinds.test(instances.kind)) {
                seen.add(instances.kind, 1);
                figures.add(figuresOf(instances, seen.get(instances.kind) <= MOST_EXPLAINED));
            }
        }
        return figures;
    }

    /** Those that were at work while requests came. */
    public List<EventLoops.Use> eventLoops() {
        return loops.uses(from, to);
    }

    /**
     * Whether requests are what the program is for. They are not if its own critical path is at work meanwhile or
     * afterwards, as that of a test suite with a mock server is, or of a batch job with a health check.
     */
    public boolean isService() {
        if (of(Operation.Kind.REQUEST).isEmpty() || !of(Operation.Kind.TEST).isEmpty()) {
            return false;
        }
        Set<Track> serving = new HashSet<>();
        slices.with(Role.MARK)
                .filter(mark -> slices.is(slices.cause(mark), Role.REQUEST))
                .forEach(answer -> serving.add(slices.track(answer)));
        return 2 * workOnPath(from, to, serving) <= to - from
                && workOnPath(to, Long.MAX_VALUE, serving) <= Math.max(to - from, SHUTDOWN_NANOS);
    }

    /** How many requests were answered. */
    public long answered() {
        return of(Operation.Kind.REQUEST).stream()
                .mapToLong(instances -> instances.latencies.count())
                .sum();
    }

    /** How many requests hung, were cut off, or were still being served at the end. */
    public long unanswered() {
        return Math.max(0, Census.begun(run.timeline()) - answered());
    }

    private long workOnPath(long since, long until, Set<Track> serving) {
        long[] atWork = {0};
        run.route().forEach(segment -> {
            long start = Math.max(since, segment.from());
            long end = Math.min(until, segment.to());
            if (start < end && segment.state() == null && !serving.contains(segment.track())) {
                run.graph()
                        .visit(
                                segment.track(),
                                start,
                                end,
                                (step, portion, nanos) -> atWork[0] += isWork(portion) ? nanos : 0);
            }
        });
        return atWork[0];
    }

    /** That of the average instance. Under the throttle long ones are drawn more often, so each class has its own weight. */
    public Breakdown breakdownOf(Instances instances) {
        return breakdowns.computeIfAbsent(instances, unused -> {
            Map<Integer, Longs> classes = new TreeMap<>();
            instances
                    .drawn()
                    .filter(paths::canFollow)
                    .forEach(slice -> classes.computeIfAbsent(
                                    Latencies.classOf(slices.duration(slice)), number -> new Longs())
                            .add(slice));
            Breakdown breakdown = new Breakdown(run, loops);
            classes.forEach((number, members) ->
                    add(members, Math.max(members.size(), instances.latencies.countInClass(number)), breakdown));
            return breakdown;
        });
    }

    /** The paths of those slices, one after another. */
    public Route routeOf(int... chosen) {
        Steps steps = run.steps();
        return action -> IntStream.of(chosen)
                .forEach(slice -> paths.walk(slice, new OperationPaths.Visitor() {
                    @Override
                    public void inStep(int step, long start, long end) {
                        int inner = steps.slice(step);
                        boolean waits = slices.is(inner, Role.WAIT);
                        String name = slices.name(waits ? inner : slice);
                        Segment.Kind kind = waits ? Segment.Kind.WAIT : Segment.Kind.CODE;
                        action.accept(new Segment(steps.track(step), inner, start, end, name, kind, null));
                    }

                    @Override
                    public void between(Expense expense, int next, long start, long end) {
                        boolean known = expense.kind() != Expense.Kind.UNTRACED;
                        action.accept(new Segment(
                                slices.track(next == Slices.NONE ? slice : next),
                                next,
                                start,
                                end,
                                "(" + expense.describe("") + ")",
                                known ? Segment.Kind.HAND_OFF : Segment.Kind.UNEXPLAINED,
                                known ? State.WAITING : State.UNEXPLAINED));
                    }
                }));
    }

    private static boolean isWork(Portion portion) {
        return !portion.state().isOpenEnded() && portion.state() != State.IDLE && !portion.isAt(WaitSite::isSleep);
    }

    private Operation figuresOf(Instances instances, boolean explained) {
        Latencies latencies = instances.latencies;
        return new Operation(
                instances.name,
                instances.kind,
                latencies.count(),
                instances.perSecond,
                latencies.quantile(0.5),
                latencies.quantile(0.99),
                (long) Math.min(latencies.totalNanos(), Long.MAX_VALUE / 1024.0),
                instances.errors,
                explained ? Parts.of(breakdownOf(instances)) : List.of(),
                explained ? Parts.excess(around(instances, 0.99, 1), around(instances, 0.4, 0.6)) : List.of());
    }

    /** That of the instances between two quantiles. */
    private Breakdown around(Instances instances, double low, double high) {
        int first = LatencyBuckets.of(instances.latencies.quantile(low));
        int last = LatencyBuckets.of(instances.latencies.quantile(high));
        Longs members = new Longs();
        instances.drawn().filter(paths::canFollow).forEach(slice -> {
            int bucket = LatencyBuckets.of(slices.duration(slice));
            if (bucket >= first && bucket <= last) {
                members.add(slice);
            }
        });
        Breakdown breakdown = new Breakdown(run, loops);
        add(members, members.size(), breakdown);
        return breakdown;
    }

    /** Walks an even selection of the members, which stands for that many instances. */
    private void add(Longs members, long count, Breakdown breakdown) {
        int walked = Math.min(members.size(), MOST_WALKED_PER_CLASS);
        double weight = count / (double) Math.max(1, walked);
        for (int i = 0; i < walked; i++) {
            int index = (int) ((long) i * members.size() / walked);
            breakdown.add(paths, (int) members.get(index), weight);
        }
    }
}
