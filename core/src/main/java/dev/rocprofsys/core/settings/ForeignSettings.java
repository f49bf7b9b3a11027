package dev.rocprofsys.core.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Settings that are accepted but have no effect, so that an environment made for the native tool works here too. */
final class ForeignSettings {
    /** Any value but an empty or false one asks for a feature that we lack. */
    private static final List<String> FEATURES = List.of("""
            USE_CODE_COVERAGE USE_ROCM USE_KOKKOSP USE_ROCTRACER USE_ROCPROFILER USE_ROCTX CRITICAL_TRACE \
            USE_UCX USE_OPENSHMEM USE_SHMEM USE_AINIC USE_HIPFILE USE_UNIFIED_MEMORY_PROFILING \
            NETWORK_INTERFACE SAMPLING_OVERFLOW ROCM_SPM_EVENTS RANK_FILTER_OUTPUT RANK_FILTER_LOGS \
            TRACE_THREAD_RW_LOCKS TRACE_THREAD_SPIN_LOCKS PERFETTO_COMBINE_TRACES MERGE_PERFETTO_FILES \
            COUT_OUTPUT DIFF_OUTPUT TIMELINE_PROFILE CPU_AFFINITY""".split(" "));

    /** These only tune such a feature, or the native tool's own machinery. */
    private static final List<String> TUNING = List.of("""
            STRICT_CONFIG SUPPRESS_PARSING DEBUG MONOCHROME CI LOG_FILE LOG_COUNT PRINT_ENV PRESET_DIR \
            INIT_ENABLED INIT_TOOLING ENABLE_SIGNAL_HANDLER USE_TEMPORARY_FILES TMPDIR KILL_DELAY \
            TRACE_LEGACY TRACE_CACHED TRACE_PERIOD_CLOCK_ID TRACE_THREAD_BARRIERS TRACE_THREAD_JOIN \
            SAMPLING_INCLUDE_INLINES SAMPLING_ALLOCATOR_SIZE SAMPLING_KEEP_DYNINST_SUFFIX SAMPLING_AINICS \
            CPU_FREQ_ENABLED CPU_METRICS HIPFILE_METRICS UNIFIED_MEMORY_OUTPUT_PATH RANK_FILTER_ID \
            COLLAPSE_PROCESSES PRECISION WIDTH SCIENTIFIC OUTPUT_USE_CURRENT_TIME REATTACH_ADD_SESSION_ID \
            INPUT_PATH INPUT_PREFIX INPUT_EXTENSIONS \
            PERFETTO_BACKEND PERFETTO_SHMEM_SIZE_HINT_KB PERFETTO_FLUSH_PERIOD_MS \
            NUM_THREADS_HINT THREAD_POOL_SIZE NODE_COUNT DL_VERBOSE RECYCLE_TIDS PRELOAD \
            ROOT PATH SCRIPT_PATH SCRIPT_DIR IGNORE_DYNINST_TRAMPOLINE ROOT_PROCESS \
            INSTRUMENTATION_INTERVAL ADD_SECONDARY MAX_THREAD_BOOKMARKS""".split(" "));

    private static final List<String> TUNING_FAMILIES = List.of("""
            ROCM_ ROCTRACER_ CRITICAL_TRACE_ KOKKOSP_ PAPI_ CAUSAL_BACKEND TIMING_ MEMORY_ MPI_ SHMEM_ DEBUG_ \
            SAMPLING_CPUTIME_ SAMPLING_REALTIME_ SAMPLING_OVERFLOW_""".split(" "));

    /** Tuning settings that ask for a feature with any value but these. */
    private static final Map<String, List<String>> HARMLESS_VALUES = Map.of(
            "PERFETTO_BACKEND", List.of("inprocess"),
            "SAMPLING_AINICS", List.of("none"),
            "TRACE_PERIOD_CLOCK_ID", List.of("realtime", "clock_realtime", "monotonic", "clock_monotonic"));

    /** The native tool's words for features that we lack, by the list that takes them. */
    private static final Map<String, String> WORDS = Map.of("AMD_SMI_METRICS", "sdma_usage", "ROCM_DOMAINS", """
            hip_compiler_api hip_compiler_api_ext hip_runtime_api_ext hip_stream hsa_api hsa_core_api \
            hsa_amd_ext_api hsa_image_ext_api hsa_finalize_ext_api scratch_memory memory_allocation \
            page_migration kfd_events ompt rocdecode_api rocjpeg_api rocshmem_api hipfile hipfile_api""");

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

    static boolean includesWord(Setting<?> list, String word) {
        return List.of(WORDS.getOrDefault(list.name(), "").split(" ")).contains(word.toLowerCase(Locale.ROOT));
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
