package dev.rocprofsys.benchmarks.overhead;

import dev.rocprofsys.benchmarks.harness.Lab;
import java.io.IOException;

/** What an application runs under. Each profiler writes its whole recording to a file. */
public enum Profiler {
    NONE("No profiler"),
    AGENT("rocprof-sys, defaults"),
    JFR("JFR, `settings=profile`"),
    /** With the two kinds of sample that the agent takes, at its own default rate for the CPU. */
    ASYNC("async-profiler");

    public final String label;

    Profiler(String label) {
        this.label = label;
    }

    String option(Lab lab) throws IOException {
        return switch (this) {
            case NONE -> "-Dprofiler=none";
            case AGENT -> lab.agent();
            case JFR -> "-XX:StartFlightRecording=settings=profile,filename=" + recording(lab);
            case ASYNC -> "-agentpath:" + lab.asyncProfiler() + "=start,event=ctimer,alloc=2m,file=" + recording(lab);
        };
    }

    private static String recording(Lab lab) throws IOException {
        return lab.newFolder().resolve("recording.jfr").toString();
    }
}
