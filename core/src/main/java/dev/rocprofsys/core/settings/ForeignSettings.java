package dev.rocprofsys.core.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Settings that are accepted but have no effect, so that an environment made for the native tool works here too. */
final class ForeignSettings {
    /** Any value but an empty or false one asks for a feature that we lack. */
    private static final List<String> FEATURES = List.of("""
            USE_CODE_COVERAGE USE_ROCM USE_RCCLP \
            USE_KOKKOSP USE_ROCTRACER USE_ROCPROFILER USE_ROCTX CRITICAL_TRACE \
            ROCM_EVENTS NETWORK_INTERFACE SAMPLING_OVERFLOW \
            TRACE_THREAD_RW_LOCKS \
            TRACE_THREAD_SPIN_LOCKS PERFETTO_COMBINE_TRACES \
            COUT_OUTPUT DIFF_OUTPUT TIMELINE_PROFILE CPU_AFFINITY""".split(" "));

    /** These only tune such a feature, or the native tool's own machinery. */
    private static final List<String> TUNING = List.of("""
            STRICT_CONFIG SUPPRESS_PARSING DEBUG MONOCHROME CI \
            INIT_ENABLED ENABLE_SIGNAL_HANDLER USE_TEMPORARY_FILES TMPDIR TRACE_PERIOD_CLOCK_ID \
            TRACE_THREAD_BARRIERS TRACE_THREAD_JOIN \
            SAMPLING_INCLUDE_INLINES SAMPLING_ALLOCATOR_SIZE \
            CPU_FREQ_ENABLED \
            COLLAPSE_PROCESSES PRECISION WIDTH SCIENTIFIC \
            INPUT_PATH INPUT_PREFIX INPUT_EXTENSIONS PERFETTO_BACKEND PERFETTO_SHMEM_SIZE_HINT_KB \
            NUM_THREADS_HINT THREAD_POOL_SIZE NODE_COUNT DL_VERBOSE RECYCLE_TIDS PRELOAD \
            IGNORE_DYNINST_TRAMPOLINE ROOT_PROCESS INSTRUMENTATION_INTERVAL ADD_SECONDARY \
            MAX_THREAD_BOOKMARKS""".split(" "));

    private static final List<String> TUNING_FAMILIES = List.of("""
            ROCM_ ROCTRACER_ CRITICAL_TRACE_ KOKKOSP_ PAPI_ CAUSAL_BACKEND TIMING_ MEMORY_ \
            SAMPLING_CPUTIME_ SAMPLING_REALTIME_ SAMPLING_OVERFLOW_""".split(" "));

    /** Tuning settings that ask for a feature with any value but these. */
    private static final Map<String, List<String>> HARMLESS_VALUES = Map.of(
            "PERFETTO_BACKEND", List.of("inprocess"),
            "TRACE_PERIOD_CLOCK_ID", List.of("realtime", "clock_realtime", "monotonic", "clock_monotonic"));

    private ForeignSettings() {}

    static boolean includes(String name) {
        for (String family : TUNING_FAMILIES) {
            if (name.startsWith(family)) {
                return true;
            }
        }
        return FEATURES.contains(name) || TUNING.contains(name);
    }

    static List<String> names() {
        return Stream.concat(FEATURES.stream(), TUNING.stream()).toList();
    }

    static boolean asksForMissingFeature(String name, String value) {
        if (value.isEmpty()) {
            return false;
        }
        List<String> harmless = HARMLESS_VALUES.get(name);
        if (harmless != null) {
            return !harmless.contains(value.toLowerCase(Locale.ROOT));
        }
        try {
            return FEATURES.contains(name) && new ValueType.Flag().parse(value);
        } catch (IllegalArgumentException notAFlag) {
            return true;
        }
    }
}
