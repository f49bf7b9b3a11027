package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.core.event.EventNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the steps of all tracks, and then the edges between them. */
final class GraphDraft {
    /** A thread's run is cut at least this finely, so that a change can apply to a part of it. */
    private static final int STEPS_PER_RUN = 500;

    private static final int MOST_WINDOWS = 200_000;
    private static final long BACKGROUND_STEP_NANOS = 20_000_000;
    /** A task that starts this much later than its wait in the queue explains was scheduled. */
    private static final long LEAST_TIMER_NANOS = 200_000;

    private record PoolKey(TracedProcess process, String name) {}

    private record Await(int step, Moment source) {}

    final Timeline timeline;
    final Releases releases;
    final List<ThreadHabits> habits;
    final WaitStates states;
    final Dependencies dependencies;
    final ClockWindows.Context context;
    final Steps steps = new Steps();
    /** In order, the steps at which a thread may be waiting for all that it has started. */
    final Longs joinPoints = new Longs();

    /** When tasks ran that have no strands. */
    final Intervals unseenTasks;

    final long longestStep;
    final boolean hasThrottledVirtualThreads;
    /** The first step of each track, and last the number of all. */
    final int[] firstSteps;

    /** The tracks whose summed waits have edges. */
    final BitSet withSummedEdges = new BitSet();

    final WorkerPool carriers = new WorkerPool("virtual threads");

    private final Slices slices;
    private final Schedules schedules;
    private final Map<TracedProcess, Intervals> pauses = new HashMap<>();
    private final Map<PoolKey, WorkerPool> pools = new LinkedHashMap<>();
    private final Map<Track, WorkerPool> poolsByWorker = new HashMap<>();
    private final List<Await> awaits = new ArrayList<>();

    GraphDraft(Timeline timeline) {
        this.timeline = timeline;
        slices = timeline.slices();
        schedules = new Schedules(slices);
        releases = new Releases(slices);
        habits = ThreadHabits.of(timeline, releases);
        states = new WaitStates(timeline, releases, habits);
        dependencies = new Dependencies(timeline, releases, states);
        double threadTime = habits.stream().mapToDouble(ThreadHabits::lifetime).sum();
        long resolution = Math.max(1, (long) (threadTime / MOST_WINDOWS));
        longestStep = Math.max(resolution, timeline.wall() / STEPS_PER_RUN);
        hasThrottledVirtualThreads =
                timeline.throttled(EventNames.VIRTUAL_THREAD_LIFE::equals).size() > 0;
        unseenTasks = timeline.throttled(name -> name.startsWith(EventNames.TASK_PREFIX))
                .union(dependencies.leftOutTasks());
        context = new ClockWindows.Context(
                states,
                resolution,
                timeline.tracks().stream().anyMatch(track -> track.times().size() > 1),
                timeline.tracks().stream()
                        .flatMap(track -> track.times().stream())
                        .anyMatch(times -> times.runnable() > 0),
                unseenTasks.size() > 0);
        Map<TracedProcess, Intervals.Builder> stops = new HashMap<>();
        slices.with(Role.GC_PAUSE)
                .forEach(pause -> stops.computeIfAbsent(slices.track(pause).process(), any -> new Intervals.Builder())
                        .add(slices.start(pause), slices.end(pause)));
        stops.forEach((process, spans) -> pauses.put(process, spans.build()));
        firstSteps = new int[timeline.tracks().size() + 1];
    }

    void build() {
        for (Track track : timeline.tracks()) {
            if (track.first() < track.limit()) {
                new TrackCutter(this, track).cut();
            } else {
                addBackground(track);
            }
            firstSteps[track.index() + 1] = steps.size();
            if (habits.get(track.index()).carrier) {
                carriers.add(track, habits.get(track.index()));
                carriers.isBounded = true;
            }
        }
        awaits.forEach(await -> link(await.source, await.step));
        awaits.clear();
        for (int step = 0; step < steps.size(); step++) {
            for (Portion portion : steps.portions(step)) {
                if (portion.state() == State.WAITING && portion.waker() != null) {
                    link(new Moment(portion.waker(), steps.from(step) - 1), step);
                    withSummedEdges.set(steps.track(step).index());
                }
            }
        }
    }

    List<WorkerPool> pools() {
        return List.copyOf(pools.values());
    }

    @Nullable
    WorkerPool poolOf(Track worker) {
        return poolsByWorker.get(worker);
    }

    Intervals pausesOf(Track track) {
        return pauses.getOrDefault(track.process(), Intervals.NONE);
    }

    void await(int step, Moment source) {
        awaits.add(new Await(step, source));
    }

    void start(Strand strand, int step, @Nullable Moment cause) {
        int slice = strand.slice();
        if (cause == null) {
            strand.timer = slices.start(slice) - timeline.start();
            return;
        }
        await(step, cause);
        if (slices.role(slice).isTask()) {
            long due = dueTime(slice, cause);
            if (isScheduled(slice, cause)) {
                strand.keepsSchedule = schedules.hasFixedRate(slice);
                strand.timer = due - (strand.keepsSchedule ? timeline.start() : cause.time());
            }
            WorkerPool pool = poolsByWorker.computeIfAbsent(strand.track(), worker -> poolFor(worker, slice));
            pool.add(strand.track(), habits.get(strand.track().index()));
            int before = slices.previousSibling(slice);
            pool.isBounded |= slices.is(slice, Role.FORKED_TASK);
            pool.addTask(before == Slices.NONE ? 0 : Math.max(0, slices.end(before) - due), slices.duration(slice));
            strand.pool = pool;
        }
    }

    boolean isScheduled(int task, Moment submission) {
        return dueTime(task, submission) - submission.time() > LEAST_TIMER_NANOS;
    }

    /** The last step that had ended by that moment, if any. */
    int stepBefore(Moment moment) {
        int first = firstSteps[moment.track().index()];
        int step = steps.firstEndingFrom(
                        moment.time() + 1, first, firstSteps[moment.track().index() + 1])
                - 1;
        if (step >= first && steps.strand(step).first == step && steps.from(step) == moment.time()) {
            // What ends at the very time that the next strand starts belongs to the earlier one.
            step--;
        }
        return step < first ? Steps.NONE : step;
    }

    private long dueTime(int task, Moment submission) {
        return slices.number(task) > 0 ? slices.start(task) - slices.number(task) : submission.time();
    }

    private void link(Moment source, int target) {
        int step = stepBefore(source);
        Strand strand = steps.strand(target);
        if (step != Steps.NONE && steps.strand(step) != strand) {
            steps.addEdge(step, target);
        }
        if (strand.first == target) {
            int first = firstSteps[source.track().index()];
            boolean hasSteps = first < firstSteps[source.track().index() + 1];
            strand.parent = hasSteps ? steps.strand(Math.max(first, step)) : null;
            strand.timer += step == Steps.NONE ? Math.max(0, source.time() - timeline.start()) : 0;
        }
    }

    private WorkerPool poolFor(Track worker, int task) {
        int cause = slices.cause(task);
        String name = slices.is(cause, Role.SUBMIT)
                ? slices.label(cause).detail()
                : worker.name().replaceFirst("(-worker|-thread)?-?\\d+$", "");
        return pools.computeIfAbsent(new PoolKey(worker.process(), name), key -> new WorkerPool(name));
    }

    /** A thread with no slices is known only by its samples. */
    private void addBackground(Track track) {
        long length = Math.max(BACKGROUND_STEP_NANOS, longestStep);
        List<Samples.Sample> samples = track.samples(Samples.Source.CPU).between(timeline.start(), timeline.end());
        long time = timeline.start();
        long owed = 0;
        for (int i = 0; i < samples.size(); ) {
            if (i == 0) {
                steps.startStrand(track, Slices.NONE);
            }
            long from = Math.max(time, samples.get(i).time() - samples.get(i).weight());
            long to = Math.min(
                    timeline.end(), Math.max(from + length, samples.get(i).time() + 1));
            for (; i < samples.size() && samples.get(i).time() < to; i++) {
                // What the sampler missed is mostly in the clocks of other threads already.
                Samples.Sample sample = samples.get(i);
                owed += pausesOf(track).contains(sample.time())
                                || sample.stack().isUnsampled()
                        ? 0
                        : sample.weight();
            }
            addBackgroundStep(time, from, 0);
            addBackgroundStep(from, to, Math.min(owed, to - from));
            owed = Math.min(length, owed - Math.min(owed, to - from));
            time = to;
        }
    }

    private void addBackgroundStep(long from, long to, long cpu) {
        if (from < to) {
            double share = cpu / (double) (to - from);
            steps.setPortions(
                    steps.add(from, to, 0, Slices.NONE),
                    steps.numberOf(List.of(
                            Portion.all(State.RUNNING, null).scaled(share),
                            Portion.all(State.PACED, null).scaled(1 - share))));
        }
    }
}
