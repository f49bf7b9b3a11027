package dev.rocprofsys.agent.counter;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.output.ProcFiles;
import dev.rocprofsys.core.settings.IndexList;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The clock rate of the CPUs in {@code SAMPLING_CPUS}. */
final class CpuFrequencies implements Runnable {
    private static final String CPUS = "/sys/devices/system/cpu/";
    private static final Pattern CPUINFO_ENTRY =
            Pattern.compile("^processor\\s*: (\\d+)\n(?:.+\n)*?cpu MHz\\s*: (\\d+\\.?\\d*)", Pattern.MULTILINE);

    private final Counters counters;
    private final KernelFile file = new KernelFile();
    private final BitSet chosen;

    CpuFrequencies(Counters counters, String list, Losses losses) {
        this.counters = counters;
        String online = file.read(CPUS + "online").text().strip();
        this.chosen = IndexList.indices(list.equals(IndexList.ALL) ? online : list, 0);
        BitSet unknown = (BitSet) chosen.clone();
        megahertz().keySet().forEach(unknown::clear);
        if (!unknown.isEmpty()) {
            losses.disable("the frequency of CPU " + unknown, "it is in SAMPLING_CPUS, but Linux reports none");
            chosen.andNot(unknown);
        }
    }

    @Override
    public void run() {
        megahertz()
                .forEach((cpu, value) ->
                        counters.record(Categories.CPU_FREQUENCY, "CPU Frequency [" + cpu + "] (S)", "MHz", value));
    }

    private Map<Integer, Double> megahertz() {
        Map<Integer, Double> byCpu = new TreeMap<>();
        for (int cpu = chosen.nextSetBit(0); cpu >= 0; cpu = chosen.nextSetBit(cpu + 1)) {
            double kilohertz =
                    file.read(CPUS + "cpu" + cpu + "/cpufreq/scaling_cur_freq").number();
            if (kilohertz > 0) {
                byCpu.put(cpu, kilohertz / 1e3);
            }
        }
        // Virtual machines have no cpufreq. The other file is slower, since it describes every CPU in full.
        if (byCpu.size() < chosen.cardinality()) {
            for (Matcher entry = CPUINFO_ENTRY.matcher(ProcFiles.read("/proc/cpuinfo")); entry.find(); ) {
                int cpu = Integer.parseInt(entry.group(1));
                if (chosen.get(cpu)) {
                    byCpu.putIfAbsent(cpu, Double.parseDouble(entry.group(2)));
                }
            }
        }
        return byCpu;
    }
}
