package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Infers what ended a wait that has no arrow, from the kind of wait and from what else ended at that time. */
public final class Releasers {
    private static final Pattern GPU_WAIT = Pattern.compile(
            "clFinish|clWaitForEvents|clEnqueue(Read|Write|Map).*|hip\\w*Synchronize|hipMemcpy(?!\\w*Async)\\w*");
    private static final Pattern COLLECTIVE = Pattern.compile(
            "MPI_(Barrier|Bcast|All\\w+|Reduce\\w*|Gatherv?|Scatterv?|Init\\w*|Finalize)|ompt_sync_region_barrier\\w*");
    private static final Pattern AWAITS_POOL =
            Pattern.compile("java\\.util\\.concurrent\\.[\\w$]+\\.(awaitTermination|awaitQuiescence|close)");
    private static final Pattern AWAITS_JOB =
            Pattern.compile("org\\.apache\\.spark\\.scheduler\\.DAGScheduler\\.runJob");
    private static final Pattern READS_PIPE = Pattern.compile("java\\.io\\.FileInputStream\\.read");

    /** Shorter stretches seldom have a wall sample. */
    private static final long SHORTEST_SAMPLED_NANOS = 10_000_000;

    /** A child's pipes close before the JDK learns of its end. */
    private static final long REAPING_NANOS = 20_000_000;

    private static final long RECENT_NANOS = 1_000_000_000;
    private static final int MAX_CANDIDATES = 256;

    final Slices slices;

    private final Map<Role, Index> byEnd = new EnumMap<>(Role.class);
    private final Map<Role, Index> byStart = new EnumMap<>(Role.class);
    private final Map<String, Boolean> waitingCalls = new HashMap<>();

    public Releasers(Slices slices) {
        this.slices = slices;
    }

    /** Looks at a stretch in which the slice has no child. The moment is after its start, and not after its end. */
    @Nullable
    Moment find(int slice, long from, long to) {
        return switch (slices.role(slice)) {
            case CHILD_PROCESS -> lastToEnd(Role.PROGRAM, from, to, program -> slices.cause(program) == slice);
            case SPARK_STAGE -> lastToEnd(Role.SPARK_TASK, from, to, task -> true);
            case GPU_CALL -> isWaitingCall(slice) ? lastToEnd(Role.GPU_WORK, from, to, sameProcess(slice)) : null;
            case MPI_CALL, WAIT -> isWaitingCall(slice) ? lastToArrive(slice, from, to) : null;
            default -> to - from < SHORTEST_SAMPLED_NANOS ? null : fromSamples(slice, from, to);
        };
    }

    /** The wait ended between its last sample and the time of the next. */
    private @Nullable Moment fromSamples(int slice, long from, long to) {
        List<Samples.Sample> samples =
                slices.track(slice).samples(Samples.Source.WALL).between(from, to);
        for (int i = samples.size() - 1; i >= 0; i--) {
            Samples.Sample sample = samples.get(i);
            long until = Math.min(to, sample.time() + sample.weight() * 3 / 2);
            Moment release = releaserOf(sample.stack(), slice, sample.time(), until);
            if (release != null) {
                return release;
            }
        }
        return null;
    }

    private @Nullable Moment releaserOf(CallStack stack, int slice, long from, long to) {
        if (stack.state() == CallStack.State.PARKED && stack.calls(AWAITS_POOL)) {
            return lastToEnd(Role.TASK, from, to, sameProcess(slice).and(task -> !wasParked(task, from)));
        } else if (stack.state() == CallStack.State.PARKED && stack.calls(AWAITS_JOB)) {
            return lastToEnd(Role.SPARK_STAGE, from, to, sameProcess(slice));
        } else if (stack.state() == CallStack.State.IO && stack.calls(READS_PIPE)) {
            IntPredicate wasAlive = child -> slices.start(child) < from;
            Moment end = lastToEnd(
                    Role.CHILD_PROCESS,
                    from,
                    to + REAPING_NANOS,
                    sameProcess(slice).and(wasAlive));
            return end == null ? null : new Moment(end.track(), Math.min(to, end.time()));
        }
        return null;
    }

    private @Nullable Moment lastToEnd(Role role, long from, long to, IntPredicate wanted) {
        return byEnd.computeIfAbsent(role, unused -> new Index(role, slices::end))
                .last(from, to, wanted);
    }

    private @Nullable Moment lastToArrive(int call, long from, long to) {
        return byStart.computeIfAbsent(slices.role(call), role -> new Index(role, slices::start))
                .last(
                        from,
                        to,
                        other -> slices.name(other).equals(slices.name(call))
                                && slices.track(other) != slices.track(call));
    }

    /** Whether the slice's thread mostly waited for others in the second before that time. */
    boolean wasParked(int slice, long time) {
        List<Samples.Sample> samples = slices.track(slice)
                .samples(Samples.Source.WALL)
                .between(Math.max(slices.start(slice), time - RECENT_NANOS), time);
        return samples.stream()
                        .filter(sample -> sample.stack().state() == CallStack.State.PARKED)
                        .count()
                > samples.size() / 2;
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
        private final int[] members;
        private final Longs times = new Longs();

        Index(Role role, IntToLongFunction time) {
            members = slices.with(role).toArray();
            IndexSort.sort(members, (a, b) -> Long.compare(time.applyAsLong(a), time.applyAsLong(b)));
            Arrays.stream(members).mapToLong(time).forEach(times::add);
        }

        @Nullable
        Moment last(long from, long to, IntPredicate wanted) {
            int limit = times.countBelow(to + 1);
            for (int i = limit - 1; i >= Math.max(0, limit - MAX_CANDIDATES) && times.get(i) > from; i--) {
                if (wanted.test(members[i])) {
                    return new Moment(slices.track(members[i]), times.get(i));
                }
            }
            return null;
        }
    }
}
