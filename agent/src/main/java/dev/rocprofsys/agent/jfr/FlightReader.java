package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that starts Flight Recorder, whose own threads thereby join the agent's group, and reads its events. */
class FlightReader extends AgentThread {
    private static final long START_TIMEOUT_NANOS = 10_000_000_000L;
    private static final long FINISH_TIMEOUT_NANOS = 3_000_000_000L;
    private static final long STEP_NANOS = 1_000_000;

    private final Recording recording;
    private volatile @Nullable FlightStream running;

    FlightReader(Recording recording) {
        super("jfr");
        this.recording = recording;
    }

    void startAndAwait() {
        start();
        long deadline = System.nanoTime() + START_TIMEOUT_NANOS;
        while (running == null && isAlive() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(STEP_NANOS);
        }
    }

    @Override
    public void run() {
        try {
            JfrInternals jfr = new JfrInternals();
            TickClock clock = new TickClock(jfr::ticks, System::nanoTime);
            LateSlices slices = new LateSlices(recording.buffers(), clock);
            FlightStream stream = new FlightStream(families(slices, clock), recording.losses());
            try (jdk.jfr.Recording flight = stream.recording()) {
                DeferredShutdown.install(jfr, flight, this::finish);
                flight.start();
                running = stream;
                recording.add(new Source() {
                    @Override
                    public void windDown() {
                        finish();
                    }
                });
                if (recording.isFinishing()) {
                    stream.markEnd();
                }
                clock.calibrate();
                stream.follow(() -> {
                    slices.release();
                    clock.calibrate();
                });
            } finally {
                DeferredShutdown.forget(stream.recording());
            }
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            recording.losses().disable(FlightEvents.FEATURE, e.toString());
        }
    }

    List<EventFamily> families(LateSlices slices, TickClock clock) {
        AgentWork agentWork = new AgentWork();
        return List.of(new JvmActivity(slices, agentWork), new ApplicationEvents(slices));
    }

    /** Waits until the events so far are in the buffers. */
    private void finish() {
        FlightStream stream = running;
        if (stream == null || !isAlive() || stream.isEndMarked()) {
            return;
        }
        stream.markEnd();
        long deadline = System.nanoTime() + FINISH_TIMEOUT_NANOS;
        while (isAlive() && System.nanoTime() - deadline < 0) {
            // The stream looks for news once a second, or when interrupted.
            interrupt();
            LockSupport.parkNanos(STEP_NANOS);
        }
        if (isAlive()) {
            stream.reportGap();
        }
    }
}
