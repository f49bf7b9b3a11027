package dev.rocprofsys.analysis;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.finding.Verdict;
import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Collector;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Rank;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Scaling;
import dev.rocprofsys.analysis.measure.SlowInstances;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.operation.EventLoops;
import dev.rocprofsys.analysis.operation.Operation;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.path.PathMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says. The JSON has these components, and those of the records in them, under the same names.
 *
 * @param partial whether the trace lacks data that the figures rest on; the notes say what
 * @param explanation stands in for the findings if there are none
 * @param scaling empty if too much of the run is unexplained
 * @param region set if the critical path is that of a region's slowest instances, and not of the whole run
 * @param serialNs the time in which at most one thread was busy
 * @param maxSpeedup what the most cores of {@code scaling} would gain, or 1 if that is unknown
 * @param service whether the report is about requests, since the run itself only waited for them
 */
public record Report(
        String trace,
        String program,
        long wallNs,
        int cores,
        boolean partial,
        List<String> notes,
        Verdict verdict,
        String explanation,
        List<Finding> findings,
        List<Scaling> scaling,
        @Nullable SlowInstances region,
        List<CriticalPath.Entry> criticalPath,
        List<CriticalPath.OnThread> criticalThreads,
        long unexplainedNs,
        List<PathMethod> criticalMethods,
        long serialNs,
        double serialShare,
        double maxSpeedup,
        List<Region.Figures> parallelRegions,
        List<Pool.Figures> pools,
        List<Waits.LockSite> locks,
        Collector gc,
        long cpuThrottledNs,
        List<Child> childProcesses,
        List<Rank> ranks,
        List<Gpu> gpus,
        List<Hotspot> hottestMethods,
        long droppedEvents,
        boolean service,
        List<Operation> operations,
        List<Operation> fixtures,
        List<EventLoops.Use> eventLoops) {}
