package dev.rocprofsys.core.settings;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The registry: every setting that the agent implements. */
public final class Settings {
    private static final Map<String, Setting<?>> ALL = new LinkedHashMap<>();

    public static final Setting<Boolean> ENABLED =
            flag("ENABLED", true, "Off: install nothing, start no thread and write nothing");
    public static final Setting<Boolean> TRACE = flag("TRACE", true, "Write the Perfetto trace");
    public static final Setting<Boolean> USE_ROCPD =
            flag("USE_ROCPD", false, "Also write the trace as a rocpd database at exit; turns TRACE on");
    public static final Setting<Long> VERBOSE =
            whole("VERBOSE", 0, -100, 100, "Below 0 leaves only warnings; 1 also lists the settings in force");
    public static final Setting<String> LOG_LEVEL = add(
            "LOG_LEVEL",
            new ValueType.Choice(
                    List.of("trace", "debug", "info", "warn", "warning", "error", "err", "critical", "off")),
            "info",
            "Unless info, replaces VERBOSE: debug and trace stand for 1, the others for -1, and off prints nothing");
    public static final Setting<String> CONFIG_FILE =
            text("CONFIG_FILE", "", "Config files, between colons; empty means those in the home folder");
    public static final Setting<Boolean> SUPPRESS_CONFIG = flag("SUPPRESS_CONFIG", false, "Read no config file");
    public static final Setting<Boolean> USE_OMPT = flag("USE_OMPT", true, "Record parallel streams and fork-join");
    public static final Setting<Boolean> USE_MPIP = flag("USE_MPIP", true, "Record MPI calls");
    public static final Setting<Boolean> USE_JFR = flag(
            "USE_JFR", false, "Record safepoints, compilation, class loading, I/O and the application's JFR events");
    public static final Setting<Boolean> TRACE_THREAD_LOCKS = flag(
            "TRACE_THREAD_LOCKS",
            false,
            "Record waits for locks from 10 microseconds on, and look for monitors every millisecond");
    public static final Setting<Boolean> THROTTLE = flag(
            "THROTTLE",
            true,
            "Record only a sample of the tasks, threads and waits that come too fast, and stop watching tiny methods");
    public static final Setting<Boolean> FOLLOW_CHILDREN =
            flag("FOLLOW_CHILDREN", false, "Trace descendant JVMs too, and write merged.proto");
    public static final Setting<Boolean> RECORD_ARGUMENTS = flag(
            "RECORD_ARGUMENTS",
            false,
            "Store the arguments of the JVM and its children, masked where they look secret");

    public static final Setting<List<MethodPattern>> INSTRUMENT = add(
            "INSTRUMENT",
            new MethodPattern.ListType(),
            List.of(),
            "Methods to trace: com.acme.*, com.acme.Db, com.acme.Db::query* or /regex/");
    public static final Setting<List<MethodPattern>> INSTRUMENT_EXCLUDE = add(
            "INSTRUMENT_EXCLUDE",
            new MethodPattern.ListType(),
            List.of(),
            "Methods not to trace, spelt as in INSTRUMENT");
    public static final Setting<Boolean> INSTRUMENT_ARGS =
            flag("INSTRUMENT_ARGS", false, "Record the arguments and results of traced methods");
    public static final Setting<List<String>> ENABLE_CATEGORIES =
            words("ENABLE_CATEGORIES", "Record only these categories; empty means all");
    public static final Setting<List<String>> DISABLE_CATEGORIES =
            words("DISABLE_CATEGORIES", "Do not record these categories");

    public static final Setting<Double> TRACE_DELAY =
            add("TRACE_DELAY", new ValueType.Decimal(0, 1e9), 0.0, "Seconds before recording begins");
    public static final Setting<Double> TRACE_DURATION = add(
            "TRACE_DURATION", new ValueType.Decimal(0, 1e9), 0.0, "Record for this many seconds; 0 means to the end");
    public static final Setting<List<Period>> TRACE_PERIODS = add(
            "TRACE_PERIODS",
            new Period.ListType(),
            List.of(),
            "Further times to record, each delay:duration or delay:duration:repeat; a repeat of 0 never ends");
    public static final Setting<List<String>> SELECTED_REGIONS = add(
            "SELECTED_REGIONS",
            new ValueType.Phrases(),
            List.of(),
            "Record only while a region or roctx range of one of these names is open; empty means always");

    public static final Setting<Boolean> USE_PROCESS_SAMPLING =
            flag("USE_PROCESS_SAMPLING", true, "Sample the counters of the process, the JVM and the GPUs");
    public static final Setting<Double> PROCESS_SAMPLING_FREQ = add(
            "PROCESS_SAMPLING_FREQ",
            new ValueType.Decimal(0, 1000),
            20.0,
            "Samples of each counter a second; 0 means the default");
    public static final Setting<Double> PROCESS_SAMPLING_DURATION = add(
            "PROCESS_SAMPLING_DURATION",
            new ValueType.Decimal(-1, 1e9),
            -1.0,
            "Stop sampling counters after this many seconds; 0 or less means never");
    public static final Setting<String> SAMPLING_CPUS =
            add("SAMPLING_CPUS", new IndexList(), IndexList.NONE, "The CPUs that get a frequency track");
    public static final Setting<Boolean> USE_AMD_SMI = flag("USE_AMD_SMI", true, "Sample GPU counters, of any vendor");
    public static final Setting<String> SAMPLING_GPUS =
            add("SAMPLING_GPUS", new IndexList(), IndexList.ALL, "The GPUs whose counters are sampled");
    public static final Setting<List<String>> AMD_SMI_METRICS = add(
            "AMD_SMI_METRICS",
            choices(
                    "busy temp power mem_usage clock gfx_clock mem_clock vcn_activity jpeg_activity xgmi pcie all none"),
            List.of("busy", "temp", "power", "mem_usage"),
            "The counters of each GPU");

    public static final Setting<Boolean> USE_OPENCL =
            flag("USE_OPENCL", true, "Record kernels and copies launched through JOCL or LWJGL");
    public static final Setting<Boolean> USE_NATIVE_OMPT =
            flag("USE_NATIVE_OMPT", false, "Record OpenMP inside native libraries");
    public static final Setting<List<String>> ROCM_DOMAINS = add(
            "ROCM_DOMAINS",
            choices(
                    "hip_runtime_api hip_api rccl_api marker_api marker_core_range_api roctx kernel_dispatch memory_copy"),
            List.of(),
            "What to record of HIP, RCCL and roctx");
    public static final Setting<Boolean> USE_RCCLP = flag("USE_RCCLP", false, "Adds rccl_api to ROCM_DOMAINS");
    public static final Setting<List<String>> ROCM_EVENTS =
            words("ROCM_EVENTS", "GPU hardware counters to read for each kernel, each NAME or NAME:device=N");
    public static final Setting<List<String>> GPU_PERF_COUNTERS =
            words("GPU_PERF_COUNTERS", "GPU hardware counters to sample as tracks, spelt as in ROCM_EVENTS");

    public static final Setting<Boolean> USE_SAMPLING = flag("USE_SAMPLING", true, "Sample call stacks");
    public static final Setting<Double> SAMPLING_FREQ =
            add("SAMPLING_FREQ", new ValueType.Decimal(0.001, 10_000), 300.0, "Stack samples a second, of each thread");
    public static final Setting<Double> SAMPLING_DELAY =
            add("SAMPLING_DELAY", new ValueType.Decimal(0, 1e9), 0.0, "Seconds before the first stack sample");
    public static final Setting<Double> SAMPLING_DURATION = add(
            "SAMPLING_DURATION",
            new ValueType.Decimal(0, 1e9),
            0.0,
            "Sample stacks for this many seconds; 0 means to the end");
    public static final Setting<String> SAMPLING_TIDS = add(
            "SAMPLING_TIDS", new IndexList(), IndexList.ALL, "The threads to sample: 0 is main, then as they start");
    public static final Setting<Boolean> SAMPLING_KEEP_INTERNAL =
            flag("SAMPLING_KEEP_INTERNAL", true, "Keep the agent's own frames in the program's stacks");
    public static final Setting<Boolean> SAMPLING_CPUTIME =
            flag("SAMPLING_CPUTIME", false, "Sample CPU time; with no timer chosen, also allocation");
    public static final Setting<Double> SAMPLING_CPUTIME_FREQ = add(
            "SAMPLING_CPUTIME_FREQ", new ValueType.Decimal(-1, 10_000), -1.0, "If over 0, SAMPLING_FREQ for CPU time");
    public static final Setting<Double> SAMPLING_CPUTIME_DELAY = add(
            "SAMPLING_CPUTIME_DELAY", new ValueType.Decimal(-1, 1e9), -1.0, "If over 0, SAMPLING_DELAY for CPU time");
    public static final Setting<String> SAMPLING_CPUTIME_TIDS =
            add("SAMPLING_CPUTIME_TIDS", new IndexList(), IndexList.ALL, "Unless all, SAMPLING_TIDS for CPU time");
    public static final Setting<Boolean> SAMPLING_REALTIME =
            flag("SAMPLING_REALTIME", false, "Sample wall time with signals, which can interrupt native calls");
    public static final Setting<Double> SAMPLING_REALTIME_FREQ = add(
            "SAMPLING_REALTIME_FREQ",
            new ValueType.Decimal(-1, 10_000),
            -1.0,
            "If over 0, SAMPLING_FREQ for wall time");
    public static final Setting<Double> SAMPLING_REALTIME_DELAY = add(
            "SAMPLING_REALTIME_DELAY", new ValueType.Decimal(-1, 1e9), -1.0, "If over 0, SAMPLING_DELAY for wall time");
    public static final Setting<String> SAMPLING_REALTIME_TIDS =
            add("SAMPLING_REALTIME_TIDS", new IndexList(), IndexList.ALL, "Unless all, SAMPLING_TIDS for wall time");

    public static final Setting<String> OUTPUT_PATH =
            text("OUTPUT_PATH", "rocprofsys-%tag%-output", "The output folder");
    public static final Setting<String> OUTPUT_PREFIX =
            text("OUTPUT_PREFIX", "", "Goes before each file's name; a trailing / makes it a subfolder");
    public static final Setting<Boolean> TIME_OUTPUT =
            flag("TIME_OUTPUT", true, "Put the files in a subfolder named for the launch time");
    public static final Setting<String> TIME_FORMAT =
            text("TIME_FORMAT", "%F_%H.%M", "That subfolder's name, as for strftime, in local time");
    public static final Setting<Boolean> USE_PID =
            flag("USE_PID", true, "End each file's name with the pid, or the rank under MPI or Slurm");

    public static final Setting<String> PERFETTO_FILE = text(
            "PERFETTO_FILE",
            "perfetto-trace.proto",
            "The trace's name; with a folder in it, it bypasses the output folder and prefix");
    public static final Setting<Long> PERFETTO_BUFFER_SIZE_KB =
            whole("PERFETTO_BUFFER_SIZE_KB", 262_144, 64, 1L << 40, "The largest size of the trace");
    public static final Setting<String> PERFETTO_FILL_POLICY = add(
            "PERFETTO_FILL_POLICY",
            new ValueType.Choice(List.of("ring_buffer", "discard")),
            "ring_buffer",
            "At that size, keep the newest part (ring_buffer) or the oldest (discard)");
    public static final Setting<Boolean> PERFETTO_COMPRESS =
            flag("PERFETTO_COMPRESS", false, "Deflate the packets, so that the same size holds more");
    public static final Setting<Boolean> PERFETTO_ANNOTATIONS =
            flag("PERFETTO_ANNOTATIONS", true, "Attach arguments to slices");
    public static final Setting<Long> BUFFER_MEMORY_MB = whole(
            "BUFFER_MEMORY_MB",
            Math.max(1, Math.min(64, (Runtime.getRuntime().maxMemory() >> 20) / 8)),
            1,
            1 << 16,
            "The most heap that events may take while they wait to be written");

    public static final Setting<Boolean> PROFILE =
            flag("PROFILE", false, "Write call trees with each region's count and times, as text and JSON");
    public static final Setting<List<String>> TIMEMORY_COMPONENTS = add(
            "TIMEMORY_COMPONENTS",
            new ValueType.Words(),
            List.of("wall_clock"),
            "What the profile measures: wall_clock, thread_cpu_clock or cpu_clock");
    public static final Setting<Boolean> FLAT_PROFILE =
            flag("FLAT_PROFILE", false, "One row of the profile for each name, whatever called it");
    public static final Setting<Boolean> COLLAPSE_THREADS =
            flag("COLLAPSE_THREADS", false, "One call tree for all threads");
    public static final Setting<Long> MAX_DEPTH =
            whole("MAX_DEPTH", 65_535, 0, 65_535, "The deepest level in the profile, where 0 is the outermost");
    public static final Setting<Long> MAX_WIDTH =
            whole("MAX_WIDTH", 120, 20, 65_535, "The longest label in the profile's table");
    public static final Setting<Boolean> FILE_OUTPUT = flag("FILE_OUTPUT", true, "Write the profile's files");
    public static final Setting<Boolean> TEXT_OUTPUT = flag("TEXT_OUTPUT", true, "Write the profile as a table");
    public static final Setting<Boolean> JSON_OUTPUT = flag("JSON_OUTPUT", true, "Write the profile as a JSON list");
    public static final Setting<Boolean> TREE_OUTPUT =
            flag("TREE_OUTPUT", true, "Write the profile as a JSON tree, for Hatchet");
    public static final Setting<String> TIMING_UNITS = add(
            "TIMING_UNITS",
            new ValueType.Choice(List.of("nsec", "ns", "usec", "us", "msec", "ms", "sec", "s", "min", "hr")),
            "sec",
            "The profile's unit of time");
    public static final Setting<Long> TIMING_PRECISION =
            whole("TIMING_PRECISION", 6, 0, 17, "The decimals in the profile's table");
    public static final Setting<Boolean> TIMING_SCIENTIFIC =
            flag("TIMING_SCIENTIFIC", false, "Write the numbers in the profile's table with an exponent");
    public static final Setting<List<String>> PAPI_EVENTS =
            words("PAPI_EVENTS", "The CPU counters to sample, by PAPI's preset names or by perf's");

    public static final CausalSettings CAUSAL = new CausalSettings();

    private Settings() {}

    public static Collection<Setting<?>> all() {
        return Collections.unmodifiableCollection(ALL.values());
    }

    /** By its name in upper case and without the prefix. */
    public static @Nullable Setting<?> named(String name) {
        return ALL.get(name);
    }

    static Set<String> names() {
        return ALL.keySet();
    }

    static Setting<Boolean> flag(String name, boolean defaultValue, String description) {
        return add(name, new ValueType.Flag(), defaultValue, description);
    }

    static Setting<Long> whole(String name, long defaultValue, long min, long max, String description) {
        return add(name, new ValueType.Whole(min, max), defaultValue, description);
    }

    static Setting<String> text(String name, String defaultValue, String description) {
        return add(name, new ValueType.Text(), defaultValue, description);
    }

    static Setting<List<String>> words(String name, String description) {
        return add(name, new ValueType.Words(), List.of(), description);
    }

    private static ValueType<List<String>> choices(String words) {
        return new ValueType.Choices(List.of(words.split(" ")));
    }

    static <T> Setting<T> add(String name, ValueType<T> type, T defaultValue, String description) {
        Setting<T> setting = new Setting<>(name, type, defaultValue, description);
        ALL.put(name, setting);
        return setting;
    }
}
