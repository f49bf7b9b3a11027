package dev.rocprofsys.core;

import java.util.Objects;

/** A thread of ours. It stays out of the trace and the application's thread group, and never keeps the JVM alive. */
public abstract class AgentThread extends Thread {
    /** Threads that the JDK or a library starts for us inherit the group. */
    public static final ThreadGroup GROUP = new ThreadGroup(rootGroup(), "rocprof-sys");

    protected AgentThread(String job) {
        super(GROUP, null, "rocprof-sys " + job, 0, false);
        setDaemon(true);
        setContextClassLoader(null);
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = Objects.requireNonNull(currentThread().getThreadGroup());
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
