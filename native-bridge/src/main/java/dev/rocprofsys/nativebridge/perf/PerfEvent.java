package dev.rocprofsys.nativebridge.perf;

import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.settings.Spelling;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Something that the kernel can count. The numbers are those of {@code linux/perf_event.h}. */
record PerfEvent(int type, long config) {
    private static final int HARDWARE = 0;
    private static final int SOFTWARE = 1;
    private static final int CACHE = 3;
    private static final int RAW = 4;

    private static final Map<String, PerfEvent> BY_NAME = new LinkedHashMap<>();

    /** The kernel's generic cache events count the last level only on Intel's CPUs, and on AMD's Zen the second. */
    private static final Map<String, String> INTEL_PRESETS =
            Map.of("PAPI_L3_TCA", "cache-references", "PAPI_L3_TCM", "cache-misses");

    static {
        add(HARDWARE, 0, "cycles cpu-cycles PAPI_TOT_CYC");
        add(HARDWARE, 1, "instructions PAPI_TOT_INS");
        add(HARDWARE, 2, "cache-references");
        add(HARDWARE, 3, "cache-misses");
        add(HARDWARE, 4, "branches branch-instructions PAPI_BR_INS");
        add(HARDWARE, 5, "branch-misses PAPI_BR_MSP");
        add(HARDWARE, 6, "bus-cycles");
        add(HARDWARE, 7, "stalled-cycles-frontend");
        add(HARDWARE, 8, "stalled-cycles-backend");
        add(HARDWARE, 9, "ref-cycles ref-cpu-cycles PAPI_REF_CYC");

        add(SOFTWARE, 0, "cpu-clock");
        add(SOFTWARE, 1, "task-clock");
        add(SOFTWARE, 2, "page-faults faults");
        add(SOFTWARE, 3, "context-switches cs");
        add(SOFTWARE, 4, "cpu-migrations migrations");
        add(SOFTWARE, 5, "minor-faults page-faults-min");
        add(SOFTWARE, 6, "major-faults page-faults-maj");

        // From the highest byte down: access or miss, load or store, and which cache.
        add(CACHE, 0x00_00_00, "L1-dcache-loads PAPI_LD_INS");
        add(CACHE, 0x00_01_00, "L1-dcache-stores PAPI_SR_INS");
        add(CACHE, 0x01_00_00, "L1-dcache-load-misses PAPI_L1_DCM PAPI_L1_LDM");
        add(CACHE, 0x01_01_00, "L1-dcache-store-misses PAPI_L1_STM");
        add(CACHE, 0x01_00_01, "L1-icache-load-misses PAPI_L1_ICM");
        add(CACHE, 0x00_00_02, "LLC-loads");
        add(CACHE, 0x00_01_02, "LLC-stores");
        add(CACHE, 0x01_00_02, "LLC-load-misses PAPI_L3_LDM");
        add(CACHE, 0x01_01_02, "LLC-store-misses PAPI_L3_STM");
        add(CACHE, 0x00_00_03, "dTLB-loads");
        add(CACHE, 0x01_00_03, "dTLB-load-misses PAPI_TLB_DM");
        add(CACHE, 0x01_00_04, "iTLB-load-misses PAPI_TLB_IM");
    }

    /** Takes PAPI's presets, perf's names and raw codes, and PAPI's spelling of those, as in {@code perf::CYCLES}. */
    static PerfEvent named(String name) throws NativeException {
        return named(name, isIntel());
    }

    static PerfEvent named(String name, boolean intel) throws NativeException {
        String generic = INTEL_PRESETS.get(name.toUpperCase(Locale.ROOT));
        if (generic != null && !intel) {
            throw new NativeException("on this CPU the kernel's nearest event, " + generic + ", counts another cache");
        }
        String wanted = plain(generic != null ? generic : name);
        if (wanted.matches("r\\p{XDigit}{1,16}")) {
            return new PerfEvent(RAW, Long.parseUnsignedLong(wanted.substring(1), 16));
        }
        for (Map.Entry<String, PerfEvent> known : BY_NAME.entrySet()) {
            if (plain(known.getKey()).equals(wanted)) {
                return known.getValue();
            }
        }
        throw new NativeException(
                "PAPI_EVENTS has no such name; the nearest is " + Spelling.nearest(name, BY_NAME.keySet()));
    }

    static Map<PerfEvent, List<String>> namesByEvent() {
        Map<PerfEvent, List<String>> names = new LinkedHashMap<>();
        BY_NAME.forEach((name, event) ->
                names.computeIfAbsent(event, first -> new ArrayList<>()).add(name));
        if (isIntel()) {
            INTEL_PRESETS.forEach((preset, generic) ->
                    Objects.requireNonNull(names.get(BY_NAME.get(generic))).add(preset));
        }
        return names;
    }

    private static boolean isIntel() {
        return new KernelFile().read("/proc/cpuinfo").text().contains("GenuineIntel");
    }

    String unit() {
        return isAnyOf("cpu-clock", "task-clock") ? "ns" : "";
    }

    /** Whether it happens only in the kernel, and so would stay 0 for a user who may not watch that. */
    boolean needsKernel() {
        return isAnyOf("context-switches", "cpu-migrations");
    }

    private boolean isAnyOf(String first, String second) {
        return equals(BY_NAME.get(first)) || equals(BY_NAME.get(second));
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("^(perf::)?(perf-count-[hs]w-)?", "");
    }

    private static void add(int type, long config, String names) {
        for (String name : List.of(names.split(" "))) {
            BY_NAME.put(name, new PerfEvent(type, config));
        }
    }
}
