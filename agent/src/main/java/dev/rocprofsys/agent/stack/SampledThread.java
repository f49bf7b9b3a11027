package dev.rocprofsys.agent.stack;

/** A thread as a profiler reports it. One that runs no Java, such as a collector's, has the {@code javaId} 0. */
public record SampledThread(long tid, long javaId, String name) {
    /** Whether it is one of the JVM's threads that run Java. Its other threads have no Java frames to draw. */
    boolean servesTheJvm() {
        return switch (name) {
            case "Notification Thread", "Service Thread", "Reference Handler", "Signal Dispatcher", "Attach Listener" ->
                true;
            default -> false;
        };
    }
}
