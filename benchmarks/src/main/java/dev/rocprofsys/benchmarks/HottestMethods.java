package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.CpuProfile;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.Disassembly;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ten methods with the most time of their own, beside those that async-profiler finds when it runs alone. */
final class HottestMethods implements Measurement {
    /** Leaves out native frames, and the classes of lambdas, which the agent hides. */
    private static final Pattern JAVA_METHOD = Pattern.compile("(?!.*\\$\\$Lambda)(java|jdk|sun|com)\\..*");

    @Override
    public String name() {
        return "hottest";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<CpuProfile> ours = rounds.add(() -> CpuProfile.byAgent(lab, Disassembly.class));
        List<CpuProfile> alone = rounds.add(() -> CpuProfile.byAsyncProfiler(lab, Disassembly.class));
        List<CpuProfile> again = rounds.add(() -> CpuProfile.byAsyncProfiler(lab, Disassembly.class));
        rounds.run();

        Map<String, Double> truth = ownPercent(alone);
        Map<String, Double> mine = ownPercent(ours);
        Map<String, Double> repeat = ownPercent(again);
        // Methods near tenth place swap between any two runs, so the verdict is on the shares.
        Samples gaps = gaps(mine, truth);
        return List.of(
                Row.of("Floor: async-profiler against itself", inCommon(repeat, truth)),
                Row.of("Floor: difference in their shares", gaps(repeat, truth), "points"),
                Row.of("The agent against async-profiler", inCommon(mine, truth)),
                Row.of("Difference in their shares", gaps, "points").withTarget("each within 5", gaps.max() <= 5));
    }

    private static String inCommon(Map<String, Double> one, Map<String, Double> other) {
        return hottest(one).stream().filter(hottest(other)::contains).count() + " of the ten hottest";
    }

    private static Samples gaps(Map<String, Double> one, Map<String, Double> other) {
        List<String> methods = Stream.concat(hottest(one).stream(), hottest(other).stream())
                .distinct()
                .toList();
        return Samples.of(methods, method -> Math.abs(one.getOrDefault(method, 0.0) - other.getOrDefault(method, 0.0)));
    }

    private static List<String> hottest(Map<String, Double> percent) {
        return percent.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(10)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Map<String, Double> ownPercent(List<CpuProfile> profiles) {
        List<List<String>> stacks =
                profiles.stream().flatMap(profile -> profile.stacks().stream()).toList();
        Map<String, Double> percent = new HashMap<>();
        for (List<String> stack : stacks) {
            stack.stream()
                    .filter(JAVA_METHOD.asMatchPredicate())
                    .reduce((outer, inner) -> inner)
                    .ifPresent(leaf -> percent.merge(leaf, 100.0 / stacks.size(), Double::sum));
        }
        return percent;
    }
}
