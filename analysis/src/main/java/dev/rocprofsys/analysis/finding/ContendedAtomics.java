package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Threads burn CPU time on one memory location. The change removes the time in the atomic operations. */
final class ContendedAtomics {
    private static final Pattern ATOMIC =
            Pattern.compile("java\\.util\\.Random\\.next$|java\\.util\\.concurrent\\.atomic\\.Atomic"
                    + "|jdk\\.internal\\.misc\\.Unsafe\\.(getAnd|compareAnd|weakCompareAnd)");
    /** A lock or a queue has atomic operations too, and rules of its own. */
    private static final Pattern OTHER_PRIMITIVE = Pattern.compile("java\\.util\\.concurrent\\.(?!atomic\\.Atomic)");

    private static final double LEAST_SHARE = 0.5;
    private static final double SEVERAL_AT_ONCE = 1.5;

    private ContendedAtomics() {}

    static Stream<Suspect> suspects(Run run) {
        Steps steps = run.steps();
        Conduct parallel = run.conduct(run.steps(step -> isParallel(run, step)));
        Tally<CallStack> atomic = new Tally<>();
        parallel.running().keys().stream()
                .filter(ContendedAtomics::isAtomic)
                .forEach(stack -> atomic.add(stack, parallel.running().get(stack)));
        if (!Findings.matters(run, atomic.total())) {
            return Stream.empty();
        }
        Map<Track, Double> shares = new LinkedHashMap<>();
        for (Track thread : parallel.threads()) {
            Tally<Boolean> own = new Tally<>();
            thread.samples(Samples.Source.CPU).all().stream()
                    .filter(sample -> run.activity().busy(sample.time(), sample.time() + 1) >= SEVERAL_AT_ONCE)
                    .forEach(sample -> own.add(atomic.has(sample.stack()), sample.weight()));
            if (own.share(true) >= LEAST_SHARE) {
                shares.put(thread, own.share(true));
            }
        }
        if (shares.size() < 2) {
            return Stream.empty();
        }
        IntPredicate fights = step -> shares.containsKey(steps.track(step)) && isParallel(run, step);
        Change change =
                Change.scalingCpu(step -> fights.test(step) ? 1 - shares.getOrDefault(steps.track(step), 0.0) : 1);
        return Stream.of(new Suspect(
                change, () -> describe(run, atomic, parallel, Extent.of(steps, run.steps(fights)))));
    }

    private static boolean isParallel(Run run, int step) {
        Steps steps = run.steps();
        return steps.nanos(step, State.RUNNING) > 0
                && run.activity().busy(steps.from(step), steps.to(step)) >= SEVERAL_AT_ONCE;
    }

    private static boolean isAtomic(CallStack stack) {
        return ATOMIC.matcher(stack.method().function()).lookingAt()
                && stack.belowCaller().stream()
                        .noneMatch(frame ->
                                OTHER_PRIMITIVE.matcher(frame.function()).lookingAt());
    }

    private static Finding describe(Run run, Tally<CallStack> atomic, Conduct parallel, Extent extent) {
        String operation = atomic.ranked().get(0).belowCaller().stream()
                .map(Frame::function)
                .findFirst()
                .orElse("an atomic operation");
        boolean random = atomic.ranked().get(0).calls(Pattern.compile("java\\.util\\.Random\\."));
        return new Finding(
                Finding.Kind.CONTENDED_ATOMIC,
                "Threads burn their time in the atomic updates of " + Places.withoutPackage(operation),
                Units.percent(atomic.total(), parallel.running().total()) + " of the CPU time of "
                        + Words.threads(extent.threads()) + " went into them," + Words.in(run, atomic)
                        + ". That is costliest if they share the object, which samples cannot show.",
                run.places().of(atomic),
                random
                        ? "Use ThreadLocalRandom or a SplittableRandom for each thread, which need no atomic update."
                        : "Use a LongAdder, or let each thread keep its own value and combine them at the end.",
                extent);
    }
}
