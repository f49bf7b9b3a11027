package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.agent.internals.JdkInternals;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Messages;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Flight Recorder's shutdown hook ends every recording and deletes the repository, while the application's hooks still
 * run. This one takes its place and ends only the application's recordings, which those hooks may be waiting for.
 */
final class DeferredShutdown extends AgentThread {
    /** The agent's recordings by id, each with its last words. */
    private static final Map<Long, Runnable> OURS = new ConcurrentHashMap<>();

    private static boolean installed;

    private final JfrInternals jfr;

    private DeferredShutdown(JfrInternals jfr) {
        super("jfr shutdown");
        this.jfr = jfr;
    }

    /** Has {@code lastWords} run after the application's hooks, and Flight Recorder's own hook after that. */
    @SuppressWarnings("DoNotCall") // The original's run() is called, since a new thread would show in the trace.
    static synchronized void install(JfrInternals jfr, Recording ours, Runnable lastWords) {
        OURS.put(ours.getId(), lastWords);
        if (installed) {
            return;
        }
        installed = true;
        Thread original = jfr.shutdownHook();
        JdkInternals.runBeforeFinalizer(() -> {
            try {
                OURS.values().forEach(Runnable::run);
            } finally {
                original.run();
            }
        });
        Runtime.getRuntime().removeShutdownHook(original);
        Runtime.getRuntime().addShutdownHook(new DeferredShutdown(jfr));
    }

    static void forget(Recording ours) {
        OURS.remove(ours.getId());
    }

    @Override
    public void run() {
        jfr.announceShutdown();
        for (Recording recording : FlightRecorder.getFlightRecorder().getRecordings()) {
            // Only the original hook can make up a file name.
            boolean needsName = recording.getDumpOnExit() && recording.getDestination() == null;
            if (!OURS.containsKey(recording.getId()) && recording.getState() == RecordingState.RUNNING && !needsName) {
                stop(recording);
            }
        }
    }

    private static void stop(Recording recording) {
        try {
            recording.stop();
        } catch (IllegalStateException e) {
            Messages.detail("The application has stopped recording " + recording.getName() + " itself");
        }
    }
}
