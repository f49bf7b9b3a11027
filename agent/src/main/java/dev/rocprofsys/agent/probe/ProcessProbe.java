package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.Waits;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Child processes. Every way of spawning ends in one private method of {@link ProcessBuilder}, and the JDK's reaper
 * completes a future when the child ends, whether or not anyone waits.
 */
public final class ProcessProbe extends Probe {
    private final Threads threads;
    private final Waits waits;
    private final Names names;
    private final Name category;
    private final boolean withArguments;

    public ProcessProbe(Tasks tasks, boolean withArguments) {
        super("child processes", tasks.losses());
        this.withArguments = withArguments;
        this.threads = tasks.threads;
        this.waits = tasks.waits;
        this.names = threads.buffers().names();
        this.category = names.of(Categories.FORK);
        around("java/lang/ProcessBuilder.start([", THIS, NOTHING, new Spawning());
        around("java/lang/ProcessHandleImpl.completion(", argument(1), NOTHING, new Reaping());
        around("java/lang/ProcessImpl.waitFor(", THIS, NOTHING, new WaitFor());
    }

    private final class Spawning extends ProbeHook {
        @Override
        public long enter(Object builder, Object unused) {
            ThreadState state = threads.current();
            if (state == null || !state.recorder.records(category)) {
                return 0;
            }
            ChildCommand command = new ChildCommand(((ProcessBuilder) builder).command(), withArguments);
            Recorder recorder = state.recorder;
            long arrow = recorder.newArrow();
            int slice = recorder.begin(category, names.of("ProcessBuilder.start"))
                    .arg(names.of("command"), command.text())
                    .arrowOut(arrow)
                    .open();
            state.spawn = new Spawn(
                    command.program(), System.nanoTime(), slice == Recorder.NO_SLICE ? Recorder.NO_ARROW : arrow);
            return Tokens.of(slice);
        }

        @Override
        public void exit(
                long token, Object builder, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState state = threads.current();
            if (state == null || !(state.spawn instanceof Spawn spawn)) {
                return;
            }
            state.spawn = null;
            int slice = Tokens.slice(token);
            if (result instanceof Process process) {
                state.recorder.amend(slice).arg(names.of("pid"), process.pid()).commit();
                spawn.beginLife(process, state.arrowToChild);
            } else if (thrown != null) {
                state.recorder
                        .amend(slice)
                        .arg(names.of("error"), describe(thrown))
                        .commit();
            }
            state.arrowToChild = Recorder.NO_ARROW;
            state.recorder.end(slice);
        }

        /** The cause has the system's reason. The exception itself repeats the command, which may hold a secret. */
        private static String describe(Throwable failure) {
            return failure.getCause() instanceof IOException cause && cause.getMessage() != null
                    ? cause.getMessage().strip()
                    : failure.getClass().getName();
        }
    }

    /** {@link Process#onExit} would tell us too, but it runs in the common pool. */
    private final class Reaping extends ProbeHook {
        @Override
        public long enter(Object shouldReap, Object unused) {
            return (Boolean) shouldReap ? 1 : 0;
        }

        @Override
        public void exit(
                long token, Object shouldReap, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState state = threads.current();
            if (state != null && state.spawn instanceof Spawn spawn) {
                spawn.exitStatus = (CompletableFuture<?>) result;
            }
        }
    }

    private final class WaitFor extends ProbeHook {
        @Override
        public long enter(Object process, Object unused) {
            return ((Process) process).isAlive() ? waits.begin("Process.waitFor", process, Waits.ANY_PHASE) : 0;
        }

        @Override
        public void exit(
                long token, Object process, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            waits.end(thrown == null && !Boolean.FALSE.equals(result));
        }
    }

    /** One child. The spawning thread begins its life, and the future hands the recorder over to the reaper. */
    private final class Spawn implements Consumer<Object> {
        private final String program;
        private final long time;
        private final long arrow;
        private @Nullable CompletableFuture<?> exitStatus;
        private @Nullable Recorder recorder;
        private @Nullable Process process;
        private int life;

        Spawn(String program, long time, long arrow) {
            this.program = program;
            this.time = time;
            this.arrow = arrow;
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        void beginLife(Process process, long arrowToChild) {
            if (exitStatus == null) {
                return;
            }
            this.process = process;
            recorder = threads.buffers().newRecorder(Track.named("Child processes"));
            if (recorder != null) {
                life = recorder.begin(category, names.of("process " + program), time)
                        .arg(names.of("pid"), process.pid())
                        .arrowIn(arrow)
                        .arrowOut(arrowToChild)
                        .open();
                // The stage added last runs first, so the end is recorded before the JDK's own stage wakes any waiter.
                exitStatus.thenAccept(this);
            }
        }

        @Override
        public void accept(Object status) {
            Recorder child = Objects.requireNonNull(recorder);
            child.amend(life)
                    .arg(names.of("exit_code"), ((Integer) status).longValue())
                    .commit();
            waits.endAndRelease(child, life, Objects.requireNonNull(process), System.nanoTime());
            child.finish();
        }
    }
}
