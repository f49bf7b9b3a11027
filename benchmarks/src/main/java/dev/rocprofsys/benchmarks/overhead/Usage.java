package dev.rocprofsys.benchmarks.overhead;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an application used from its start to its exit, the writing of its recording included. */
public record Usage(double cpuMillis, double megabytes) {
    private static final int MILLIS_PER_TICK = 10;

    /** Where {@code cutime} is among the fields that follow the name in {@code stat}. {@code cstime} is next. */
    private static final int CHILDRENS_USER_TIME = 13;

    /** No other child of this process may end meanwhile. */
    public static Usage of(Lab lab, List<String> arguments) throws IOException, InterruptedException {
        long before = childrensCpuMillis();
        Run run = lab.java(Map.of(), arguments).orThrow();
        return new Usage(childrensCpuMillis() - before, megabytes(run.console()));
    }

    /** Peak resident memory, plus the live heap, which that does not reflect since all of the heap is resident. */
    static double megabytes(String console) {
        return (number(console, "peak resident kB (\\d+)") + number(console, "live heap kB (\\d+)")) * 1024 / 1e6;
    }

    static double number(String text, String patternWithGroup) {
        Matcher match = Pattern.compile(patternWithGroup).matcher(text);
        if (!match.find()) {
            throw new IllegalStateException("no " + patternWithGroup + " in:\n" + text);
        }
        return Double.parseDouble(match.group(1));
    }

    private static long childrensCpuMillis() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return MILLIS_PER_TICK
                * (Long.parseLong(fields[CHILDRENS_USER_TIME]) + Long.parseLong(fields[CHILDRENS_USER_TIME + 1]));
    }
}
