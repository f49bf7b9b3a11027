package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.UsersCode;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a sleep that is part of the work from one that is the program's clock: it paces a load, beats in the
 * background, times the run or polls for its end. In doubt it is a clock, since that gives no finding.
 */
final class Sleeps {
    private static final Pattern ENTRY = Pattern.compile(".*\\.(main|run|call|lambda\\$.*)");
    private static final Pattern LAMBDA = Pattern.compile("(.*\\.)lambda\\$(.*)\\$\\d+");
    /** A background loop sleeps at least this long between its rounds. */
    private static final long HEARTBEAT_NANOS = 50_000_000;
    /** A shorter park with no one to end it is the back-off of a loop that polls. */
    private static final long BACK_OFF_NANOS = 1_000_000;
    /** So are parks of up to this mean length, if they are a loop's only way to wait for a busy thread. */
    private static final long SLOW_BACK_OFF_NANOS = 2_000_000;

    // A few threads that sleep alike may be workers at a remote call. A crowd whose loops pause this long polls.
    private static final int CROWD = 32;
    private static final long POLLING_NANOS = 100_000_000;

    private record Key(Track track, WaitSite site) {}

    private final Timeline timeline;
    private final Slices slices;
    private final List<ThreadHabits> habits;
    private final Tally<WaitSite> sleepers = new Tally<>();
    private final Map<Key, Boolean> clocks = new HashMap<>();
    private final UsersCode usersCode;
    private final boolean someThreadIsBusy;
    /** The thread that keeps the JVM alive. */
    private final @Nullable ThreadHabits finisher;

    private @Nullable Intervals othersAtWork;
    private @Nullable Set<String> submitters;

    Sleeps(Timeline timeline, List<ThreadHabits> habits) {
        this.timeline = timeline;
        this.slices = timeline.slices();
        this.habits = habits;
        this.usersCode = new UsersCode(timeline);
        this.someThreadIsBusy = habits.stream().anyMatch(thread -> thread.busy >= timeline.wall() / 2);
        Moment finish = Finish.of(timeline, habits);
        this.finisher = finish == null ? null : habits.get(finish.track().index());
        habits.forEach(thread -> thread.sleeps.ranked().forEach(site -> sleepers.add(site, 1)));
    }

    /** That of sleeps of that length each, in that span. */
    State stateOf(Track track, WaitSite site, long each, long from, long to) {
        ThreadHabits thread = habits.get(track.index());
        int around = slices.at(track, from + (to - from) / 2);
        if (site.kind() != WaitKind.SLEEP
                && (each < BACK_OFF_NANOS || (isInLoop(around) && backsOffSlowly(thread, site)))) {
            return State.POLLING;
        } else if (thread.isEventLoop() || !isInLoop(around)) {
            return State.BLOCKED;
        } else if (clocks.computeIfAbsent(new Key(track, site), key -> isClock(thread, site))) {
            return State.PACED;
        } else if (isInNamedCode(around)) {
            return State.BLOCKED;
        } else if (each > timeline.wall() / 4) {
            return isOfTheLoop(thread, site)
                            || slices.with(Role.LIFE)
                                    .anyMatch(life -> slices.track(life) != track
                                            && slices.start(life) < to
                                            && slices.end(life) > from)
                    ? State.PACED
                    : State.BLOCKED;
        }
        boolean onlyWatches = thread.main && thread.releases == 0 && thread.takes == 0;
        return onlyWatches && othersAtWork().overlap(from, to) > (to - from) / 2 ? State.POLLING : State.BLOCKED;
    }

    /** Whether the slice's task or thread lasts for most of the run, and so is no single piece of work. */
    boolean isInLoop(int slice) {
        int unit = slice;
        while (unit != Slices.NONE && !slices.role(unit).isTask() && slices.parent(unit) != Slices.NONE) {
            unit = slices.parent(unit);
        }
        return unit != Slices.NONE
                && !slices.is(unit, Role.FORKED_TASK)
                && slices.duration(unit) > timeline.wall() / 2
                && (slices.role(unit).isTask() || !habits.get(slices.track(unit).index()).worker);
    }

    /** Whether a park that polls lies deep in a call. One that the thread's own loop makes may as well pace a load. */
    boolean isBackOff(ThreadHabits thread, WaitSite site) {
        return site.kind() != WaitKind.SLEEP && !isOfTheLoop(thread, site);
    }

    private boolean backsOffSlowly(ThreadHabits thread, WaitSite site) {
        long count = thread.sleeps.get(site);
        return someThreadIsBusy
                && thread.sleptNanos.get(site) < count * SLOW_BACK_OFF_NANOS
                && thread.handOffs + thread.releases + thread.takes < count / 4
                && thread.waited < thread.lifetime() / 4
                && isBackOff(thread, site);
    }

    private boolean isClock(ThreadHabits thread, WaitSite site) {
        long count = thread.sleeps.get(site);
        if (thread.releases > count / 4 || thread.takes > count / 4 || count < 3) {
            return false;
        } else if (thread.handOffs >= count / 2) {
            return isOfTheLoop(thread, site) || limitsTheRate(site);
        } else if (sleepers.get(site) >= CROWD) {
            return thread.sleptNanos.get(site) / count >= POLLING_NANOS && isOfTheLoop(thread, site);
        }
        boolean isALibrarysTicker = usersCode.isAbsentFrom(site) && thread.wakeUps < count / 4;
        boolean beatsInTheBackground =
                thread != finisher && (thread.sleptNanos.get(site) / count >= HEARTBEAT_NANOS || isALibrarysTicker);
        return !thread.main
                && sleepers.get(site) == 1
                && thread.longestJoin < thread.lifetime() / 4
                && (isOfTheLoop(thread, site) || beatsInTheBackground);
    }

    /** Whether the thread's own loop sleeps, by way of one helper at most, and not some work that the loop calls. */
    private boolean isOfTheLoop(ThreadHabits thread, WaitSite site) {
        List<Frame> own = site.stack() == null ? List.of() : site.stack().ownFrames();
        return own.size() < 2
                || own.subList(own.size() - 2, own.size()).stream()
                        .anyMatch(frame -> ENTRY.matcher(frame.function()).matches()
                                || thread.steering.contains(frame.function())
                                || submitters().contains(frame.function()));
    }

    /** A submission has no stack, but a task that is a lambda is named after the method in which it is written. */
    private Set<String> submitters() {
        if (submitters == null) {
            submitters = slices.with(Role.TASK)
                    .mapToObj(slices::label)
                    .distinct()
                    .map(task -> (task.detail().isEmpty() ? "" : task.detail() + ".")
                            + task.name().replaceFirst("^" + EventNames.TASK_PREFIX, ""))
                    .map(LAMBDA::matcher)
                    .filter(Matcher::matches)
                    .map(lambda -> lambda.group(1) + lambda.group(2))
                    .collect(Collectors.toSet());
        }
        return submitters;
    }

    /** A library that sleeps for a thread which then hands work on is limiting its rate. */
    private static boolean limitsTheRate(WaitSite site) {
        List<Frame> own = site.stack() == null ? List.of() : site.stack().ownFrames();
        return !own.isEmpty()
                && !CallStack.topPackages(own.get(0).function())
                        .equals(CallStack.topPackages(site.caller().function()));
    }

    private boolean isInNamedCode(int slice) {
        int around = slices.is(slice, Role.WAIT) ? slices.parent(slice) : slice;
        return !slices.is(around, Role.PROGRAM) && !slices.is(around, Role.LIFE);
    }

    /** When a task runs, or a thread that is no worker and comes to an end. */
    private Intervals othersAtWork() {
        if (othersAtWork == null) {
            Intervals.Builder spans = new Intervals.Builder(timeline.wall() / 10_000);
            IntStream lives = slices.with(Role.LIFE)
                    .filter(life -> !habits.get(slices.track(life).index()).worker
                            && (slices.number(life) > 0 || slices.track(life).tid() == 0));
            Stream.of(slices.with(Role.TASK), slices.with(Role.FORKED_TASK), lives)
                    .flatMapToInt(Function.identity())
                    .forEach(work -> spans.add(slices.start(work), slices.end(work)));
            othersAtWork = spans.build();
        }
        return othersAtWork;
    }
}
