package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Draws completed commands on the tracks of their queues, in each of the drain's passes. */
final class QueueTracks implements Source {
    /** A program may make and release queues for as long as it runs. */
    private static final int MAX_OPEN_TRACKS = 256;

    /** A driver that hangs may hold up the JVM's exit this long. */
    private static final long LAST_POLL_MILLIS = 500;

    private final Tracer tracer;
    private final ClOutput output;
    private final EventPoller poller;
    private final Name category;
    private final Map<CommandQueue, Lanes> tracks = new HashMap<>();
    private boolean stopped;

    QueueTracks(Tracer tracer, ClOutput output, EventPoller poller) {
        this.tracer = tracer;
        this.output = output;
        this.poller = poller;
        this.category = output.name(Categories.OPENCL);
    }

    @Override
    public void windDown() {
        if (!poller.finishWithin(LAST_POLL_MILLIS)) {
            tracer.disable("its driver did not answer within " + LAST_POLL_MILLIS + " ms at exit");
        }
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public void deliver(Sink sink) throws IOException {
        for (CommandQueue.Completed done = poller.takeCompleted(); done != null; done = poller.takeCompleted()) {
            EnqueuedCommand command = done.command();
            if (output.recording().selects(command.calledAt())) {
                Details details = command.sizes(output);
                details.arrowsIn().add(command.arrow());
                tracks.computeIfAbsent(
                                command.queue(),
                                queue -> new Lanes(sink, output.losses(), () -> Track.ofDevice(queue.track)))
                        .draw(done.begin(), done.end(), category, command.name(), details);
            }
        }
        if (stopped || tracks.size() > MAX_OPEN_TRACKS) {
            tracks.values().forEach(Lanes::close);
            tracks.clear();
        }
    }
}
