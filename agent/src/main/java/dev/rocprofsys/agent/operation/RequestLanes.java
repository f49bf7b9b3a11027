package dev.rocprofsys.agent.operation;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The row of requests. Those that overlap need a lane each, which a thread borrows for one slice. */
final class RequestLanes {
    private static final int MAX_LANES = 4096;
    private static final long BORROWED = Long.MAX_VALUE;

    private final Buffers buffers;
    private final Name category;
    private final long origin = System.nanoTime() - Long.MAX_VALUE / 4;
    /** When each lane's last slice ends, counted from an origin that is before all requests. */
    private final AtomicLongArray ends = new AtomicLongArray(MAX_LANES);

    private final @Nullable Recorder[] recorders = new Recorder[MAX_LANES];

    RequestLanes(Buffers buffers) {
        this.buffers = buffers;
        this.category = buffers.names().of(Categories.HTTP);
    }

    void draw(Name name, Exchange exchange, long arrowToAnswer, long end) {
        for (int lane = 0; lane < MAX_LANES; lane++) {
            long free = ends.get(lane);
            if (free < exchange.arrival - origin && ends.compareAndSet(lane, free, BORROWED)) {
                try {
                    draw(lane, name, exchange, arrowToAnswer, end);
                } finally {
                    ends.set(lane, end - origin);
                }
                return;
            }
        }
        buffers.losses().drop(Losses.Cause.MEMORY, 1);
    }

    private void draw(int lane, Name name, Exchange exchange, long arrowToAnswer, long end) {
        if (recorders[lane] == null) {
            recorders[lane] = buffers.newRecorder(Track.named(EventNames.REQUESTS_TRACK));
        }
        Recorder recorder = recorders[lane];
        if (recorder != null) {
            int slice = recorder.beginLate(category, name, exchange.arrival)
                    .argIfPositive(Keys.STATUS, exchange.status)
                    .argIfPositive(Keys.QUEUE_WAIT, exchange.start - exchange.arrival)
                    .arrowOut(exchange.arrow)
                    .arrowOut(arrowToAnswer)
                    .open();
            recorder.end(slice, end);
        }
    }
}
