package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.perfetto.read.Recent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows that describe processors and what belongs to them. rocpd calls a processor an agent. */
final class DeviceRows {
    private static final int MAX_REMEMBERED = 50_000;
    /** As in {@code GPU Kernel Dispatch [2] Queue 1} and {@code GPU Power [0] (S)}. */
    private static final Pattern GPU_NUMBER = Pattern.compile("\\[(\\d{1,9})]");

    private static final Pattern OPENCL_DEVICE = Pattern.compile("OpenCL Queue \\d+ \\((.*)\\)");
    /** The trace has only the names of OpenCL's devices. Their made-up numbers are above those of any other GPU. */
    private static final int FIRST_OPENCL_INDEX = 1000;

    private final Database.Table agents;
    private final Database.Table queues;
    private final Database.Table streams;
    private final Database.Table codeObjects;
    private final Database.Table kernels;
    private final Database.Table counters;
    /** What is forgotten gets a second row, which the views join by name all the same. */
    private final Map<List<Object>, Long> known = new Recent<>(MAX_REMEMBERED);

    private final Map<String, Integer> openClIndexes = new HashMap<>();

    DeviceRows(Database database) {
        agents = database.table("info_agent", "pid, type, absolute_index, logical_index, type_index, name");
        queues = database.table("info_queue", "pid, name");
        streams = database.table("info_stream", "pid, name");
        codeObjects = database.table("info_code_object", "pid, agent_id");
        kernels = database.table("info_kernel_symbol", "pid, code_object_id, kernel_name, display_name");
        counters = database.table("info_pmc", "pid, agent_id, target_arch, name, symbol, units");
    }

    long cpu(long process) {
        return rowOf(agents, process, "CPU", 0, 0, 0, "CPU");
    }

    /** The OpenCL device that a track's name gives, or the GPU that it gives in brackets, or else the first. */
    long gpu(TrackRows.Owner track) {
        Matcher device = OPENCL_DEVICE.matcher(track.name());
        if (device.lookingAt()) {
            int next = FIRST_OPENCL_INDEX + openClIndexes.size();
            return gpu(track, openClIndexes.computeIfAbsent(device.group(1), unused -> next), device.group(1));
        }
        Matcher number = GPU_NUMBER.matcher(track.name());
        int index = number.find() ? Integer.parseInt(number.group(1)) : 0;
        return gpu(track, index, "GPU " + index);
    }

    long queue(TrackRows.Owner track) {
        return rowOf(queues, track.process(), track.name());
    }

    /** The trace knows queues and no streams, but every kernel must have one. */
    long stream(TrackRows.Owner track) {
        return rowOf(streams, track.process(), "Default Stream");
    }

    long kernel(TrackRows.Owner track, String name) {
        return rowOf(kernels, track.process(), rowOf(codeObjects, track.process(), gpu(track)), name, name);
    }

    long counter(TrackRows.Owner track, boolean ofGpu, String name) {
        long agent = ofGpu ? gpu(track) : cpu(track.process());
        return rowOf(counters, track.process(), agent, ofGpu ? "GPU" : "CPU", name, name, track.unit());
    }

    private long gpu(TrackRows.Owner track, int index, String name) {
        return rowOf(agents, track.process(), "GPU", index + 1, index, index, name);
    }

    private long rowOf(Database.Table table, Object... values) {
        return known.computeIfAbsent(List.of(table, List.of(values)), unused -> table.add(values));
    }
}
