package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.CpuProfile;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.KnownShares;
import java.util.List;

/** How close the samples come to a share that is known, in a program that is hot from its first millisecond. */
final class SampledShares implements Measurement {
    private static final Class<?> PROGRAM = KnownShares.class;

    /** The pattern matches heavy and light. */
    private static final String NO_INLINING = "-XX:CompileCommand=dontinline," + PROGRAM.getName() + "::*h*";

    /** One of the things that make the agent sample at safepoints. */
    private static final String FALLBACK = "-Xcheck:jni";

    @Override
    public String name() {
        return "shares";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<CpuProfile> inlined = rounds.add(() -> CpuProfile.byAgent(lab, PROGRAM));
        List<CpuProfile> called = rounds.add(() -> CpuProfile.byAgent(lab, PROGRAM, NO_INLINING));
        List<CpuProfile> fallback = rounds.add(() -> CpuProfile.byAgent(lab, PROGRAM, FALLBACK));
        List<CpuProfile> fallbackJfr =
                rounds.add(() -> CpuProfile.byAgent(lab, PROGRAM, FALLBACK, "-Drocprofsys.use_jfr=on"));
        List<CpuProfile> jfrInlined = rounds.add(() -> CpuProfile.byFlightRecorder(lab, PROGRAM));
        List<CpuProfile> jfrCalled = rounds.add(() -> CpuProfile.byFlightRecorder(lab, PROGRAM, NO_INLINING));
        rounds.run();

        return List.of(
                withTarget("Share of the 75% method, inlined", inlined),
                withTarget("Share of the 75% method, called", called),
                Row.of("Our fallback, inlined", shares(fallback), "%"),
                Row.of("Our fallback under USE_JFR, inlined", shares(fallbackJfr), "%"),
                Row.of("JFR alone, inlined", shares(jfrInlined), "%"),
                Row.of("JFR alone, called", shares(jfrCalled), "%"));
    }

    private static Row withTarget(String what, List<CpuProfile> profiles) {
        Samples shares = shares(profiles);
        double truth = KnownShares.HEAVY_PERCENT;
        return Row.of(what, shares, "%")
                .withTarget("within 5 points", shares.min() >= truth - 5 && shares.max() <= truth + 5);
    }

    private static Samples shares(List<CpuProfile> profiles) {
        return Samples.of(profiles, profile -> profile.percentIn(PROGRAM.getName() + ".heavy"));
    }
}
