package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.Locale;

/** Kernels and copies, which rocpd keeps apart from other slices. */
final class GpuWork {
    private final EventRows events;
    private final TrackRows tracks;
    private final DeviceRows devices;
    private final Database.Table kernels;
    private final Database.Table copies;
    private final Database.Table counts;

    GpuWork(Database database, EventRows events, TrackRows tracks, DeviceRows devices, Database.Table counts) {
        this.events = events;
        this.tracks = tracks;
        this.devices = devices;
        this.counts = counts;
        kernels = database.table(
                "kernel_dispatch",
                "pid, tid, agent_id, kernel_id, dispatch_id, queue_id, stream_id, start, \"end\", region_name_id, event_id, "
                        + "workgroup_size_x, workgroup_size_y, workgroup_size_z, grid_size_x, grid_size_y, grid_size_z");
        copies = database.table(
                "memory_copy",
                "pid, tid, start, \"end\", name_id, src_agent_id, dst_agent_id, size, queue_id, stream_id, event_id");
    }

    /** Whether the slice that this begins is a kernel or a copy. */
    boolean takes(TrackEvent begin) {
        return switch (begin.category()) {
            case Categories.ROCM_KERNEL_DISPATCH, Categories.ROCM_MEMORY_COPY -> true;
            // The call that enqueues a kernel has the same category and sizes.
            case Categories.OPENCL ->
                !begin.text("global_work_size").isEmpty()
                        && tracks.of(begin.track()).name().startsWith("OpenCL Queue");
            default -> false;
        };
    }

    void add(TrackEvent begin, long end, long eventId) {
        if (begin.category().equals(Categories.ROCM_MEMORY_COPY)) {
            addCopy(begin, end, eventId);
        } else {
            addKernel(begin, end, eventId);
        }
    }

    private void addKernel(TrackEvent begin, long end, long eventId) {
        TrackRows.Owner track = tracks.of(begin.track());
        boolean openCl = begin.category().equals(Categories.OPENCL);
        long[] group = extents(begin, openCl ? "local_work_size" : "workgroup_size");
        long[] grid = extents(begin, openCl ? "global_work_size" : "grid_size");
        kernels.add(
                track.process(),
                tracks.threadOf(begin.track()),
                devices.gpu(track),
                devices.kernel(track, begin.name()),
                kernels.nextId(),
                devices.queue(track),
                devices.stream(track),
                begin.time(),
                end,
                events.string(""),
                eventId,
                group[0],
                group[1],
                group[2],
                grid[0],
                grid[1],
                grid[2]);
        for (TrackEvent.Argument argument : begin.arguments()) {
            // AMD's hardware counters have names such as SQ_WAVES and FetchSize, and our own arguments are in lower
            // case.
            if (argument.value() instanceof Number value
                    && !argument.key().equals(argument.key().toLowerCase(Locale.ROOT))) {
                counts.add(eventId, devices.counter(track, true, argument.key()), value.doubleValue());
            }
        }
    }

    private void addCopy(TrackEvent begin, long end, long eventId) {
        TrackRows.Owner track = tracks.of(begin.track());
        String direction = begin.name().replace("_", "").toLowerCase(Locale.ROOT);
        long from = direction.contains("hostto") ? devices.cpu(track.process()) : devices.gpu(track);
        long to = direction.contains("tohost") ? devices.cpu(track.process()) : devices.gpu(track);
        copies.add(
                track.process(),
                tracks.threadOf(begin.track()),
                begin.time(),
                end,
                events.string(begin.name()),
                from,
                to,
                begin.number("bytes"),
                devices.queue(track),
                devices.stream(track),
                eventId);
    }

    /** Takes a number, or up to three with {@code x} between them. The first is 0 if the size is unknown. */
    private static long[] extents(TrackEvent kernel, String key) {
        long[] extents = {kernel.number(key), 1, 1};
        String[] parts = kernel.text(key).split("x", -1);
        for (int i = 0; i < Math.min(parts.length, extents.length) && parts[i].matches("\\d{1,18}"); i++) {
            extents[i] = Long.parseLong(parts[i]);
        }
        return extents;
    }
}
