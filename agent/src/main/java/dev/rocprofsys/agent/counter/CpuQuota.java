package dev.rocprofsys.agent.counter;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.output.ProcFiles;
import java.io.File;
import org.jspecify.annotations.Nullable;

/** The CPU quota of a control group, of version 1 or 2, and the time for which that quota has held the group back. */
final class CpuQuota implements Runnable {
    private static final String MOUNT = "/sys/fs/cgroup";

    private final Counters counters;
    private final KernelFile file = new KernelFile();
    private final File group;
    private final boolean version2;

    private CpuQuota(Counters counters, File group, boolean version2) {
        this.counters = counters;
        this.group = group;
        this.version2 = version2;
    }

    /**
     * The tightest quota of this process's group and those above it. In a container the mount may be the group itself,
     * under whatever name the host has for it, and is then found as the topmost.
     */
    static @Nullable CpuQuota ofThisProcess(Counters counters) {
        CpuQuota tightest = null;
        for (String line : ProcFiles.read("/proc/self/cgroup").split("\n", -1)) {
            String[] idControllersAndPath = line.split(":", 3);
            if (idControllersAndPath.length < 3) {
                continue;
            }
            String controllers = idControllersAndPath[1];
            boolean version2 = controllers.isEmpty();
            if (version2 || ("," + controllers + ",").contains(",cpu,")) {
                File mount = new File(MOUNT, controllers);
                for (File path = new File(idControllersAndPath[2]); path != null; path = path.getParentFile()) {
                    CpuQuota group = new CpuQuota(counters, new File(mount, path.getPath()), version2);
                    if (group.cores() < (tightest == null ? Double.MAX_VALUE : tightest.cores())) {
                        tightest = group;
                    }
                }
            }
        }
        return tightest;
    }

    @Override
    public void run() {
        counters.record(Categories.PROCESS_SAMPLING, "Container CPU Quota (S)", "cores", cores());
        read("cpu.stat");
        double seconds = version2 ? file.numberAfter("throttled_usec") / 1e6 : file.numberAfter("throttled_time") / 1e9;
        counters.record(Categories.PROCESS_SAMPLING, "Container Throttled Time (S)", "sec", seconds);
    }

    /** No limit is written as "max" in version 2 and as -1 in version 1. */
    private double cores() {
        double cores = version2
                ? read("cpu.max").number() / file.numberAfter(" ")
                : read("cpu.cfs_quota_us").number() / read("cpu.cfs_period_us").number();
        return cores > 0 ? cores : Double.NaN;
    }

    private KernelFile read(String name) {
        return file.read(group + "/" + name);
    }
}
