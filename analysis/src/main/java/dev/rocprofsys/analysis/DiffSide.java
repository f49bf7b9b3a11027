package dev.rocprofsys.analysis;

import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Totals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.operation.Instances;
import dev.rocprofsys.analysis.operation.Operation;
import dev.rocprofsys.analysis.operation.OperationChange;
import dev.rocprofsys.analysis.operation.Operations;
import dev.rocprofsys.analysis.path.PathMethod;
import dev.rocprofsys.analysis.timeline.Metadata;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.EventNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;

/** What a diff needs of one trace. It is little enough to keep while the other is read. */
final class DiffSide {
    record Amount(long nanos, long count) {}

    final long wall;
    final boolean service;
    final long answered;
    final long unanswered;
    final List<String> notes;
    final List<String> tooPartial;
    /** Why its counts of requests cannot be judged. Those cover what a ring buffer has dropped, and any window will do. */
    final List<String> tooPartialForRequests;

    final Set<String> disabled;
    final Map<String, Amount> regions = new HashMap<>();
    final Map<String, Amount> tasks = new HashMap<>();
    final Map<String, Amount> methods = new HashMap<>();
    final Map<String, Amount> waits = new HashMap<>();
    final Map<String, Amount> path = new HashMap<>();
    final Map<String, OperationChange.Measured> requests = new HashMap<>();
    /** The names of the tasks and regions that the run's end has waited for. */
    final Set<String> critical = new HashSet<>();

    DiffSide(Path file, DoubleConsumer progress) throws IOException {
        Timeline timeline = Timeline.read(file, progress);
        Metadata metadata = Metadata.of(file, timeline);
        Run run = Run.of(timeline, metadata.cores());
        Operations operations = new Operations(run);
        wall = timeline.wall();
        service = operations.isService();
        answered = operations.answered();
        unanswered = operations.unanswered();
        notes = new ArrayList<>(timeline.gaps().notes());
        tooPartial = new ArrayList<>(timeline.gaps().reasonsNotToJudge());
        tooPartialForRequests = new ArrayList<>(timeline.gaps().fatal());
        disabled = timeline.gaps().disabledFeatures();
        if (metadata.windowed()) {
            tooPartial.add("Recording was limited to certain times, in which a slower program only does less.");
        }
        addRequests(operations);
        addTotals(run);
        addWaits(run);
        addPath(run);
        Hotspot.all(timeline).forEach(method -> methods.put(method.name(), new Amount(method.ns(), method.samples())));
    }

    private void addRequests(Operations operations) {
        List<Instances> all = operations.of(Operation.Kind.REQUEST);
        List<Operation> figures = operations.figures(Operation.Kind.REQUEST::equals);
        for (int i = 0; i < all.size(); i++) {
            requests.put(
                    all.get(i).name,
                    new OperationChange.Measured(figures.get(i), all.get(i).latencies()));
        }
    }

    private void addTotals(Run run) {
        for (Totals.Total total : run.totals().all()) {
            (total.task ? tasks : regions).put(total.name, new Amount(total.allNanos(), total.count()));
            if (total.throttled() > 0 && !service) {
                notes.add("The time of " + total.name + " is estimated, since some runs were only counted.");
            }
        }
        regions.remove(EventNames.SERVE_REQUEST);
    }

    private void addWaits(Run run) {
        Tally<String> nanos = new Tally<>();
        run.graph().visit(run.steps(any -> true), (step, portion, time) -> {
            WaitSite site = portion.site();
            if (site != null && !portion.state().isOpenEnded()) {
                nanos.add(
                        site.call()
                                + (site.stack() == null
                                        ? ""
                                        : " in " + site.caller().function()),
                        time);
            }
        });
        nanos.keys().forEach(name -> waits.put(name, new Amount(nanos.get(name), 1)));
    }

    private void addPath(Run run) {
        for (PathMethod method : PathMethod.all(run.graph(), run.path())) {
            String doing =
                    method.state() == null ? "" : ", " + method.state().name().toLowerCase(Locale.ROOT);
            path.put(method.name() + doing, new Amount(method.ns(), 1));
        }
        Slices slices = run.slices();
        BitSet seen = new BitSet();
        run.route().forEach(segment -> {
            for (int slice = segment.slice(); slice != Slices.NONE && !seen.get(slice); slice = slices.parent(slice)) {
                seen.set(slice);
                critical.add(slices.name(slice));
            }
        });
    }
}
