package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stacks that the page's amounts refer to by number.
 *
 * @param stacks each as the numbers of its frames, with the outermost first
 */
record StackTable(List<NamedFrame> frames, List<List<Integer>> stacks) {
    static final int NONE = -1;

    private static final String RARE = "(rare stacks)";

    record NamedFrame(String name, CallStack.Origin origin) {}

    /** Keeps the heaviest stacks whole. Each of the others keeps only its method, so that totals by method stay true. */
    static final class Builder {
        private final Numbering<String> functions = new Numbering<>();
        private final Numbering<List<Integer>> stacks = new Numbering<>();
        private final Map<CallStack, Integer> numbers = new HashMap<>();
        private final int mostFunctions;

        /** Each tally weighs the stacks of one flame graph. They take turns, since their units differ. */
        Builder(List<Tally<CallStack>> flames, int mostFrames) {
            mostFunctions = mostFrames / 10;
            List<List<CallStack>> ranked = flames.stream().map(Tally::ranked).toList();
            int longest = ranked.stream().mapToInt(List::size).max().orElse(0);
            long frames = 0;
            for (int rank = 0; rank < longest && frames < mostFrames; rank++) {
                for (List<CallStack> flame : ranked) {
                    if (rank < flame.size() && !numbers.containsKey(flame.get(rank))) {
                        frames += keep(flame.get(rank));
                    }
                }
            }
        }

        int numberOf(@Nullable CallStack stack) {
            return stack == null
                    ? NONE
                    : numbers.computeIfAbsent(stack, rare -> {
                        String method = rare.method().function();
                        boolean hasRoom = functions.has(method) || functions.size() < mostFunctions;
                        return numberOf(hasRoom ? Stream.of(RARE, method) : Stream.of(RARE));
                    });
        }

        int numberOf(Stream<String> outermostFirst) {
            return stacks.numberOf(outermostFirst.map(functions::numberOf).toList());
        }

        StackTable build() {
            return new StackTable(
                    IntStream.range(0, functions.size())
                            .mapToObj(functions::get)
                            .map(name -> new NamedFrame(name, CallStack.originOf(name)))
                            .toList(),
                    IntStream.range(0, stacks.size()).mapToObj(stacks::get).toList());
        }

        /** Returns how many frames that adds. Stacks that differ only in their lines are one. */
        private int keep(CallStack stack) {
            int known = stacks.size();
            numbers.put(stack, numberOf(stack.frames().stream().map(Frame::function)));
            return stacks.size() > known ? stack.frames().size() : 0;
        }
    }
}
