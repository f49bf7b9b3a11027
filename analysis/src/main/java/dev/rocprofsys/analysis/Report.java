package dev.rocprofsys.analysis;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Collector;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Locks;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Rank;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.SlowInstances;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.path.PathMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says. The JSON has these components, and those of the records in them, under the same names.
 *
 * @param partial whether the trace lacks data that the figures rest on; the notes say what
 * @param region set if the critical path is that of a region's slowest instances, and not of the whole run
 * @param serialNs the time in which at most one thread was busy
 * @param maxSpeedup Amdahl's bound on what any number of cores could gain
 */
public record Report(
        String trace,
        String program,
        long wallNs,
        int cores,
        boolean partial,
        List<String> notes,
        List<Finding> findings,
        @Nullable SlowInstances region,
        List<CriticalPath.Step> criticalPath,
        long unexplainedNs,
        List<PathMethod> criticalMethods,
        long serialNs,
        double serialShare,
        double maxSpeedup,
        List<Region.Figures> parallelRegions,
        List<Pool.Figures> pools,
        List<Locks.Site> locks,
        Collector gc,
        long cpuThrottledNs,
        List<Child> childProcesses,
        List<Rank> ranks,
        List<Gpu> gpus,
        List<Hotspot> hottestMethods,
        long droppedEvents) {}
