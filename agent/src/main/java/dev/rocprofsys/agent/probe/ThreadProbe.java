package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.ThreadEvents;
import dev.rocprofsys.agent.clock.CpuClock;
import dev.rocprofsys.agent.clock.SchedulerTimes;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.task.Submissions;
import dev.rocprofsys.agent.thread.Carriers;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.ThreadThrottles;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.thread.VirtualThreadSearch;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.wait.IdleClock;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.agent.wait.Wakers;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Threads. A subclass that overrides {@code run} passes no JDK code on its way in, so the starter opens a platform
 * thread's life for it. A virtual thread has a recorder of its own, so it does not matter which carriers it runs on.
 */
public final class ThreadProbe extends ThreadEvents {
    /** A shorter life is not worth reading the scheduler's file for. */
    private static final long SCHEDULED_NANOS = 10_000_000;

    private final Threads threads;
    private final Submissions submissions;
    private final Waits waits;
    private final VirtualThreadSearch search;
    private final ThreadThrottles throttles;
    private final Carriers carriers;

    public ThreadProbe(
            Threads threads,
            Submissions submissions,
            Waits waits,
            VirtualThreadSearch search,
            ThreadThrottles throttles,
            Carriers carriers) {
        this.carriers = carriers;
        this.search = search;
        this.threads = threads;
        this.submissions = submissions;
        this.waits = waits;
        this.throttles = throttles;
    }

    @Override
    @OutOfLine
    public boolean starting(Thread thread) {
        if (thread instanceof AgentThread || threads.find(thread) != null) {
            return false;
        }
        boolean virtual = JdkThreads.isVirtual(thread);
        ThreadState parent = threads.currentIfRecorded();
        Throttle ofTask = parent == null ? null : submissions.starting(parent.tasks, thread);
        boolean admitted = threads.buffers().records(Categories.PTHREAD) && throttles.admits(virtual, ofTask != null);
        ThreadState child = admitted && !thread.isAlive() && !JdkThreads.isPoller(thread) ? threads.add(thread) : null;
        if (child == null) {
            if (virtual && !admitted) {
                search.want();
                carriers.paceStarter();
            }
            return false;
        }
        child.throttleOfTask = ofTask;
        if (parent != null) {
            beginStart(parent, child);
        }
        if (virtual) {
            // A first sleep would load it while JDK 21 switches threads, when no class is shown to an agent.
            Objects.requireNonNull(FutureTask.class);
        } else {
            CpuClock.warmUp();
            beginLife(child, EventNames.THREAD_LIFE);
        }
        return true;
    }

    @Override
    @OutOfLine
    public void started(Thread thread, @Nullable Throwable failure) {
        ThreadState child = threads.find(thread);
        if (child == null) {
            return;
        }
        child.startReturned(failure == null);
        ThreadState parent = threads.currentIfRecorded();
        if (parent != null) {
            noteException(parent, child.startSlice, failure);
            parent.recorder.end(child.startSlice);
        }
    }

    /** Only the thread itself can read its kernel id. */
    @Override
    public void running() {
        if (threads.find(Thread.currentThread()) != null) {
            threads.current();
        }
    }

    @Override
    public void renamed(Thread thread) {
        ThreadState state = threads.find(thread);
        if (state != null && state.recorder.track().isThread()) {
            running();
            state.recorder.track().rename(thread.getName());
        }
    }

    @Override
    public void failing(Throwable uncaught) {
        ThreadState state = threads.currentIfRecorded();
        if (state != null) {
            noteException(state, state.life, uncaught);
        }
    }

    @Override
    @OutOfLine
    public void exiting() {
        ThreadState state = threads.find(Thread.currentThread()) == null ? null : threads.current();
        if (state == null) {
            return;
        }
        waits.flush(state.waits);
        boolean lives = state.recorder.isOpen(state.life);
        if (!state.runsProgram()) {
            if (lives) {
                noteClocks(state);
            }
            endLife(state);
            return;
        }
        state.recorder.endAllBut(lives ? 1 : 0, System.nanoTime());
        // The program's slice outlives this thread, and ends with the last reading of its clock.
        state.recorder.track().cpuTime();
        waits.wakers.releaseAll(EventNames.THREAD_EXIT, state.thread, Wakers.ANY_PHASE);
    }

    @Override
    public boolean virtualRunning(Thread thread) {
        ThreadState state = threads.find(thread) == null ? null : threads.introduce(thread);
        if (state != null) {
            beginLife(state, EventNames.VIRTUAL_THREAD_LIFE);
        }
        return true;
    }

    @Override
    public void virtualExiting(Thread thread) {
        ThreadState state = threads.find(thread);
        if (state != null) {
            waits.flush(state.waits);
            IdleClock idle = state.tasks.idle();
            if (idle.stretches() > 0 && state.recorder.isOpen(state.life)) {
                idle.annotate(state.recorder.amend(state.life), System.nanoTime())
                        .commit();
            }
            if (state.recorder.isOpen(state.life)) {
                throttles.noteVirtualLife(System.nanoTime() - state.runsSince, state.throttleOfTask);
            }
            endLife(state);
        }
    }

    @Override
    @OutOfLine
    public boolean joining(Thread thread) {
        if (thread instanceof AgentThread || !thread.isAlive() || !waits.enterBlocked(WaitKind.JOIN, thread)) {
            return false;
        }
        // A thread that has recorded its end already, and is still alive, can release nobody any more.
        ThreadState state = threads.find(thread);
        if (state != null && state.hasEnded) {
            waits.supplyArrow(state.joinArrow.getAndSet(Recorder.NO_ARROW));
        }
        return true;
    }

    @Override
    public void joined(Thread thread, @Nullable Throwable interruption) {
        if (interruption == null && thread.isAlive()) {
            waits.leaveAtTimeout();
        } else {
            waits.leave(interruption == null);
        }
    }

    private static void beginStart(ThreadState parent, ThreadState child) {
        long arrow = parent.recorder.newArrow();
        child.startSlice = parent.recorder
                .begin(Categories.PTHREAD, EventNames.THREAD_START, System.nanoTime())
                .arg(Keys.THREAD, child.thread.getName())
                .arrowOut(arrow)
                .open();
        child.startArrow = child.startSlice == Recorder.NO_SLICE ? Recorder.NO_ARROW : arrow;
        child.parentTid = parent.recorder.track().tid();
    }

    @OutOfLine
    private static void beginLife(ThreadState state, String name) {
        state.runsSince = System.nanoTime();
        Recorder life = state.recorder.begin(Categories.PTHREAD, name, state.runsSince);
        if (JdkThreads.isVirtual(state.thread)) {
            life.arg(Keys.TID, life.track().tid());
            if (!state.thread.getName().isEmpty()) {
                life.arg(Keys.THREAD, state.thread.getName());
            }
        }
        state.joinArrow.set(life.newArrow());
        state.life = life.arrowIn(state.startArrow)
                .argIfPositive(Keys.PARENT_TID, state.parentTid)
                .arrowOut(state.joinArrow.get())
                .open();
    }

    @OutOfLine
    private void endLife(ThreadState state) {
        state.hasEnded = true;
        long now = System.nanoTime();
        if (state.recorder.isOpen(state.life)) {
            waits.wakers.endAndRelease(state.recorder, state.life, state.thread, now);
        } else {
            waits.wakers.releaseAll(EventNames.THREAD_EXIT, state.thread, Wakers.ANY_PHASE);
        }
        state.recorder.endAllBut(0, now);
    }

    private static void noteClocks(ThreadState state) {
        long cpuTime = CpuClock.ofCurrent();
        long now = System.nanoTime();
        SchedulerTimes scheduled = now - state.createdAt < SCHEDULED_NANOS
                ? null
                : SchedulerTimes.of(state.recorder.track().tid());
        state.recorder
                .amend(state.life)
                .argIfPositive(Keys.CPU, cpuTime)
                .argIfPositive(Keys.RUNNABLE, scheduled == null ? 0 : scheduled.runnableNanos());
        state.tasks.idle().annotate(state.recorder, now).commit();
    }

    private static void noteException(ThreadState state, int slice, @Nullable Throwable exception) {
        if (exception != null) {
            state.recorder
                    .amend(slice)
                    .arg(Keys.EXCEPTION, exception.getClass().getName())
                    .commit();
        }
    }
}
