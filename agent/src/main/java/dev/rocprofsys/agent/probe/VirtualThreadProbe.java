package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Virtual threads. Each has a recorder of its own, so it does not matter which carriers it runs on. */
public final class VirtualThreadProbe extends Probe {
    private final Tasks tasks;
    private final Threads threads;
    private final Names names;
    private final Name category;

    public VirtualThreadProbe(Tasks tasks) {
        super("virtual threads", tasks.losses());
        this.tasks = tasks;
        this.threads = tasks.threads;
        this.names = threads.buffers().names();
        this.category = names.of(Categories.PTHREAD);
        if (Runtime.version().feature() >= 21) {
            around("java/lang/VirtualThread.start(L", THIS, NOTHING, new Start());
            around("java/lang/VirtualThread.run(L", THIS, NOTHING, new Run());
        }
    }

    private Recorder identify(Recorder event, Thread thread) {
        String name = thread.getName();
        return name.isEmpty() ? event : event.arg(names.of("thread"), name);
    }

    private final class Start extends ProbeHook {
        @Override
        public long enter(Object started, Object unused) {
            // A first sleep would load it while JDK 21 switches threads, when no class is shown to an agent.
            Objects.requireNonNull(FutureTask.class);
            Thread thread = (Thread) started;
            ThreadState parent = threads.current();
            if (parent == null || thread.isAlive() || !parent.recorder.records(category)) {
                return 0;
            }
            tasks.submissions.starting(parent, thread);
            long arrow = parent.recorder.newArrow();
            int slice = parent.recorder
                    .begin(category, names.of("Thread.start"))
                    .arg(names.of("thread"), thread.getName())
                    .arrowOut(arrow)
                    .open();
            tasks.virtualThreads.started(thread, arrow, parent.recorder.track().tid());
            return slice;
        }

        @Override
        public void exit(
                long slice, Object thread, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState parent = threads.current();
            if (parent != null) {
                parent.recorder.end((int) slice);
            }
        }
    }

    /** Early updates of JDK 21 mount the thread inside this method, so it need not be the current one. */
    private final class Run extends ProbeHook {
        @Override
        public long enter(Object running, Object unused) {
            Thread thread = (Thread) running;
            ThreadState state = threads.buffers().records(category) ? threads.introduce(thread) : null;
            if (state == null) {
                return 0;
            }
            Recorder life = state.recorder
                    .begin(category, names.of("VirtualThread.run"))
                    .arg(names.of("tid"), state.recorder.track().tid());
            state.life = tasks.virtualThreads
                    .annotate(thread, identify(life, thread), names.of("parent_tid"))
                    .open();
            return 1;
        }

        @Override
        public void exit(
                long token, Object thread, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState state = threads.find((Thread) thread);
            if (state != null) {
                tasks.waits.endAndRelease(state.recorder, state.life, thread, System.nanoTime());
            }
        }
    }
}
