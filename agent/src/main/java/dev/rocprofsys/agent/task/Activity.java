package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Recorder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one thread is in the middle of: its stack of scopes, and the submission that it is making. */
final class Activity implements ThreadState.Attachment {
    final Recorder recorder;

    /** The hand-off of the {@code execute} call in progress. */
    @Nullable
    HandOff submitting;

    /** Its pool, while that has no name yet and the {@code submit} instant has to wait. */
    @Nullable
    Pool unnamedPool;

    long submitTime;

    /** The hand-off that a pool has just refused, and whose task the caller may run itself. */
    @Nullable
    HandOff rejected;

    /** The executor that this thread works for, if its loop fetches the tasks. */
    @Nullable
    Pool employer;

    /** The token of the task that the loop is running, or 0 while it is idle. */
    long fetchedTask;

    private Scope[] stack = {new Scope()};
    private int depth;
    private TinyTasks.@Nullable Tally tally;

    private Activity(Recorder recorder) {
        this.recorder = recorder;
    }

    static @Nullable Activity current(Threads threads) {
        ThreadState state = threads.current();
        if (state == null) {
            return null;
        }
        return state.attachment instanceof Activity activity ? activity : attachTo(state);
    }

    Scope innermost() {
        return stack[depth];
    }

    /** Enters a scope, whose token for {@link #leave} is then {@link #depth}. */
    Scope enter(Scope.Role role, @Nullable TaskKind kind, int slice) {
        if (depth + 1 == stack.length) {
            grow();
        }
        Scope scope = stack[++depth];
        scope.role = role;
        scope.kind = kind;
        scope.slice = slice;
        scope.forkSource = slice;
        scope.throttledRunsBefore = throttledRuns();
        return scope;
    }

    int depth() {
        return depth;
    }

    /** Leaves a scope, and any inside it whose exit a stack overflow has swallowed. */
    void leave(long token) {
        while (depth >= token) {
            Scope scope = stack[depth--];
            if (scope.start == 0) {
                recorder.end(scope.slice);
            } else {
                endTimed(scope);
            }
            scope.clear();
        }
    }

    TinyTasks.Tally tally() {
        if (tally == null) {
            tally = new TinyTasks.Tally();
        }
        return tally;
    }

    /** This thread's throttled fork-join runs so far. */
    long throttledRuns() {
        return tally == null ? 0 : tally.runs;
    }

    @Override
    public void flush() {
        if (tally != null) {
            tally.flush();
        }
    }

    private void endTimed(Scope scope) {
        long now = System.nanoTime();
        recorder.end(scope.slice, now);
        stack[depth].nestedNanos += now - scope.start;
        if (scope.kind != null) {
            long runs = 1 + throttledRuns() - scope.throttledRunsBefore;
            long own = now - scope.start - scope.nestedNanos;
            scope.kind.throttle().timed(runs == 1 ? own : own / runs);
        }
    }

    private void grow() {
        Scope[] larger = Arrays.copyOf(stack, 2 * stack.length);
        for (int i = stack.length; i < larger.length; i++) {
            larger[i] = new Scope();
        }
        stack = larger;
    }

    private static Activity attachTo(ThreadState state) {
        Activity activity = new Activity(state.recorder);
        state.attachment = activity;
        return activity;
    }
}
