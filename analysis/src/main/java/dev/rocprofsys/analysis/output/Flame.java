package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A flame graph's heaviest frames.
 *
 * @param boxes the root first, and each after its parent
 */
public record Flame(Samples.Source source, Json.Whole<Box> boxes) {
    /** The root's parent is -1. */
    public record Box(String name, int parent, long weight, CallStack.Origin origin) {}

    /** Stacks that begin alike. They are split further only if they earn a box, so no whole tree is ever built. */
    private record Branch(Box box, int depth, List<Weighted> stacks) {}

    private record Weighted(List<String> functions, long weight) {}

    static Optional<Flame> of(Timeline timeline, Samples.Source source, int maxBoxes) {
        List<Weighted> stacks = stacks(timeline, source);
        if (stacks.isEmpty()) {
            return Optional.empty();
        }
        List<Box> boxes = new ArrayList<>();
        PriorityQueue<Branch> heaviest = new PriorityQueue<>(Comparator.comparingLong(branch -> -branch.box.weight));
        heaviest.add(branch("all", -1, 0, stacks));
        while (!heaviest.isEmpty() && boxes.size() < maxBoxes) {
            Branch parent = heaviest.remove();
            boxes.add(parent.box);
            parent.stacks.stream()
                    .filter(stack -> stack.functions.size() > parent.depth)
                    .collect(Collectors.groupingBy(stack -> stack.functions.get(parent.depth)))
                    .forEach((name, below) -> heaviest.add(branch(name, boxes.size() - 1, parent.depth + 1, below)));
        }
        return Optional.of(new Flame(source, new Json.Whole<>(boxes)));
    }

    private static Branch branch(String name, int parent, int depth, List<Weighted> stacks) {
        long weight = stacks.stream().mapToLong(Weighted::weight).sum();
        return new Branch(new Box(name, parent, weight, CallStack.originOf(name)), depth, stacks);
    }

    /** The JVM's own threads get one box for each kind, so that they do not crowd out the program. */
    private static List<Weighted> stacks(Timeline timeline, Samples.Source source) {
        Tally<CallStack> java = new Tally<>();
        Tally<String> others = new Tally<>();
        for (Track track : timeline.tracks()) {
            for (Samples.Sample sample : track.samples(source).all()) {
                if (sample.stack().hasJava()) {
                    java.add(sample.stack(), sample.weight());
                } else {
                    others.add(Hotspot.threadKind(track), sample.weight());
                }
            }
        }
        return Stream.concat(
                        java.ranked().stream()
                                .map(stack -> new Weighted(
                                        stack.frames().stream()
                                                .map(Frame::function)
                                                .toList(),
                                        java.get(stack))),
                        others.ranked().stream().map(kind -> new Weighted(List.of(kind), others.get(kind))))
                .toList();
    }
}
