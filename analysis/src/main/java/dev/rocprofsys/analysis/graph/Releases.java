package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what ended a wait: by its arrow, or else from the kind of wait and from what else ended at that time. */
final class Releases {
    private static final Pattern GPU_WAIT = Pattern.compile(
            "clFinish|clWaitForEvents|clEnqueue(Read|Write|Map).*|hip\\w*Synchronize|hipMemcpy(?!\\w*Async)\\w*");
    private static final Pattern COLLECTIVE = Pattern.compile(
            "MPI_(Barrier|Bcast|All\\w+|Reduce\\w*|Gatherv?|Scatterv?|Init\\w*|Finalize)|ompt_sync_region_barrier\\w*");
    private static final Pattern AWAITS_POOL =
            Pattern.compile("java\\.util\\.concurrent\\.[\\w$]+\\.(awaitTermination|awaitQuiescence|close)");
    private static final Pattern AWAITS_JOB =
            Pattern.compile("org\\.apache\\.spark\\.scheduler\\.DAGScheduler\\.runJob");
    private static final Pattern READS_PIPE = Pattern.compile("java\\.io\\.FileInputStream\\.read");

    /** A child's pipes close before the JDK learns of its end. */
    private static final long REAPING_NANOS = 20_000_000;

    private static final int MAX_CANDIDATES = 256;

    private final Slices slices;
    private final Map<Role, Index> byEnd = new ConcurrentHashMap<>();
    private final Map<Role, Index> byStart = new ConcurrentHashMap<>();
    private final Map<String, Boolean> waitingCalls = new ConcurrentHashMap<>();
    private final Map<CallStack, Boolean> poolWaits = new ConcurrentHashMap<>();

    Releases(Slices slices) {
        this.slices = slices;
    }

    /** The moment may lie before the slice, if the wait was needless, but never after it. */
    @Nullable
    Moment of(int slice) {
        long from = slices.start(slice);
        long to = slices.end(slice);
        return switch (slices.role(slice)) {
            case CHILD_PROCESS -> lastToEnd(Role.PROGRAM, from, to, program -> slices.cause(program) == slice);
            case SPARK_STAGE -> lastToEnd(Role.SPARK_TASK, from, to, task -> true);
            case GPU_CALL -> isWaitingCall(slice) ? lastToEnd(Role.GPU_WORK, from, to, sameProcess(slice)) : null;
            case MPI_CALL -> isWaitingCall(slice) ? lastToArrive(slice) : byArrow(slice);
            case WAIT -> ofWait(slice, slices.waitOf(slice).site());
            default -> null;
        };
    }

    /** The slice or instant that the wait's arrow comes from. Of many, as in {@code MPI_Waitall}, the last to leave. */
    int releaserOf(int wait) {
        int wake = lastWake(wait);
        return wake == Slices.NONE ? Slices.NONE : slices.cause(wake);
    }

    /** Whether the wait is for all of a pool's tasks. */
    boolean awaitsPool(WaitSite site) {
        CallStack stack = site.stack();
        return stack != null
                && poolWaits.computeIfAbsent(
                        stack,
                        unused -> stack.belowCaller().stream()
                                .anyMatch(frame ->
                                        AWAITS_POOL.matcher(frame.function()).lookingAt()));
    }

    /** For traces that show such waits only in samples. The wait ended between its last sample and the next. */
    @Nullable
    Moment fromSamples(int slice, long from, long to) {
        List<Samples.Sample> samples =
                slices.track(slice).samples(Samples.Source.WALL).between(from, to);
        for (int i = samples.size() - 1; i >= 0; i--) {
            Samples.Sample sample = samples.get(i);
            long since = sample.time();
            long until = Math.min(to, since + sample.weight() * 3 / 2);
            Moment release = null;
            if (sample.stack().calls(AWAITS_POOL)) {
                release = lastToEnd(Role.TASK, since, until, sameProcess(slice));
            } else if (sample.stack().calls(AWAITS_JOB)) {
                release = lastToEnd(Role.SPARK_STAGE, since, until, sameProcess(slice));
            } else if (sample.stack().calls(READS_PIPE)) {
                release = endOfChild(slice, since, until);
            }
            if (release != null) {
                return release;
            }
        }
        return null;
    }

    private @Nullable Moment ofWait(int wait, WaitSite site) {
        if (site.kind() == WaitKind.FILE_READ && site.target().isEmpty()) {
            return endOfChild(wait, slices.start(wait), slices.end(wait));
        } else if (isWaitingCall(wait)) {
            return lastToArrive(wait);
        }
        Moment arrow = byArrow(wait);
        if (!awaitsPool(site)
                || slices.waitOf(wait).timedOut()
                || (arrow != null && arrow.track().tid() == 0)) {
            return arrow;
        }
        // The last worker to exit gives the signal, and may have been idle for long.
        Moment lastTask = lastToEnd(Role.TASK, slices.start(wait), slices.end(wait), sameProcess(wait));
        return lastTask != null ? lastTask : arrow;
    }

    private @Nullable Moment byArrow(int wait) {
        int wake = lastWake(wait);
        return wake == Slices.NONE ? null : new Moment(slices.track(slices.cause(wake)), departureTo(wake));
    }

    private int lastWake(int wait) {
        int best = Slices.NONE;
        int wake = slices.lastBefore(slices.track(wait), slices.end(wait));
        for (; wake > wait && slices.role(wake).isInstant(); wake--) {
            if (slices.is(wake, Role.WAKE)
                    && slices.parent(wake) == wait
                    && slices.cause(wake) != Slices.NONE
                    && (best == Slices.NONE || departureTo(wake) > departureTo(best))) {
                best = wake;
            }
        }
        return best;
    }

    /** A send may last until its receive is over, but what was awaited is its start. */
    private long departureTo(int wake) {
        int cause = slices.cause(wake);
        return slices.is(cause, Role.MPI_CALL) ? slices.start(cause) : slices.departure(cause, wake);
    }

    private @Nullable Moment endOfChild(int reader, long from, long to) {
        IntPredicate wasAlive = child -> slices.start(child) < from;
        Moment end = lastToEnd(
                Role.CHILD_PROCESS,
                from,
                to + REAPING_NANOS,
                sameProcess(reader).and(wasAlive));
        return end == null ? null : new Moment(end.track(), Math.min(to, end.time()));
    }

    private @Nullable Moment lastToEnd(Role role, long from, long to, IntPredicate wanted) {
        return byEnd.computeIfAbsent(role, unused -> new Index(role, slices::end))
                .last(from, to, wanted);
    }

    private @Nullable Moment lastToArrive(int call) {
        return byStart.computeIfAbsent(slices.role(call), role -> new Index(role, slices::start))
                .last(
                        slices.start(call),
                        slices.end(call),
                        other -> slices.name(other).equals(slices.name(call))
                                && slices.track(other) != slices.track(call));
    }

    private IntPredicate sameProcess(int slice) {
        return other -> slices.track(other).process() == slices.track(slice).process();
    }

    private boolean isWaitingCall(int slice) {
        return waitingCalls.computeIfAbsent(
                slices.name(slice),
                name -> GPU_WAIT.matcher(name).matches()
                        || COLLECTIVE.matcher(name).matches());
    }

    /** The slices of one role, in the order of their starts or ends. */
    private final class Index {
        private final Longs members;
        private final Longs times = new Longs();

        Index(Role role, IntToLongFunction time) {
            members = IndexSort.sorted(slices.with(role), time);
            members.stream().forEach(member -> times.add(time.applyAsLong((int) member)));
        }

        @Nullable
        Moment last(long from, long to, IntPredicate wanted) {
            int limit = times.countBelow(to + 1);
            for (int i = limit - 1; i >= Math.max(0, limit - MAX_CANDIDATES) && times.get(i) > from; i--) {
                if (wanted.test((int) members.get(i))) {
                    return new Moment(slices.track((int) members.get(i)), times.get(i));
                }
            }
            return null;
        }
    }
}
