package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import com.sun.jna.Native;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Draws finished kernels and copies on the tracks of their queues. Any thread of the runtime may report one. */
final class HipRecords {
    // OpId
    private static final int DISPATCH = 0;
    private static final int COPY = 1;

    // activity_record_t
    private static final int KIND = 4;
    private static final int CORRELATION_ID = 16;
    private static final int BEGIN = 24;
    private static final int END = 32;
    private static final int DEVICE = 40;
    private static final int QUEUE = 48;
    private static final int BYTES_OR_KERNEL_NAME = 56;

    /** HSA's clock. Unlike ours, it runs on while the machine is suspended. */
    private static final int CLOCK_BOOTTIME = 7;

    private static final int MAX_REMEMBERED_KERNELS = 1024;

    private record Queue(boolean kernels, int device, long id) {
        String track() {
            return (kernels ? "GPU Kernel Dispatch [" : "GPU Memory Copy [") + device + "] Queue " + id;
        }
    }

    private final Timeline timeline;
    private final Launches launches;
    private final Function nameOfCommand;
    private final @Nullable Function demangle;
    private final List<String> domains;
    private final Name kernels;
    private final Name copies;
    private final Map<Queue, Lanes> queues = new ConcurrentHashMap<>();
    private final Map<String, Name> kernelNames = new ConcurrentHashMap<>();
    private volatile long clockOffset = measureClockOffset();

    HipRecords(Timeline timeline, SharedLibrary library, Launches launches, List<String> domains)
            throws NativeException {
        this.timeline = timeline;
        this.launches = launches;
        this.nameOfCommand = library.function("hipGetCmdName");
        // From the C++ library that HIP depends on.
        this.demangle = library.optionalFunction("__cxa_demangle");
        this.domains = domains;
        this.kernels = timeline.name(Categories.ROCM_KERNEL_DISPATCH);
        this.copies = timeline.name(Categories.ROCM_MEMORY_COPY);
    }

    boolean wants(int operation) {
        return switch (operation) {
            case DISPATCH ->
                domains.contains("kernel_dispatch")
                        && timeline.recording().buffers().records(kernels);
            case COPY ->
                domains.contains("memory_copy")
                        && timeline.recording().buffers().records(copies);
            default -> false;
        };
    }

    void write(int operation, long record) {
        long deviceBegin = RawMemory.longAt(record + BEGIN);
        long duration = RawMemory.longAt(record + END) - deviceBegin;
        if (deviceBegin == 0 || duration < 0) {
            timeline.losses().drop(Losses.Cause.UNTIMED, 1);
            return;
        }
        long id = RawMemory.longAt(record + CORRELATION_ID);
        Launches.Launch launch = launches.take(id);
        if (launch == null && launches.hasForgotten(id)) {
            timeline.losses().drop(Losses.Cause.ARROW, 1);
        }
        // HSA converts the GPU's ticks by interpolation, which can put a kernel a little before its own launch.
        long begin = Math.max(toOurClock(deviceBegin), launch == null ? Long.MIN_VALUE : launch.time() + 1);
        Queue queue =
                new Queue(operation == DISPATCH, RawMemory.intAt(record + DEVICE), RawMemory.longAt(record + QUEUE));
        Lanes.Lane lane = queues.computeIfAbsent(queue, key -> timeline.lanes(key.track()))
                .claim(begin);
        if (lane != null) {
            begin(lane.recorder, queue, record, begin)
                    .arg(timeline.name("corr_id"), id)
                    .arrowIn(launch == null ? Recorder.NO_ARROW : launch.arrow())
                    .open();
            lane.release(begin + duration);
        }
    }

    private Recorder begin(Recorder recorder, Queue queue, long record, long time) {
        long payload = RawMemory.longAt(record + BYTES_OR_KERNEL_NAME);
        if (queue.kernels) {
            return recorder.begin(kernels, kernelName(RawMemory.textAt(payload, "kernel")), time);
        }
        long kind = nameOfCommand.invokeLong(new Object[] {RawMemory.intAt(record + KIND)});
        return recorder.begin(copies, timeline.name(RawMemory.textAt(kind, "copy")), time)
                .arg(timeline.name("bytes"), payload);
    }

    private Name kernelName(String symbol) {
        Name name = kernelNames.get(symbol);
        if (name == null) {
            // A plain name such as "f" would be taken for a type.
            long plain = demangle == null || !symbol.startsWith("_Z")
                    ? 0
                    : demangle.invokeLong(new Object[] {symbol, null, null, null});
            name = timeline.name(RawMemory.textAt(plain, symbol));
            Native.free(plain);
            if (kernelNames.size() < MAX_REMEMBERED_KERNELS) {
                kernelNames.put(symbol, name);
            }
        }
        return name;
    }

    /** The offset changes only by a suspension. Keeping it until then keeps adjacent kernels from overlapping. */
    private long toOurClock(long time) {
        long now = System.nanoTime();
        if (time + clockOffset > now) {
            clockOffset = measureClockOffset();
        }
        return time + clockOffset;
    }

    /** Each reading is too low by the time between its two clock calls, so the highest is the best. */
    private static long measureClockOffset() {
        long best = Long.MIN_VALUE;
        long[] time = new long[2];
        for (int i = 0; i < 16; i++) {
            long ours = System.nanoTime();
            Libc.clock_gettime(CLOCK_BOOTTIME, time);
            best = Math.max(best, ours - (time[0] * 1_000_000_000 + time[1]));
        }
        return best;
    }
}
