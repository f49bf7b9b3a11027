package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.Optional;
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
                    .flatMap(stack -> mainOf(stack).stream())
                    .forEach(root -> roots.add(CallStack.topPackages(root.function()), 1));
        }
        packages = roots.largestOr("");
    }

    public boolean has(String function) {
        String top = CallStack.topPackages(function);
        return packages.isEmpty() ? top.isEmpty() : top.startsWith(packages);
    }

    /** Whether the wait is on a library's own thread. */
    public boolean isAbsentFrom(WaitSite site) {
        return site.stack() != null && site.stack().ownFrames().stream().noneMatch(frame -> has(frame.function()));
    }

    /** Whether it is a library that waits there, in a call from the user's code. */
    public boolean callsALibraryAt(WaitSite site) {
        return site.stack() != null && !isAbsentFrom(site) && !has(site.caller().function());
    }

    /** A launcher, such as that of an executable jar, calls the user's {@code main} from its own. */
    private static Optional<Frame> mainOf(CallStack stack) {
        return stack.ownFrames().stream()
                .reduce((outer, inner) -> inner.function().endsWith(".main") ? inner : outer);
    }
}
