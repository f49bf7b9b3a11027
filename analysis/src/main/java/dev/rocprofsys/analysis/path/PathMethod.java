package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.CallStack.State;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A method's part of a path's time in code. It takes in the calls below it that are too small to list, since in a large
 * program no innermost frame has more than a percent or two.
 *
 * @param state none for the time that has no method
 */
public record PathMethod(String name, long ns, @Nullable State state) {
    private static final int MAX_METHODS = 50;
    private static final double LEAST_SHARE = 0.05;

    /** Samples may fall short of the time by this much through chance alone. */
    private static final double SAMPLING_ERROR = 0.1;

    private static final Key UNSAMPLED = new Key("(not sampled)", null);
    private static final Key OFF_CPU = new Key("(waiting for a core, or in native code)", null);
    private static final Key PAUSED = new Key("(GC pauses)", null);

    private record Key(String name, @Nullable State state) {}

    private record Calls(List<Frame> own, long nanos) {
        String at(int depth) {
            return own.get(depth).function();
        }
    }

    /** Stacks whose first {@code depth} frames are the same. */
    private record Branch(int depth, List<Calls> stacks) {}

    /** Running methods come from CPU samples. Blocked ones come from wall samples, under the name of their caller. */
    public static List<PathMethod> all(CriticalPath path, Function<Track, Intervals> gcPauses, Intervals sampled) {
        Tally<Key> time = new Tally<>();
        Tally<CallStack> running = new Tally<>();
        Tally<CallStack> ready = new Tally<>();
        path.legs().forEach((track, legs) -> {
            Intervals unpaused = legs.minus(gcPauses.apply(track));
            time.add(PAUSED, legs.total() - unpaused.total());
            time.add(UNSAMPLED, unpaused.minus(sampled).total());
            for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
                if (unpaused.contains(sample.time())) {
                    running.add(sample.stack(), sample.weight());
                }
            }
            addWallSamples(track, unpaused, ready, time);
        });
        Tally<CallStack> computing = running.total() > 0 ? running : ready;
        divide(computing, time);
        long total = path.legs().values().stream().mapToLong(Intervals::total).sum();
        long offCpu = Math.min(total - time.total(), ready.total() - computing.total());
        time.add(OFF_CPU, offCpu > SAMPLING_ERROR * total ? offCpu : 0);
        long rest = total - time.total();
        time.add(UNSAMPLED, rest > SAMPLING_ERROR * total ? rest : 0);
        return time.ranked().stream()
                .filter(key -> sampled.size() > 0 && time.get(key) > 0)
                .limit(MAX_METHODS)
                .map(key -> new PathMethod(key.name, time.get(key), key.state))
                .toList();
    }

    private static void addWallSamples(Track track, Intervals spans, Tally<CallStack> ready, Tally<Key> blocked) {
        for (Samples.Sample sample : track.samples(Samples.Source.WALL).all()) {
            CallStack stack = sample.stack();
            if (spans.contains(sample.time()) && stack.state() == State.RUNNING) {
                ready.add(stack, sample.weight());
            } else if (spans.contains(sample.time())) {
                blocked.add(new Key(stack.caller().function(), stack.state()), sample.weight());
            }
        }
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
            if (own.isEmpty() || innermost.get(stack.method().function()) >= least) {
                time.add(new Key(stack.method().function(), State.RUNNING), running.get(stack));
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
                    time.add(new Key(below.get(0).at(Math.max(0, depth - 1)), State.RUNNING), nanos);
                }
            });
        }
    }
}
