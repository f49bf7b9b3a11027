package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.runtime.BootClock;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Draws finished kernels and copies on the tracks of their queues. */
public final class DeviceWork {
    /** A program may make and destroy queues for as long as it runs. */
    private static final int MAX_OPEN_ROWS = 1024;

    /**
     * Where and when a GPU did something.
     *
     * @param begin on {@link BootClock}, or 0 if the work has no times
     * @param reportedAt on our clock
     */
    public record Execution(int device, long queue, long correlationId, long begin, long end, long reportedAt) {}

    private record Row(boolean kernels, int device, long queue) {
        String name() {
            return (kernels ? "GPU Kernel Dispatch [" : "GPU Memory Copy [") + device + "] Queue " + queue;
        }
    }

    private final MergingSink sink;
    private final Launches launches;
    private final Name kernels;
    private final Name copies;
    private final BootClock clock = new BootClock();
    private final Map<Row, Lanes> rows = new HashMap<>();

    public DeviceWork(MergingSink sink, Launches launches) {
        this.sink = sink;
        this.launches = launches;
        this.kernels = sink.name(Categories.ROCM_KERNEL_DISPATCH);
        this.copies = sink.name(Categories.ROCM_MEMORY_COPY);
    }

    public void drawKernel(Execution execution, Name name, Details details) throws IOException {
        draw(true, execution, name, details);
    }

    public void drawCopy(Execution execution, String name, long bytes) throws IOException {
        draw(false, execution, sink.name(name), new Details().put(sink.name("bytes"), bytes));
    }

    public void close() {
        rows.values().forEach(Lanes::close);
        rows.clear();
    }

    private void draw(boolean kernel, Execution execution, Name name, Details details) throws IOException {
        Name category = kernel ? kernels : copies;
        long duration = execution.end - execution.begin;
        if (execution.begin == 0 || duration < 0) {
            sink.recording().losses().drop(Losses.Cause.UNTIMED, 1);
            return;
        }
        long begin = clock.toOurClock(execution.begin, execution.reportedAt);
        Launches.Launch launch = launches.take(execution.correlationId);
        long launched = launch == null ? begin : launch.time();
        if (!sink.recording().buffers().recordedAt(category, launched)
                || !sink.recording().selects(launched)) {
            return;
        }
        details.put(sink.name("corr_id"), execution.correlationId);
        if (launch != null) {
            // HSA converts the GPU's ticks by interpolation, which can put a kernel a little before its own launch.
            begin = Math.max(begin, launch.time() + 1);
            if (launch.arrow() != 0) {
                details.arrowsIn().add(launch.arrow());
            }
        }
        lanesOf(new Row(kernel, execution.device, execution.queue))
                .draw(begin, begin + duration, category, name, details);
    }

    private Lanes lanesOf(Row row) {
        if (rows.size() == MAX_OPEN_ROWS && !rows.containsKey(row)) {
            close();
        }
        return rows.computeIfAbsent(row, unknown -> sink.lanes(() -> Track.ofDevice(unknown.name())));
    }
}
