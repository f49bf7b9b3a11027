package dev.rocprofsys.cli.launch;

import dev.rocprofsys.cli.flags.SettingFlags;
import dev.rocprofsys.cli.flags.SettingFlags.Chosen;
import java.util.Map;

/** The native tool's flags for what to trace and where to put it. */
final class TraceFlags {
    private static final String ALL_DOMAINS = "hip_runtime_api,marker_api,kernel_dispatch,memory_copy";

    private TraceFlags() {}

    static void addTo(SettingFlags flags) {
        flags.each(
                "-o --output",
                "1..2",
                "PATH [PREFIX]",
                "",
                "OUTPUT_PATH OUTPUT_PREFIX",
                "The output folder, and what goes before each file's name.");
        flags.toggle("-T --trace", "TRACE", "Write the Perfetto trace.");
        flags.toggle("-P --profile", "PROFILE", "Write call trees.");
        flags.toggle("-F --flat-profile", "PROFILE FLAT_PROFILE", "Write a profile with one row for each name.");
        flags.toggle("-H --host", "USE_PROCESS_SAMPLING", "Sample counters.");
        flags.toggle("-D --device", "USE_AMD_SMI", "Sample the GPUs' counters among them.");
        flags.value("-w --wait", "SECONDS", "TRACE_DELAY SAMPLING_DELAY CAUSAL_DELAY", "Wait before recording.");
        flags.value(
                "-d --duration",
                "SECONDS",
                "TRACE_DURATION SAMPLING_DURATION CAUSAL_DURATION",
                "Record for this long.");
        flags.allowClusters("TPFHDS");
        addForTrace(flags);
        addForSampling(flags);
        flags.choice(
                "--profile-format",
                "1..*",
                new Chosen(
                        Map.of("PROFILE", "on", "TEXT_OUTPUT", "off", "JSON_OUTPUT", "off", "TREE_OUTPUT", "off"),
                        Map.of("text", "TEXT_OUTPUT", "json", "JSON_OUTPUT TREE_OUTPUT", "console", "COUT_OUTPUT"),
                        "on"),
                "Write a profile in these forms");
        flags.toggle("--fork", "", "Accepted; the command is always a child process.");
        flags.value("--process-freq", "HZ", "PROCESS_SAMPLING_FREQ", "Samples of each counter a second.");
        flags.value("--process-duration", "SECONDS", "PROCESS_SAMPLING_DURATION", "Sample counters for this long.");
        flags.list("--cpus", "RANGE", "SAMPLING_CPUS", ",", "The CPUs that get a frequency track.");
        flags.list("--gpus", "RANGE", "SAMPLING_GPUS", ",", "The GPUs whose counters are sampled.");
    }

    /** Apart, since {@code instrument} has these letters for methods. */
    static void addSwitchesTo(SettingFlags flags) {
        flags.toggle("-i --inlines", "SAMPLING_INCLUDE_INLINES", "Accepted; inlined Java methods always have frames.");
        flags.choice("-I --include", "1..*", new Chosen(Map.of(), backends(ALL_DOMAINS), "on"), "Switch on");
        flags.choice("-E --exclude", "1..*", new Chosen(Map.of(), backends(""), "off"), "Switch off");
    }

    private static Map<String, String> backends(String rocmDomains) {
        return Map.of(
                "all", "USE_MPIP USE_OMPT USE_OPENCL USE_AMD_SMI USE_JFR TRACE_THREAD_LOCKS",
                "mpip", "USE_MPIP",
                "ompt", "USE_OMPT",
                "amd-smi", "USE_AMD_SMI",
                "mutex-locks", "TRACE_THREAD_LOCKS",
                "rw-locks", "TRACE_THREAD_RW_LOCKS",
                "spin-locks", "TRACE_THREAD_SPIN_LOCKS",
                "rocm", "ROCM_DOMAINS=" + rocmDomains,
                "kokkosp", "USE_KOKKOSP",
                "rcclp", "USE_RCCLP");
    }

    private static void addForTrace(SettingFlags flags) {
        flags.value("--trace-file", "FILE", "PERFETTO_FILE", "The trace's name.");
        flags.value("--trace-buffer-size", "KB", "PERFETTO_BUFFER_SIZE_KB", "The largest size of each JVM's trace.");
        flags.value("--trace-fill-policy", "POLICY", "PERFETTO_FILL_POLICY", "At that size: ring_buffer or discard.");
        flags.value("--trace-clock-id", "CLOCK", "TRACE_PERIOD_CLOCK_ID", "Accepted; windows count wall time.");
        flags.value("--trace-wait", "SECONDS", "TRACE_DELAY", "Wait before tracing.");
        flags.list(
                "--periods --trace-periods",
                "PERIOD",
                "TRACE_PERIODS",
                " ",
                "Times to record, each delay:duration:repeat.");
    }

    private static void addForSampling(SettingFlags flags) {
        flags.choice(
                "-S --sample",
                "0..*",
                new Chosen(
                        Map.of("USE_SAMPLING", "on"),
                        Map.of("cputime", "SAMPLING_CPUTIME", "realtime", "SAMPLING_REALTIME"),
                        "on"),
                "Sample stacks, with these timers");
        flags.value("-f --freq --sampling-freq", "HZ", "SAMPLING_FREQ", "Stack samples a second, of each thread.");
        flags.list("-t --tids", "RANGE", "SAMPLING_TIDS", ",", "The threads to sample: 0 is main.");
        flags.value("--sampling-wait", "SECONDS", "SAMPLING_DELAY", "Wait before the first stack sample.");
        flags.each(
                "--cputime --sample-cputime",
                "0..*",
                "[HZ [DELAY [TIDS...]]]",
                "USE_SAMPLING SAMPLING_CPUTIME",
                "SAMPLING_CPUTIME_FREQ SAMPLING_CPUTIME_DELAY SAMPLING_CPUTIME_TIDS",
                "Sample CPU time.");
        flags.each(
                "--realtime --sample-realtime",
                "0..*",
                "[HZ [DELAY [TIDS...]]]",
                "USE_SAMPLING SAMPLING_REALTIME",
                "SAMPLING_REALTIME_FREQ SAMPLING_REALTIME_DELAY SAMPLING_REALTIME_TIDS",
                "Sample wall time.");
    }
}
