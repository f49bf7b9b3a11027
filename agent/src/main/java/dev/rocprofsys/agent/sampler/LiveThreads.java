package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.core.AgentThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** The platform threads that are alive. Listing them stops none. */
final class LiveThreads {
    private LiveThreads() {}

    static int count() {
        return Objects.requireNonNull(AgentThread.GROUP.getParent()).activeCount();
    }

    static List<Thread> ofAgent() {
        return in(AgentThread.GROUP);
    }

    static List<Thread> ofApplication() {
        List<Thread> threads = in(Objects.requireNonNull(AgentThread.GROUP.getParent()));
        for (Iterator<Thread> all = threads.iterator(); all.hasNext(); ) {
            if (all.next().getThreadGroup() == AgentThread.GROUP) {
                all.remove();
            }
        }
        return threads;
    }

    private static List<Thread> in(ThreadGroup group) {
        Thread[] threads = new Thread[2 * group.activeCount()];
        int count = group.enumerate(threads);
        return new ArrayList<>(Arrays.asList(threads).subList(0, count));
    }
}
