package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Tally;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the user's code from that of libraries: it is in the top packages of the main class. */
public final class UsersCode {
    private final String packages;

    public UsersCode(Timeline timeline) {
        Slices slices = timeline.slices();
        Tally<String> roots = new Tally<>();
        for (int program : timeline.rootPrograms()) {
            Track main = slices.track(program);
            Stream<CallStack> waiting = IntStream.range(main.first(), main.limit())
                    .limit(10_000)
                    .filter(slice -> slices.is(slice, Role.WAIT))
                    .mapToObj(wait -> slices.waitOf(wait).site())
                    .flatMap(site -> Stream.ofNullable(site.stack()));
            Stream.concat(
                            waiting,
                            main.samples(Samples.Source.CPU).all().stream()
                                    .limit(1000)
                                    .map(Samples.Sample::stack))
                    .flatMap(stack -> stack.ownFrames().stream().limit(1))
                    .forEach(root -> roots.add(CallStack.topPackages(root.function()), 1));
        }
        packages = roots.largestOr("");
    }

    public boolean has(String function) {
        return CallStack.topPackages(function).equals(packages);
    }
}
