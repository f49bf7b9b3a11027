package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** Contended locks of {@code java.util.concurrent}. The hooks are on the slow paths, so a free lock costs nothing. */
public final class LockProbe extends Probe {
    private static final String PACKAGE = "java/util/concurrent/locks/";
    private static final List<String> LOCKS = List.of("ReentrantLock", "ReentrantReadWriteLock", "StampedLock");

    private final Tasks tasks;

    public LockProbe(Tasks tasks) {
        super("contended locks", tasks.losses());
        this.tasks = tasks;
        Acquire acquire = new Acquire();
        around(PACKAGE + "AbstractQueuedSynchronizer.acquire(L", THIS, argument(0), acquire);
        around(PACKAGE + "AbstractQueuedLongSynchronizer.acquire(L", THIS, argument(0), acquire);
        around(PACKAGE + "StampedLock.acquireRead(|acquireWrite(", THIS, NOTHING, acquire);
    }

    private final class Acquire extends ProbeHook {
        /** A thread that has a node already is coming back from a condition. */
        @Override
        public long enter(Object synchronizer, @Nullable Object node) {
            String lock = synchronizer instanceof StampedLock
                    ? "StampedLock"
                    : synchronizer.getClass().getNestHost().getSimpleName();
            if (node != null || !LOCKS.contains(lock) || tasks.waits.awaited() != null || tasks.waits.isIdleWorker()) {
                return 0;
            }
            ThreadState state = tasks.threads.current();
            if (state == null) {
                return 0;
            }
            Names names = tasks.threads.buffers().names();
            return state.recorder
                    .begin(names.of(Categories.PTHREAD), names.of(lock + ".lock"))
                    .arg(names.of("lock"), lock + "@" + Integer.toHexString(System.identityHashCode(synchronizer)))
                    .open();
        }

        @Override
        public void exit(
                long slice, Object synchronizer, Object node, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState state = tasks.threads.current();
            if (state != null) {
                state.recorder.end((int) slice);
            }
        }
    }
}
