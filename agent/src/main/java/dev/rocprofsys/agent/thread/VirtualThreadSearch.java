package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.internals.Synchronizers;
import dev.rocprofsys.agent.internals.ThreadContainers;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.core.recording.SourceThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds virtual threads that stay blocked although nothing records them, so that their hangs show too. They are those that
 * the throttle has left out, and those from before the recording began. They pay nothing until they are found.
 */
public final class VirtualThreadSearch implements Source {
    private static final long INTERVAL_NANOS = 200_000_000;
    private static final int MAX_SEARCHED = 10_000;
    private static final int MAX_ADOPTED_AT_ONCE = 100;
    private static final int MAX_ADOPTED_ALIVE = 1_000;

    private final Recording recording;
    private final Threads threads;
    private volatile boolean wanted;
    private boolean launched;

    public VirtualThreadSearch(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
    }

    /** Any thread may say that there may be something to find. */
    public void want() {
        if (!wanted) {
            wanted = true;
        }
    }

    @Override
    public void poll() {
        if (wanted && !launched && JdkThreads.hasVirtual()) {
            new Searcher().launch();
            launched = true;
        }
    }

    @Override
    public void stop() {}

    private final class Searcher extends SourceThread {
        /** Threads that wait for locks have places of their own, so that idle ones cannot hide a deadlock. */
        private final List<Thread> atLocks = new ArrayList<>();

        private final List<Thread> others = new ArrayList<>();

        /** Ids only grow, so a thread with an id up to this one was there at the last search. */
        private long newestId = JdkThreads.idOf(this);

        Searcher() {
            super(VirtualThreadSearch.this.recording, "virtual threads", "hangs of unrecorded virtual threads");
        }

        @Override
        protected void work() throws ReflectiveOperationException {
            if (!recording.sleepUntil(System.nanoTime() + INTERVAL_NANOS) || !awaitRoom()) {
                return;
            }
            ThreadContainers containers = new ThreadContainers();
            do {
                if (threads.buffers().isRecording()) {
                    adoptOldOnes(containers.threads(MAX_SEARCHED));
                }
            } while (recording.sleepUntil(System.nanoTime() + INTERVAL_NANOS));
        }

        private void adoptOldOnes(List<Thread> all) {
            List<Thread> waitingForLocks = new ArrayList<>();
            List<Thread> waitingOtherwise = new ArrayList<>();
            long old = newestId;
            for (Thread thread : all) {
                newestId = Math.max(newestId, JdkThreads.idOf(thread));
                if (JdkThreads.idOf(thread) <= old
                        && JdkThreads.isVirtual(thread)
                        && !JdkThreads.isPoller(thread)
                        && thread.getState() != Thread.State.RUNNABLE) {
                    (waitsForALock(thread) ? waitingForLocks : waitingOtherwise).add(thread);
                }
            }
            adoptSome(waitingForLocks, atLocks);
            adoptSome(waitingOtherwise, others);
        }

        private void adoptSome(List<Thread> candidates, List<Thread> adopted) {
            adopted.removeIf(thread -> !thread.isAlive());
            int limit = Math.min(adopted.size() + MAX_ADOPTED_AT_ONCE, MAX_ADOPTED_ALIVE);
            for (Thread thread : candidates) {
                if (adopted.size() < limit && threads.adopt(thread)) {
                    adopted.add(thread);
                }
            }
        }

        private static boolean waitsForALock(Thread thread) {
            return thread.getState() == Thread.State.BLOCKED
                    || Synchronizers.ownerOf(LockSupport.getBlocker(thread)) != null;
        }
    }
}
