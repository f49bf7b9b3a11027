package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Ticker;
import dev.rocprofsys.agent.wait.IdleClock;
import dev.rocprofsys.agent.wait.Surroundings;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CountedCompleter;
import org.jspecify.annotations.Nullable;

/**
 * The life cycle of the tasks and regions on one thread. Each is a scope, which is entered as recorded or as counted,
 * and left. A counted one that turns out to be long is revealed: it gets a slice after all.
 */
public final class ThreadTasks implements Surroundings {
    /** A counted scope that has seen two ticks is revealed if it has certainly lasted this long. */
    private static final long REVEALED_NANOS = Throttle.LONG_NANOS / 2;

    final Recorder recorder;
    final Submission submission = new Submission();
    final HandOff handOff = new HandOff();

    /** The executor that this thread works for, if its loop fetches the tasks. */
    @Nullable
    Pool employer;

    /** Whether the task that the loop has fetched is running. */
    boolean inFetchedTask;

    /** The queue's node from which the loop has just taken its task, if that may carry a hand-off. */
    @Nullable
    Object node;

    /** How often the thread had been idle, as of its previous task. */
    long idledBefore;

    // What the first request in the current task is to know of that task's wait in the queue.
    private long queuedAt;
    private long idledAtTaskStart;
    private boolean queueTimeClaimed;

    // A counted inline stage is too short to afford a scope.
    long stageTick;
    int stageKind;

    private final TaskKinds kinds;
    private final Ticker ticker;
    private final IdleClock idle;
    private Scope[] stack = {new Scope()};
    private int depth;

    public ThreadTasks(Recorder recorder, TaskKinds kinds, Ticker ticker, IdleClock idle) {
        this.recorder = recorder;
        this.kinds = kinds;
        this.ticker = ticker;
        this.idle = idle;
    }

    public IdleClock idle() {
        return idle;
    }

    /** An executor's task begins. The time at which it joined the queue is 0 if its submission was not recorded. */
    void noteDequeued(long time) {
        queuedAt = time;
        idledAtTaskStart = idle.stretches();
        queueTimeClaimed = false;
    }

    /**
     * When the work that begins now joined a queue. Only a task's first piece of work has waited with the task, and only
     * if the thread has not been idle since. A task that was only counted is taken to have waited as its pool's latest
     * recorded one did. Outside of any task, the work has waited since {@code threadStart}.
     */
    public long claimQueueTime(long now, long threadStart) {
        boolean first = !queueTimeClaimed && idle.stretches() == idledAtTaskStart;
        queueTimeClaimed = true;
        if (!first || depth == 0) {
            return first ? threadStart : now;
        }
        return queuedAt != 0 ? queuedAt : employer == null ? now : now - employer.latestQueueWait;
    }

    Scope innermost() {
        return stack[depth];
    }

    /** Starts the slice of a task, which {@link Recorder#open} completes. */
    @OutOfLine
    Recorder beginSlice(Scope.Role role, TaskKind kind, long time) {
        return recorder.begin(role.category, kind.name, time).arg(Keys.PACKAGE, kind.packageName);
    }

    Scope enterRecorded(Scope.Role role, TaskKind kind, Throttle throttle, int slice, long time) {
        Scope scope = enter(role, kind, throttle);
        scope.slice = slice;
        scope.forkSource = slice;
        scope.start = time;
        scope.countedBefore = throttle.countedHere();
        return scope;
    }

    Scope enterCounted(Scope.Role role, @Nullable TaskKind kind, Throttle throttle, long tick) {
        Scope scope = enter(role, kind, throttle);
        scope.tick = tick;
        return scope;
    }

    /** Leaves the innermost scope in that role, and any inside it whose exit a stack overflow has swallowed. */
    @OutOfLine
    void leave(Scope.Role role) {
        int index = depth;
        while (index > 0 && stack[index].role != role) {
            index--;
        }
        while (index > 0 && depth >= index) {
            leaveInnermost();
        }
    }

    void noteException(Throwable exception) {
        recorder.amend(innermost().slice)
                .arg(Keys.EXCEPTION, exception.getClass().getName())
                .commit();
    }

    @Override
    @OutOfLine
    public void reveal(long latestBegin) {
        int first = depth + 1;
        while (stack[first - 1].tick != 0) {
            first--;
        }
        for (int index = first; index <= depth; index++) {
            reveal(stack[index], latestBegin);
        }
    }

    @Override
    public int sliceThatCompletes(@Nullable Object future) {
        Scope scope = innermost();
        boolean completer = scope.role == Scope.Role.FORK_JOIN_TASK && future instanceof CountedCompleter;
        boolean own =
                future == null ? scope.role == Scope.Role.EXECUTOR_TASK : completer || kinds.wraps(scope.task, future);
        return own && recorder.isInnermost(scope.slice) ? scope.slice : Recorder.NO_SLICE;
    }

    private Scope enter(Scope.Role role, @Nullable TaskKind kind, Throttle throttle) {
        if (depth + 1 == stack.length) {
            Scope[] larger = Arrays.copyOf(stack, 2 * stack.length);
            for (int i = stack.length; i < larger.length; i++) {
                larger[i] = new Scope();
            }
            stack = larger;
        }
        Scope scope = stack[++depth];
        // Most tasks are like the one before, and storing a reference costs the collector's barrier.
        if (scope.role != role || scope.kind != kind || scope.throttle != throttle) {
            scope.role = role;
            scope.kind = kind;
            scope.throttle = throttle;
        }
        return scope;
    }

    private void leaveInnermost() {
        Scope scope = innermost();
        Throttle throttle = Objects.requireNonNull(scope.throttle);
        if (scope.tick != 0 && scope.tick != ticker.now()) {
            throttle.recordNext();
            long now = System.nanoTime();
            if (ticker.now() > scope.tick + 1 && now - beginOf(scope, now) >= REVEALED_NANOS) {
                reveal(now);
            }
        }
        depth--;
        if (scope.start != 0) {
            long now = System.nanoTime();
            recorder.end(scope.slice, now);
            innermost().nestedNanos += now - scope.start;
            if (!scope.revealed) {
                long runs = 1 + Math.max(0, throttle.countedHere() - scope.countedBefore);
                throttle.timed((now - scope.start - (scope.role == Scope.Role.REGION ? 0 : scope.nestedNanos)) / runs);
            }
        }
        scope.clear();
    }

    private void reveal(Scope scope, long latestBegin) {
        Throttle throttle = Objects.requireNonNull(scope.throttle);
        if (!recorder.records(scope.role.category) || !throttle.admitsLongOne()) {
            return;
        }
        long begin = beginOf(scope, latestBegin);
        TaskKind kind = scope.kind;
        if (kind != null) {
            beginSlice(scope.role, kind, begin);
        } else {
            CodeName caller = CodeName.ofCaller();
            recorder.begin(scope.role.category, EventNames.PARALLEL_PREFIX + caller.simpleName(), begin)
                    .arg(Keys.PACKAGE, caller.packageName());
        }
        scope.slice = recorder.flag(Keys.APPROXIMATE, true).open();
        scope.start = begin;
        scope.revealed = true;
        scope.tick = 0;
        throttle.recordNext();
    }

    /** The earliest time at which a counted scope was certainly going on, and after which the track is still empty. */
    private long beginOf(Scope scope, long latest) {
        long ticked = scope.tick == ticker.now() ? latest : ticker.timeAfter(scope.tick);
        return Math.max(Math.min(ticked, latest), recorder.lastTime());
    }
}
