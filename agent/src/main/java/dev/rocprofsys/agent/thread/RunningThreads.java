package dev.rocprofsys.agent.thread;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Puts the threads that ran before the agent attached into the trace. */
public final class RunningThreads {
    private RunningThreads() {}

    /** Must come before the probes, while nothing else writes to these threads' recorders. */
    public static void adopt(Threads threads, String tag) {
        Names names = threads.buffers().names();
        List<ThreadState> adopted = new ArrayList<>();
        for (Thread thread : ofApplication()) {
            ThreadState state = threads.add(thread);
            if (state == null) {
                continue;
            }
            state.startReturned(true);
            // The oldest is main, unless that has returned.
            if (adopted.isEmpty()) {
                state.runProgram(state.recorder.open(names.of(Categories.HOST), names.of(tag)));
            } else {
                state.life = state.recorder
                        .begin(names.of(Categories.PTHREAD), names.of(EventNames.THREAD_LIFE))
                        .arg(names.of(Keys.ALREADY_RUNNING), true)
                        .open();
            }
            adopted.add(state);
        }
        KernelIds.search(adopted);
    }

    /** The JVM's own threads are in the root group, and a recording from the start does not show them either. */
    private static List<Thread> ofApplication() {
        ThreadGroup root = Objects.requireNonNull(AgentThread.GROUP.getParent());
        Thread[] all = new Thread[2 * root.activeCount()];
        return Arrays.stream(all, 0, root.enumerate(all))
                .filter(thread -> thread.getThreadGroup() != root)
                .sorted(Comparator.comparing(Thread::isDaemon).thenComparing(KernelIds::javaId))
                .toList();
    }
}
