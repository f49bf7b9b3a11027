package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.ProcessEvents;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.WaitKind;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Child processes: their starts, their lives and the waits for them. */
public final class ProcessProbe extends ProcessEvents {
    private final Threads threads;
    private final Waits waits;
    private final boolean recordsArguments;

    /** The child that a thread is in the middle of spawning. */
    @SuppressWarnings("ThreadLocalUsage") // One for each recording, and emptied after each spawn.
    private final ThreadLocal<Child> spawning = new ThreadLocal<>();

    public ProcessProbe(Threads threads, Waits waits, boolean recordsArguments) {
        this.threads = threads;
        this.waits = waits;
        this.recordsArguments = recordsArguments;
    }

    /** An arrow from the life of the child that is being spawned, to the JVMs that it turns out to be or to start. */
    public long newArrowToChild() {
        Child child = spawning.get();
        if (child == null) {
            return Recorder.NO_ARROW;
        }
        child.arrowToJvms = child.parent.newArrow();
        return child.arrowToJvms;
    }

    @Override
    public boolean spawning(ProcessBuilder builder) {
        ThreadState state = threads.current();
        if (state == null || !state.recorder.records(Categories.FORK)) {
            return false;
        }
        spawning.set(new Child(state.recorder, new ChildCommand(builder.command(), recordsArguments)));
        return true;
    }

    @Override
    public void spawned(@Nullable Process process, @Nullable Throwable failure) {
        Child child = spawning.get();
        spawning.remove();
        if (process != null) {
            child.parent.amend(child.start).arg(Keys.PID, process.pid()).commit();
            child.beginLife(process);
        } else if (failure != null) {
            child.parent.amend(child.start).arg(Keys.ERROR, describe(failure)).commit();
        }
        child.parent.end(child.start);
    }

    /** {@link Process#onExit} would tell us too, but it runs in the common pool. */
    @Override
    public void watchingExit(boolean reaps, @Nullable CompletableFuture<?> exitStatus) {
        Child child = reaps ? spawning.get() : null;
        if (child != null) {
            child.exitStatus = exitStatus;
        }
    }

    @Override
    public boolean waitingFor(Process child) {
        return child.isAlive() && waits.enterBlocked(WaitKind.PROCESS, child);
    }

    @Override
    public void waitedFor(@Nullable Throwable interrupt) {
        waits.leave(interrupt == null);
    }

    /** The cause has the system's reason. The exception itself repeats the command, which may hold a secret. */
    private static String describe(Throwable failure) {
        return failure.getCause() instanceof IOException cause && cause.getMessage() != null
                ? cause.getMessage().strip()
                : failure.getClass().getName();
    }

    /** The spawning thread begins a child's life, and the future hands its recorder over to the JDK's reaper. */
    private final class Child implements Consumer<Object> {
        final Recorder parent;
        final int start;
        long arrowToJvms;

        @Nullable
        CompletableFuture<?> exitStatus;

        private final String program;
        private final long time;
        private final long arrow;
        private @Nullable Recorder recorder;
        private @Nullable Process process;
        private int life;

        Child(Recorder parent, ChildCommand command) {
            long arrowToLife = parent.newArrow();
            this.parent = parent;
            this.program = command.program();
            this.start = parent.begin(Categories.FORK, EventNames.PROCESS_START, System.nanoTime())
                    .arg(Keys.COMMAND, command.text())
                    .arrowOut(arrowToLife)
                    .open();
            this.time = System.nanoTime();
            this.arrow = start == Recorder.NO_SLICE ? Recorder.NO_ARROW : arrowToLife;
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        void beginLife(Process started) {
            process = started;
            recorder = exitStatus == null
                    ? null
                    : threads.buffers().newRecorder(Track.named(EventNames.CHILD_PROCESSES_TRACK));
            if (recorder != null && exitStatus != null) {
                life = recorder.begin(Categories.FORK, EventNames.PROCESS_PREFIX + program, time)
                        .arg(Keys.PID, started.pid())
                        .arrowIn(arrow)
                        .arrowOut(arrowToJvms)
                        .open();
                // The stage added last runs first, so the end is recorded before the JDK's own stage wakes any waiter.
                exitStatus.thenAccept(this);
            }
        }

        @Override
        public void accept(Object status) {
            Recorder child = Objects.requireNonNull(recorder);
            child.amend(life)
                    .arg(Keys.EXIT_CODE, ((Integer) status).longValue())
                    .commit();
            waits.wakers.endAndRelease(child, life, Objects.requireNonNull(process), System.nanoTime());
            child.finish();
        }
    }
}
