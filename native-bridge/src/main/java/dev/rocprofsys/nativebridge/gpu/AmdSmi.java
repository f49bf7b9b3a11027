package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A GPU as AMD SMI shows it. Constants are those of {@code amdsmi.h}. */
final class AmdSmi implements GpuDevice {
    /** The last name finds a release that is newer than this list. */
    private static final List<String> FILES = List.of(
            "libamd_smi.so.27",
            "libamd_smi.so.26",
            "libamd_smi.so.25",
            "libamd_smi.so.24",
            "libamd_smi.so.0",
            "libamd_smi.so");

    private static final int OLDEST_MAJOR = 24;
    private static final int OLDEST_MINOR = 5;
    private static final int NEWEST_MAJOR = 27;

    private static final int NOT_SUPPORTED = 2;

    /** Its answer for a card that has no metrics table. */
    private static final int UNEXPECTED_DATA = 43;

    private static final long INIT_AMD_GPUS = 2;
    private static final int PROCESSOR_TYPE_AMD_GPU = 1;
    private static final int SENSOR_EDGE = 0;
    private static final int SENSOR_JUNCTION = 1;
    private static final int TEMP_CURRENT = 0;
    private static final int MEMORY_VRAM = 0;

    private final SmiCalls calls;
    private final long handle;
    private final boolean knownStructs;
    private final MetricsTable table;

    /** A newer major version is asked only for plain numbers, and for a table whose size shows its layout. */
    private AmdSmi(SmiCalls calls, int major, long handle) {
        this.calls = calls;
        this.handle = handle;
        this.knownStructs = major <= NEWEST_MAJOR;
        TableLayout layout = major < NEWEST_MAJOR ? TableLayout.NARROW : TableLayout.WIDE;
        this.table = new MetricsTable(calls, "amdsmi_get_gpu_metrics_info", handle, knownStructs ? layout : null);
    }

    /** Returns null if it is not installed, or is older than ROCm 6.1. */
    static @Nullable GpuDriver open() throws NativeException {
        SharedLibrary library = SharedLibrary.find(FILES);
        if (library == null) {
            return null;
        }
        SmiCalls calls = new SmiCalls(library, Set.of(NOT_SUPPORTED, UNEXPECTED_DATA));
        calls.require("amdsmi_init", INIT_AMD_GPUS);
        calls.require("amdsmi_get_lib_version", calls.out);
        String version = calls.version();
        int major = calls.result.getInt(0);
        if (major < OLDEST_MAJOR || (major == OLDEST_MAJOR && calls.result.getInt(4) < OLDEST_MINOR)) {
            Messages.detail("Passing over AMD SMI " + version + ", which is too old");
            calls.require("amdsmi_shut_down");
            return null;
        }
        List<GpuDevice> gpus = new ArrayList<>();
        for (long socket : handles(calls, "amdsmi_get_socket_handles")) {
            for (long processor : handles(calls, "amdsmi_get_processor_handles", socket)) {
                calls.require("amdsmi_get_processor_type", processor, calls.out);
                if (calls.result.getInt(0) == PROCESSOR_TYPE_AMD_GPU) {
                    gpus.add(new AmdSmi(calls, major, processor));
                }
            }
        }
        return new GpuDriver("AMD SMI", version, gpus);
    }

    @Override
    public String name() {
        // The struct starts with the name.
        return calls.text("amdsmi_get_gpu_asic_info", handle, calls.out);
    }

    @Override
    public long pciAddress() {
        return calls.word("amdsmi_get_gpu_bdf_id", handle, calls.out);
    }

    @Override
    public void beginSample() {
        table.beginSample();
    }

    @Override
    public void read(GpuMetric.Group group, GpuTracks tracks) throws NativeException {
        switch (group) {
            case TEMP -> {
                if (queryTemperature(SENSOR_JUNCTION) || queryTemperature(SENSOR_EDGE)) {
                    tracks.put(GpuMetric.TEMPERATURE, calls.i64(0));
                }
            }
            case MEM_USAGE -> {
                if (calls.query("amdsmi_get_gpu_memory_usage", handle, MEMORY_VRAM, calls.out)) {
                    tracks.put(GpuMetric.MEMORY, calls.i64(0) / Counters.BYTES_PER_MB);
                }
            }
            case GFX_CLOCK, MEM_CLOCK -> {
                if (knownStructs) {
                    ClockLevels.WITH_DEEP_SLEEP.read(calls, "amdsmi_get_clk_freq", handle, group, tracks);
                }
            }
            // The library's own calls for activity and for power would each fetch the whole table.
            default -> table.read(group, tracks);
        }
    }

    private boolean queryTemperature(int sensor) throws NativeException {
        return calls.query("amdsmi_get_temp_metric", handle, sensor, TEMP_CURRENT, calls.out);
    }

    /** For functions that take an owner, if any, then the room in an array of handles, then that array. */
    private static long[] handles(SmiCalls calls, String symbol, long... owner) throws NativeException {
        int countAt = 4 * Long.BYTES;
        int arrayAt = countAt + Long.BYTES;
        calls.result.putInt(countAt, MAX_COUNT);
        LongStream pointers = LongStream.of(calls.out + countAt, calls.out + arrayAt);
        calls.require(symbol, LongStream.concat(LongStream.of(owner), pointers).toArray());
        return IntStream.range(0, Math.min(calls.result.getInt(countAt), MAX_COUNT))
                .mapToLong(index -> calls.result.getLong(arrayAt + index * Long.BYTES))
                .toArray();
    }
}
