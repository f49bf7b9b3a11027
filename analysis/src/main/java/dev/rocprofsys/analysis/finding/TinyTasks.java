package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Totals;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Handing tasks on costs more than they do. The change leaves only the tasks' own work, shared among their threads. */
final class TinyTasks {
    private static final long MANY = 10_000;
    private static final long TINY_NANOS = 20_000;
    /** In a shorter region, the time goes into waking the workers. */
    private static final long SHORT_REGION_NANOS = 200_000;

    private static final long SLACK_NANOS = 50_000_000;

    private static final double LEAST_OVERHEAD = 0.25;
    private static final Pattern MACHINERY = Pattern.compile(
            "java\\.util\\.concurrent\\.(?!Concurrent(Hash|Skip)|ThreadLocalRandom|atomic)|java\\.util\\.stream\\.(\\w+\\$)?\\w*Task\\.");

    private TinyTasks() {}

    static Stream<Suspect> suspects(Run run) {
        return Stream.concat(
                run.regions().all().stream()
                        .filter(region -> Findings.matters(run, region.figures().wallNs()) && isTooShort(region))
                        .map(region -> ofRegion(run, region)),
                run.totals().all().stream()
                        .filter(total -> total.task && total.count() >= MANY)
                        .filter(total -> total.allNanos() < TINY_NANOS * total.count())
                        .sorted(Comparator.comparingLong(Totals.Total::count).reversed())
                        .limit(10)
                        .flatMap(total -> ofTasks(run, total)));
    }

    static boolean isTooShort(Region region) {
        return region.figures().tasks() > 0
                && region.figures().wallNs() / region.figures().count() < SHORT_REGION_NANOS;
    }

    private static Suspect ofRegion(Run run, Region region) {
        Region.Figures figures = region.figures();

        Intervals spans = spansOf(run, figures.name());

        Overhead overhead = new Overhead(run, spans);
        return new Suspect(
                overhead.removed(),
                () -> new Finding(
                        Finding.Kind.TINY_TASKS,
                        Words.quoted(figures.name()) + " is too short to run in parallel",
                        "It ran " + Units.count(figures.count(), "time") + " for "
                                + Units.time(figures.wallNs() / figures.count()) + " each." + overhead.sentence(),
                        Words.placeOr(run.places().of(overhead.handing), region.label()),
                        "Make it sequential, and the loop around it parallel.",
                        overhead.extent()));
    }

    private static Stream<Suspect> ofTasks(Run run, Totals.Total tasks) {
        Intervals spans = spansOf(run, tasks.name);
        Overhead overhead = new Overhead(run, spans);
        if (overhead.share() < LEAST_OVERHEAD) {
            return Stream.empty();
        }
        return Stream.of(new Suspect(
                overhead.removed(),
                () -> new Finding(
                        Finding.Kind.TINY_TASKS,
                        "The tasks " + Words.quoted(tasks.name.replaceFirst("^task ", "")) + " are too small",
                        Units.count(tasks.count()) + " of them ran in " + Units.time(spans.total()) + ", for "
                                + Units.time(tasks.allNanos() / tasks.count()) + " each." + overhead.sentence(),
                        Words.placeOr(run.places().of(overhead.handing), new Label(Role.TASK, tasks.name, "")),
                        "Give each task 100 us of work or more: submit batches, or stop splitting sooner.",
                        overhead.extent())));
    }

    private static Intervals spansOf(Run run, String name) {
        Slices slices = run.slices();
        Intervals.Builder spans = new Intervals.Builder(SLACK_NANOS);
        Stream.of(Role.TASK, Role.FORKED_TASK, Role.PARALLEL_REGION)
                .flatMapToInt(slices::with)
                .filter(slice -> slices.name(slice).equals(name))
                .forEach(slice -> spans.add(slices.start(slice), slices.end(slice)));
        return spans.add(run.timeline().throttled(name::equals)).build();
    }

    /** How the CPU samples in some spans divide into the program's own work, handing it on, and tracing that. */
    private static final class Overhead {
        final Tally<CallStack> handing = new Tally<>();
        private final Run run;
        private final Intervals spans;
        private final Tally<Track> useful = new Tally<>();
        private final Tally<Track> all = new Tally<>();
        private final Set<Track> threads = new HashSet<>();

        Overhead(Run run, Intervals spans) {
            this.run = run;
            this.spans = spans;
            for (Track track : run.timeline().tracks()) {
                for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
                    if (spans.contains(sample.time()) && sample.stack().hasJava()) {
                        add(track, sample);
                    }
                }
            }
        }

        double share() {
            return handing.total() / (double) Math.max(1, handing.total() + useful.total());
        }

        String sentence() {
            return " " + Units.percent(share()) + " of the CPU time went into handing tasks on.";
        }

        Extent extent() {
            return Extent.of(run.steps(), run.steps(this::covers));
        }

        Change removed() {
            return new Change() {
                @Override
                public double cpu(int step) {
                    Track thread = run.steps().track(step);
                    return covers(step) ? useful.get(thread) / (double) Math.max(1, all.get(thread)) : 1;
                }

                @Override
                public double delay(int step, Portion portion) {
                    boolean ofHandOffs = portion.state() == State.CONTENDED
                            || portion.state() == State.UNEXPLAINED
                            || portion.state() == State.IDLE;
                    return ofHandOffs && covers(step) ? 0 : 1;
                }
            };
        }

        private boolean covers(int step) {
            return threads.contains(run.steps().track(step))
                    && spans.contains(run.steps().middle(step));
        }

        /** Handing on is where the program's innermost frame has called into an executor, or there is only a worker's loop. */
        private void add(Track track, Samples.Sample sample) {
            CallStack stack = sample.stack();
            all.add(track, sample.weight());
            if (stack.isInAgent()) {
                threads.add(track);
            } else if (stack.belowCaller().stream()
                    .anyMatch(frame -> MACHINERY.matcher(frame.function()).lookingAt())) {
                threads.add(track);
                handing.add(stack, sample.weight());
            } else {
                useful.add(track, sample.weight());
            }
        }
    }
}
