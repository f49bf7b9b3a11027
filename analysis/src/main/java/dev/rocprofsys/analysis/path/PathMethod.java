package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A method's part of a path's time in code. It takes in the calls below it that are too small to list, since in a large
 * program no innermost frame has more than a percent or two.
 *
 * @param state none for the time that has no method
 */
public record PathMethod(String name, long ns, @Nullable Doing state) {
    public enum Doing {
        RUNNING,
        /** Waiting for another thread or for a request. */
        PARKED,
        LOCKED,
        SLEEPING,
        IO;

        static Doing at(WaitSite site) {
            if (site.isSleep()) {
                return SLEEPING;
            }
            return site.kind().isForLock() ? LOCKED : site.kind().isForOutsideWorld() ? IO : PARKED;
        }
    }

    private static final int MAX_METHODS = 50;
    private static final double LEAST_SHARE = 0.05;
    /** Samples may fall short of the time by this much through chance alone. */
    private static final double SAMPLING_ERROR = 0.1;

    private static final Key UNSAMPLED = new Key("(not sampled)", null);
    private static final Key OFF_CPU = new Key("(waiting for a core, or in native code)", null);
    private static final Key PAUSED = new Key("(GC pauses)", null);

    private record Key(String name, @Nullable Doing state) {}

    private record Calls(List<Frame> own, long nanos) {
        String at(int depth) {
            return own.get(depth).function();
        }
    }

    /** Stacks whose first {@code depth} frames are the same. */
    private record Branch(int depth, List<Calls> stacks) {}

    /** Running methods come from CPU samples. Blocked ones come from waits, under the name of their caller. */
    public static List<PathMethod> all(WaitGraph graph, CriticalPath path) {
        Steps steps = graph.steps();
        Tally<Key> time = new Tally<>();
        Tally<State> other = new Tally<>();
        path.visit((step, portion, nanos) -> {
            WaitSite site = portion.site();
            if (portion.state() == State.PAUSED) {
                time.add(PAUSED, nanos);
            } else if (site == null) {
                other.add(portion.state(), nanos);
            } else if (site.stack() != null && portion.state() != State.READY) {
                time.add(new Key(site.caller().function(), Doing.at(site)), nanos);
            }
        });
        Tally<CallStack> running = new Tally<>();
        path.steps().forEach(step -> {
            double share = path.nanosIn(step) / (double) (steps.to(step) - steps.from(step));
            steps.track(step).samples(Samples.Source.CPU).between(steps.from(step), steps.to(step)).stream()
                    .filter(sample -> !sample.stack().isUnsampled())
                    .filter(sample -> !graph.pauses(steps.track(step)).contains(sample.time()))
                    .forEach(sample -> running.add(sample.stack(), (long) (share * sample.weight())));
        });
        if (running.total() + time.total() == 0) {
            return List.of();
        }
        divide(running, time);
        long rest = other.get(State.RUNNING) - running.total();
        long offCpu = other.get(State.READY) + other.get(State.UNEXPLAINED);
        time.add(UNSAMPLED, rest > SAMPLING_ERROR * other.get(State.RUNNING) ? rest : 0);
        time.add(OFF_CPU, offCpu);
        return time.ranked().stream()
                .filter(key -> time.get(key) > 0)
                .limit(MAX_METHODS)
                .map(key -> new PathMethod(key.name, time.get(key), key.state))
                .toList();
    }

    /** A stack goes to its innermost method if that is hot, and else to the deepest of its calls that is large. */
    private static void divide(Tally<CallStack> running, Tally<Key> time) {
        double least = LEAST_SHARE * running.total();
        Tally<String> innermost = new Tally<>();
        List<CallStack> stacks = running.ranked();
        stacks.forEach(stack -> innermost.add(stack.method().function(), running.get(stack)));
        List<Calls> spread = new ArrayList<>();
        for (CallStack stack : stacks) {
            List<Frame> own = stack.ownFrames();
            if (own.isEmpty()
                    || stack.isInAgent()
                    || innermost.get(stack.method().function()) >= least) {
                time.add(new Key(stack.method().function(), Doing.RUNNING), running.get(stack));
            } else {
                spread.add(new Calls(own, running.get(stack)));
            }
        }
        Deque<Branch> open = new ArrayDeque<>(List.of(new Branch(0, spread)));
        while (!open.isEmpty()) {
            Branch branch = open.pop();
            int depth = branch.depth;
            Map<String, List<Calls>> callees = branch.stacks.stream()
                    .collect(Collectors.groupingBy(
                            calls -> calls.own.size() > depth ? calls.at(depth) : "",
                            LinkedHashMap::new,
                            Collectors.toList()));
            callees.forEach((callee, below) -> {
                long nanos = below.stream().mapToLong(Calls::nanos).sum();
                if (!callee.isEmpty() && nanos >= least) {
                    open.push(new Branch(depth + 1, below));
                } else {
                    time.add(new Key(below.get(0).at(Math.max(0, depth - 1)), Doing.RUNNING), nanos);
                }
            });
        }
    }
}
