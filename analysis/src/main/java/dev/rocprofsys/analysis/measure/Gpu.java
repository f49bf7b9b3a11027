package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The kernels and copies of one process, on all its queues together.
 *
 * @param idleNs the gaps between its first command and its last
 */
public record Gpu(
        String process, long commands, long busyNs, long idleNs, long gaps, long longestGapNs, String mainKernel) {
    public static List<Gpu> all(Timeline timeline) {
        Slices slices = timeline.slices();
        Map<TracedProcess, IntStream.Builder> commands = new LinkedHashMap<>();
        slices.with(Role.GPU_WORK)
                .forEach(work -> commands.computeIfAbsent(slices.track(work).process(), process -> IntStream.builder())
                        .add(work));
        return commands.entrySet().stream()
                .map(entry -> of(entry.getKey(), entry.getValue().build().toArray(), timeline))
                .toList();
    }

    private static Gpu of(TracedProcess process, int[] commands, Timeline timeline) {
        Slices slices = timeline.slices();
        Intervals busy = timeline.intervalsOf(IntStream.of(commands));
        long[] gaps = IntStream.range(1, busy.size())
                .mapToLong(i -> busy.start(i) - busy.end(i - 1))
                .toArray();
        Tally<String> kernels = new Tally<>();
        IntStream.of(commands).forEach(command -> kernels.add(slices.name(command), slices.duration(command)));
        return new Gpu(
                process.name(),
                commands.length,
                busy.total(),
                LongStream.of(gaps).sum(),
                gaps.length,
                LongStream.of(gaps).max().orElse(0),
                kernels.largestOr(""));
    }
}
