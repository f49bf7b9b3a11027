package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.Waits;
import dev.rocprofsys.agent.thread.CpuClock;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import org.jspecify.annotations.Nullable;

/**
 * Platform threads. A subclass that overrides {@code run} passes no JDK code on its way in, so the starter opens the
 * new thread's life for it.
 */
public final class ThreadProbe extends Probe {
    private final Tasks tasks;
    private final Threads threads;
    private final Name category;
    private final Name start;
    private final Name run;
    private final Name threadKey;
    private final Name parentKey;
    private final Name cpuKey;
    private final Name exceptionKey;

    public ThreadProbe(Tasks tasks) {
        super("threads", tasks.losses());
        this.tasks = tasks;
        this.threads = tasks.threads;
        Names names = threads.buffers().names();
        category = names.of(Categories.PTHREAD);
        start = names.of("Thread.start");
        run = names.of("Thread.run");
        threadKey = names.of("thread");
        parentKey = names.of("parent_tid");
        cpuKey = names.of("cpu_ns");
        exceptionKey = names.of("exception");
        around("java/lang/Thread.start(", THIS, NOTHING, new Start());
        before("java/lang/Thread.run(", NOTHING, NOTHING, new Run());
        around("java/lang/Thread.setName(", THIS, NOTHING, new Rename());
        before("java/lang/Thread.dispatchUncaughtException(", argument(0), NOTHING, new Uncaught());
        before("java/lang/Thread.exit(", NOTHING, NOTHING, new Exit());
        around("java/lang/Thread.join(J|join(L", THIS, NOTHING, new Join());
    }

    private final class Start extends ProbeHook {
        @Override
        public long enter(Object started, Object unused) {
            Thread thread = (Thread) started;
            if (thread instanceof AgentThread || threads.find(thread) != null) {
                return 0;
            }
            ThreadState parent = threads.current();
            if (parent != null) {
                tasks.submissions.starting(parent, thread);
            }
            ThreadState child = threads.buffers().records(category) ? threads.add(thread) : null;
            if (child == null) {
                return 0;
            }
            CpuClock.warmUp();
            int slice = Recorder.NO_SLICE;
            long arrow = Recorder.NO_ARROW;
            if (parent != null) {
                arrow = parent.recorder.newArrow();
                slice = parent.recorder
                        .begin(category, start)
                        .arg(threadKey, thread.getName())
                        .arrowOut(arrow)
                        .open();
            }
            child.recorder.begin(category, run).arrowIn(slice == Recorder.NO_SLICE ? Recorder.NO_ARROW : arrow);
            if (parent != null) {
                child.recorder.arg(parentKey, parent.recorder.track().tid());
            }
            child.joinArrow.set(child.recorder.newArrow());
            child.life = child.recorder.arrowOut(child.joinArrow.get()).open();
            return Tokens.of(slice);
        }

        @Override
        public void exit(
                long token, Object started, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState child = threads.find((Thread) started);
            if (child != null) {
                child.startReturned(thrown == null);
            }
            ThreadState parent = threads.current();
            if (parent != null) {
                if (thrown != null) {
                    parent.recorder
                            .amend(Tokens.slice(token))
                            .arg(exceptionKey, thrown.getClass().getName())
                            .commit();
                }
                parent.recorder.end(Tokens.slice(token));
            }
        }
    }

    /** Only the thread itself can read its kernel id. */
    private final class Run extends ProbeHook {
        @Override
        public long enter(Object unused, Object alsoUnused) {
            if (threads.find(Thread.currentThread()) != null) {
                threads.current();
            }
            return 0;
        }
    }

    private final class Rename extends ProbeHook {
        @Override
        public long enter(Object thread, Object unused) {
            return threads.find((Thread) thread) == null ? 0 : 1;
        }

        @Override
        public void exit(
                long token, Object renamed, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            Thread thread = (Thread) renamed;
            ThreadState state = thread == Thread.currentThread() ? threads.current() : threads.find(thread);
            if (state != null && state.recorder.track().isThread()) {
                state.recorder.track().rename(thread.getName());
            }
        }
    }

    private final class Uncaught extends ProbeHook {
        @Override
        public long enter(Object exception, Object unused) {
            ThreadState state = threads.current();
            if (state != null) {
                state.recorder
                        .amend(state.life)
                        .arg(exceptionKey, exception.getClass().getName())
                        .commit();
            }
            return 0;
        }
    }

    private final class Exit extends ProbeHook {
        @Override
        public long enter(Object unused, Object alsoUnused) {
            ThreadState state = threads.find(Thread.currentThread()) == null ? null : threads.current();
            if (state == null) {
                return 0;
            }
            long now = System.nanoTime();
            boolean lives = state.recorder.isOpen(state.life);
            long cpuTime = lives && !state.runsProgram() ? CpuClock.ofCurrent() : -1;
            if (cpuTime >= 0) {
                state.recorder.amend(state.life).arg(cpuKey, cpuTime).commit();
            }
            if (state.runsProgram()) {
                state.recorder.endAllBut(lives ? 1 : 0, now);
                // The program's slice outlives this thread, and ends with the last reading of its clock.
                state.recorder.track().cpuTime();
                tasks.waits.release("Thread.exit", Thread.currentThread(), Waits.ANY_PHASE);
            } else {
                tasks.waits.endAndRelease(state.recorder, state.life, Thread.currentThread(), now);
                state.recorder.endAllBut(0, now);
            }
            return 0;
        }
    }

    private final class Join extends ProbeHook {
        /** The token of a join that has not claimed the thread's own arrow. */
        private static final long REGISTERED = 1;

        @Override
        public long enter(Object joined, Object unused) {
            Thread thread = (Thread) joined;
            if (thread instanceof AgentThread
                    || !thread.isAlive()
                    || tasks.waits.beginUnregistered("Thread.join", thread, Waits.ANY_PHASE) == 0) {
                return 0;
            }
            ThreadState state = threads.find(thread);
            long arrow = state == null ? Recorder.NO_ARROW : state.joinArrow.getAndSet(Recorder.NO_ARROW);
            if (arrow != Recorder.NO_ARROW || (state == null && !Threads.isVirtual(thread))) {
                // A thread that we do not know will not tell us of its end.
                tasks.waits.supplyArrow(arrow);
            } else {
                tasks.waits.register(thread);
            }
            return arrow != Recorder.NO_ARROW ? arrow : REGISTERED;
        }

        @Override
        public void exit(
                long arrow, Object joined, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            boolean ended = !((Thread) joined).isAlive();
            ThreadState state = ended || arrow == REGISTERED ? null : threads.find((Thread) joined);
            if (state != null) {
                state.joinArrow.set(arrow);
            }
            tasks.waits.end(ended);
        }
    }
}
