package dev.rocprofsys.core;

import java.util.Objects;

/** A thread of ours. It stays out of the trace and the application's thread group, and never keeps the JVM alive. */
public abstract class AgentThread extends Thread {
    /** Threads that the JDK or a library starts for us inherit the group. */
    public static final ThreadGroup GROUP = new ThreadGroup(rootGroup(), "rocprof-sys") {
        /** The application's default handler may well end the program. */
        @Override
        public void uncaughtException(Thread thread, Throwable fault) {
            try {
                Messages.warn("The thread \"" + thread.getName() + "\" has stopped: " + fault);
            } catch (OutOfMemoryError e) {
                // The JVM would print a line of its own.
            }
        }
    };

    protected AgentThread(String job) {
        super(GROUP, null, "rocprof-sys " + job, 0, false);
        setDaemon(true);
        setContextClassLoader(null);
    }

    /** Whether that is the name of one of ours. JDK 27 tells the kernel only the two ends of a long name. */
    public static boolean isNameOfOne(String name) {
        return name.startsWith("rocprof-sys ") || name.startsWith("rocprof..");
    }

    /** Waits for the end. An interrupt belongs to the application, so it neither shortens the wait nor gets lost. */
    public final boolean endsWithin(long millis) {
        long deadline = System.nanoTime() + millis * 1_000_000;
        boolean interrupted = false;
        while (isAlive() && System.nanoTime() - deadline < 0) {
            try {
                join(10);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            currentThread().interrupt();
        }
        return !isAlive();
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = Objects.requireNonNull(currentThread().getThreadGroup());
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
