package dev.rocprofsys.benchmarks.harness;

import dev.rocprofsys.perfetto.testing.Sample;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** The CPU samples under a program's {@code main}, by one of three profilers. Each stack has its outermost frame first. */
public record CpuProfile(List<List<String>> stacks) {
    public static CpuProfile byAgent(Lab lab, Class<?> program, String... options)
            throws IOException, InterruptedException {
        Path trace = lab.newFolder().resolve("trace.proto");
        run(lab, program, lab.agent("use_pid=off", "perfetto_file=" + trace), options);
        return under(
                program,
                Trace.load(trace).samples("java.cpu").stream()
                        .map(sample ->
                                sample.stack().stream().map(Sample.Frame::name).toList()));
    }

    public static CpuProfile byFlightRecorder(Lab lab, Class<?> program, String... options)
            throws IOException, InterruptedException {
        Path file = lab.newFolder().resolve("flight.jfr");
        run(lab, program, "-XX:StartFlightRecording:settings=profile,filename=" + file, options);
        return under(
                program,
                RecordingFile.readAllEvents(file).stream()
                        .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample"))
                        .map(CpuProfile::stackOf));
    }

    /** Runs it from the JVM's start and with no agent of ours. */
    public static CpuProfile byAsyncProfiler(Lab lab, Class<?> program) throws IOException, InterruptedException {
        Path file = lab.newFolder().resolve("stacks.collapsed");
        run(lab, program, "-agentpath:" + lab.asyncProfiler() + "=start,event=cpu,interval=4ms,dot,file=" + file);
        return under(program, Files.readAllLines(file).stream().flatMap(line -> {
            int blank = line.lastIndexOf(' ');
            List<String> stack = List.of(line.substring(0, blank).split(";", -1));
            return Collections.nCopies(Integer.parseInt(line.substring(blank + 1)), stack).stream();
        }));
    }

    /** Of the samples, how many in a hundred have this method anywhere on the stack. */
    public double percentIn(String method) {
        return 100.0 * stacks.stream().filter(stack -> stack.contains(method)).count() / stacks.size();
    }

    private static void run(Lab lab, Class<?> program, String profiler, String... options)
            throws IOException, InterruptedException {
        lab.run(program, Stream.concat(Stream.of(profiler), Stream.of(options)).toArray(String[]::new))
                .orThrow();
    }

    private static CpuProfile under(Class<?> program, Stream<List<String>> stacks) {
        String main = program.getName() + ".main";
        return new CpuProfile(stacks.filter(stack -> stack.contains(main)).toList());
    }

    private static List<String> stackOf(RecordedEvent sample) {
        List<String> stack = new ArrayList<>();
        for (RecordedFrame frame : sample.getStackTrace().getFrames()) {
            stack.add(
                    0,
                    frame.getMethod().getType().getName() + "."
                            + frame.getMethod().getName());
        }
        return stack;
    }
}
