package dev.rocprofsys.analysis;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.finding.ServiceFindings;
import dev.rocprofsys.analysis.finding.Verdict;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Collector;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Rank;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Scaling;
import dev.rocprofsys.analysis.measure.SlowInstances;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.operation.Operation;
import dev.rocprofsys.analysis.operation.Operations;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.path.PathMethod;
import dev.rocprofsys.analysis.path.Route;
import dev.rocprofsys.analysis.timeline.Metadata;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.SecondThread;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.core.event.EventNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One trace, read and measured. */
public final class Analysis {
    private static final int MAX_HOTSPOTS = 50;
    private static final int MAX_THREADS = 50;
    private static final int MAX_NAMES_IN_A_NOTE = 3;
    private static final double NOTABLE_TRACING_SHARE = 0.1;

    private final Path file;
    private final Run run;
    private final Metadata metadata;
    private final Operations operations;
    private final boolean service;

    private CriticalPath path;
    private @Nullable SlowInstances region;

    private Analysis(Path file, Timeline timeline) {
        this.file = file;
        this.metadata = Metadata.of(file, timeline);
        this.run = Run.of(timeline, metadata.cores());

        this.path = run.path();
        this.operations = new Operations(run);
        this.service = operations.isService();
        if (service) {
            followSlowest(operations.of(Operation.Kind.REQUEST).get(0).name);
        }
    }

    /** Tells {@code progress} what share of the file has been read, and 1 when the measuring begins. */
    public static Analysis of(Path file, DoubleConsumer progress) throws IOException {
        Timeline timeline = Timeline.read(file, progress);
        progress.accept(1);
        return new Analysis(file, timeline);
    }

    public Path file() {
        return file;
    }

    public Run run() {
        return run;
    }

    /** The path that the report gives. */
    public Route route() {
        return path.route();
    }

    public Operations operations() {
        return operations;
    }

    /** The names that {@link #focusOn} takes. */
    public List<String> regionNames() {
        Stream<String> totalled = run.totals().all().stream()
                .filter(total -> total.recorded() > 0)
                .map(total -> total.name);
        IntStream others =
                IntStream.concat(run.slices().with(Role.REQUEST), run.slices().with(Role.LIFE));
        return Stream.concat(totalled, others.mapToObj(run.slices()::name).distinct())
                .toList();
    }

    /** Makes the critical path that of the slowest instances of that name. */
    public void focusOn(String name) {
        operations.focusOn(name);
        followSlowest(name);
    }

    private void followSlowest(String name) {
        Longs instances = SlowInstances.slowestFirst(run.slices(), name);
        region = SlowInstances.of(run.timeline(), name, instances);
        int[] slowest = instances.stream()
                .limit(region.slowest().size())
                .mapToInt(slice -> (int) slice)
                .toArray();
        path = new CriticalPath(
                run.graph(),
                operations.isRequest(name) ? operations.routeOf(slowest) : Route.ofSlices(run.graph(), slowest));
    }

    public Report report() {
        Timeline timeline = run.timeline();
        long serial = run.activity().serial().total();
        List<Finding> findings;
        List<Scaling> scaling;
        try (SecondThread thread = new SecondThread()) {
            Supplier<List<Scaling>> replays =
                    thread.start(() -> !service && Verdict.canEstimate(run) ? Scaling.of(run) : List.of());
            findings = ServiceFindings.of(run, operations, service);
            scaling = replays.get();
        }
        Verdict verdict = service && findings.isEmpty() ? Verdict.HEALTHY : Verdict.of(run, findings);
        return new Report(
                file.toString(),
                program(),
                timeline.wall(),
                run.cpu().cores(),
                timeline.gaps().any() || metadata.windowed(),
                notes(),
                verdict,
                service && findings.isEmpty() ? ServiceFindings.NONE_FOUND : verdict.explain(run),
                findings,
                scaling,
                region,
                path.entries(),
                path.threads().stream().limit(MAX_THREADS).toList(),
                path.unexplained(),
                PathMethod.all(run.graph(), path),
                serial,
                serial / (double) Math.max(1, timeline.recorded()),
                maxSpeedup(scaling),
                run.regions().all().stream().map(Region::figures).toList(),
                run.pools().all().stream().map(Pool::figures).toList(),
                run.waits().locks(),
                Collector.of(timeline),
                run.cpu().throttledNanos(),
                Child.all(run.slices(), run.path()),
                Rank.all(timeline),
                Gpu.all(timeline),
                Hotspot.all(timeline).stream().limit(MAX_HOTSPOTS).toList(),
                timeline.gaps().droppedEvents(),
                service,
                operations.figures(kind -> kind != Operation.Kind.FIXTURE),
                operations.figures(kind -> kind == Operation.Kind.FIXTURE),
                operations.eventLoops());
    }

    private double maxSpeedup(List<Scaling> scaling) {
        return scaling.stream()
                .filter(point -> point.cores() == run.cpu().cores())
                .mapToDouble(own -> own.wallNs()
                        / (double) Math.max(1, scaling.get(scaling.size() - 1).wallNs()))
                .findFirst()
                .orElse(1);
    }

    private String program() {
        int[] programs = run.timeline().rootPrograms();
        return programs.length > 0 ? run.slices().name(programs[0]) : String.valueOf(file.getFileName());
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>(run.timeline().gaps().notes());
        if (20 * operations.unanswered() > operations.answered()) {
            notes.add("Requests that got no answer, and are in no figure: " + operations.unanswered() + ".");
        }
        if (run.timeline().wall() == 0) {
            return notes;
        }
        if (metadata.windowed()) {
            notes.add("Recording was limited to certain times, and slices that began outside them are missing.");
        }
        List<String> throttled = run.totals().all().stream()
                .filter(total -> total.throttled() > 0)
                .map(total -> Units.count(total.throttled()) + " runs of " + total.name)
                .toList();
        if (!throttled.isEmpty()) {
            notes.add("The throttle only counted " + firstFew(throttled) + ".");
        }
        List<String> uncounted = metadata.throttled().stream()
                .filter(name -> run.timeline()
                        .counters((name + EventNames.THROTTLED_SUFFIX)::equals)
                        .isEmpty())
                .toList();
        if (!uncounted.isEmpty()) {
            notes.add("The throttle stopped tracing " + firstFew(uncounted) + ".");
        }
        Tally<Boolean> inAgent = run.cpu().inAgent();
        double tracing = inAgent.share(true);
        if (tracing >= NOTABLE_TRACING_SHARE
                && inAgent.get(true) >= NOTABLE_TRACING_SHARE * run.timeline().recorded()) {
            notes.add("Tracing took " + Units.percent(tracing)
                    + " of the sampled CPU time of the program's threads, so on its own the program is faster.");
        }
        // The path is also ready while a virtual thread queues for a carrier, so only the clocks count here.
        Tally<State> byClocks = new Tally<>();
        run.path().visit((step, portion, nanos) -> byClocks.add(portion.state(), nanos));
        long withoutCore = byClocks.get(State.READY);
        double coresUsed = run.cpu().used(run.timeline().start(), run.timeline().end())
                / (double) run.timeline().wall();
        if (withoutCore > run.timeline().wall() / 3
                && coresUsed > 0
                && coresUsed < run.cpu().cores() / 2.0) {
            notes.add("The critical path waited " + Units.time(withoutCore) + " for a core while the program used "
                    + Units.rounded(coresUsed)
                    + ", so something else had them. Findings are surer from an idle machine.");
        }
        if (run.timeline().samples(Samples.Source.CPU).findAny().isEmpty()) {
            notes.add("There are no stack samples, so the methods that ran are unknown.");
        }
        if (!run.timeline().hasAllWaits()) {
            notes.add("The trace lacks most waits, as those of the first release do: queues, locks, sleep and I/O show"
                    + " only in samples, and not who ended them. Record it again for the other kinds of findings.");
        }
        if (metadata.cores() == 0) {
            notes.add("Neither the trace nor a metadata file gives the cores, so they are taken to be the "
                    + run.cpu().cores() + " seen in use.");
        }
        return notes;
    }

    private static String firstFew(List<String> names) {
        int more = names.size() - MAX_NAMES_IN_A_NOTE;
        return names.stream().limit(MAX_NAMES_IN_A_NOTE).collect(Collectors.joining(", "))
                + (more > 0 ? " and " + more + " more" : "");
    }
}
