package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Place;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Totals;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** While tasks are too small, the run loses all but the time that their own work needs. */
final class TinyTasks {
    private static final long MANY = 10_000;
    private static final long TINY_NANOS = 20_000;
    private static final long SLACK_NANOS = 50_000_000;

    /** The throttle's counts are written every 100 ms or so, and only while they grow. */
    private static final long COUNT_INTERVAL_NANOS = 300_000_000;

    private static final int MAX_KINDS = 10;

    private static final Pattern MACHINERY = Pattern.compile(
            "java\\.util\\.concurrent\\.(?!Concurrent(Hash|Skip)|ThreadLocalRandom)|java\\.util\\.stream\\.(\\w+\\$)?\\w*Task\\.");

    private TinyTasks() {}

    static void find(Findings findings) {
        findings.run.totals().all().stream()
                .filter(total -> total.task && total.count() >= MANY)
                .filter(total -> total.throttled() > total.recorded() || total.nanos() < TINY_NANOS * total.recorded())
                .sorted(Comparator.comparingLong(Totals.Total::count).reversed())
                .limit(MAX_KINDS)
                .forEach(total -> judge(findings, total));
    }

    private static void judge(Findings findings, Totals.Total tasks) {
        Run run = findings.run;
        Intervals spans = findings.stillOpen(spansOf(run, tasks.name));
        Tally<CallStack> useful = new Tally<>();
        Tally<CallStack> overhead = new Tally<>();
        Tally<CallStack> tracing = new Tally<>();
        Set<Track> threads = new HashSet<>();
        for (Track track : run.timeline().tracks()) {
            for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
                if (spans.contains(sample.time()) && sample.stack().hasJava()) {
                    CallStack stack = sample.stack();
                    (stack.isInAgent() ? tracing : isOverhead(stack) ? overhead : useful).add(stack, sample.weight());
                    threads.add(track);
                }
            }
        }
        long sampled = spans.intersect(run.cpu().sampled()).total();
        if (sampled == 0 || overhead.total() == 0) {
            return;
        }
        // Cores may be idle for other reasons, as in a service with little to do. So overhead bounds the gain too.
        long needed = useful.total() / Math.min(threads.size(), run.cpu().cores());
        long own = useful.total() + overhead.total();
        double untraced = sampled * (own / (double) (own + tracing.total()));
        double lostShare = Math.min(untraced - needed, (double) overhead.total()) / sampled;
        long cost = Findings.part(spans.total(), lostShare);
        if (!findings.matters(cost)) {
            return;
        }
        String evidence = Units.count(tasks.count()) + " of them ran in " + Units.time(spans.total())
                + (tasks.recorded() == 0
                        ? ""
                        : ", and the recorded ones took " + Units.time(tasks.nanos() / tasks.recorded()) + " each")
                + ". "
                + Units.percent(overhead.total(), own) + " of the CPU time went into handing tasks on."
                + (tracing.total() == 0 ? "" : " That and the gain leave out what tracing them cost.");
        findings.add(
                new Finding(
                        Finding.Kind.TINY_TASKS,
                        cost,
                        "The tasks " + Findings.quoted(tasks.name.replaceFirst("^task ", "")) + " are too small",
                        evidence,
                        Findings.placeOr(Place.of(overhead), new Label(Role.TASK, tasks.name, "")),
                        "Give each task 100 us of work or more: submit batches, or stop splitting sooner."),
                spans);
    }

    /** Whether the program's innermost frame has called into an executor, or there is none but a worker's loop. */
    private static boolean isOverhead(CallStack stack) {
        List<Frame> frames = stack.frames();
        int own = stack.ownFrames().isEmpty() ? -1 : frames.lastIndexOf(stack.caller());
        return frames.subList(own + 1, frames.size()).stream()
                .anyMatch(frame -> MACHINERY.matcher(frame.function()).lookingAt());
    }

    private static Intervals spansOf(Run run, String name) {
        Slices slices = run.slices();
        Intervals.Builder spans = new Intervals.Builder(SLACK_NANOS);
        for (int slice = 0; slice < slices.size(); slice++) {
            if (slices.name(slice).equals(name)) {
                spans.add(slices.start(slice), slices.end(slice));
            }
        }
        for (Counter counter : Totals.throttleCounters(run.timeline(), name)) {
            for (int i = 0; i < counter.size(); i++) {
                long earliest = counter.time(i) - COUNT_INTERVAL_NANOS;
                spans.add(i == 0 ? earliest : Math.max(earliest, counter.time(i - 1)), counter.time(i));
            }
        }
        return spans.build().intersect(run.timeline().span());
    }
}
