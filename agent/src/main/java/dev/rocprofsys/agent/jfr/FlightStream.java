package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.Losses;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** A recording, and the stream that follows it through Flight Recorder's repository on disk. */
final class FlightStream {
    private static final long MAX_REPOSITORY_BYTES = 64 << 20;
    private static final long RETRY_NANOS = 100_000_000;
    private static final String NAME = "rocprof-sys";
    private static final String RECORDING_EVENT = "jdk.ActiveRecording";
    private static final String FLUSH_EVENT = "jdk.Flush";
    private static final String OVERFLOW_EVENT = "jdk.DataLoss";

    private final Recording recording = new Recording();

    /** Its own, since the agent may have two streams, and each sees all events. */
    private final String markerName = NAME + " end " + recording.getId();

    private final List<EventFamily> families;
    private final Losses losses;
    private volatile @Nullable Recording marker;
    private long lastFlush;
    private boolean sawMarker;

    FlightStream(List<EventFamily> families, Losses losses) {
        this.families = families;
        this.losses = losses;
        recording.setName(NAME);
        recording.setMaxSize(MAX_REPOSITORY_BYTES);
        recording.enable(FLUSH_EVENT);
        recording.enable(OVERFLOW_EVENT);
        families.forEach(family -> family.enable(recording));
    }

    Recording recording() {
        return recording;
    }

    /** Delivers events until the mark of {@link #markEnd}, and calls {@code afterBatch} about once a second. */
    void follow(Runnable afterBatch) throws IOException {
        followFrom(recording.getStartTime(), afterBatch);
        // A stream ends without a word when the size limit takes a file that it has yet to read.
        while (!sawMarker) {
            reportGap();
            LockSupport.parkNanos(RETRY_NANOS);
            followFrom(Instant.now(), afterBatch);
        }
        Objects.requireNonNull(marker).close();
    }

    boolean isEndMarked() {
        return marker != null;
    }

    /**
     * A new recording starts a new file and announces itself there, so the stream finds the announcement after every
     * earlier event. {@code RecordingStream.stop} would do, but JDK 17 lacks it.
     */
    void markEnd() {
        if (recording.getState() != RecordingState.RUNNING) {
            losses.disable(FlightEvents.FEATURE, "the application stopped the recording named " + NAME);
        }
        // Closed only once the stream has read it, since that may delete the file.
        Recording marker = new Recording();
        this.marker = marker;
        marker.setName(markerName);
        marker.enable(RECORDING_EVENT);
        marker.start();
        marker.stop();
    }

    void reportGap() {
        losses.disable("some " + FlightEvents.FEATURE, "they came faster than they could be read");
    }

    private void followFrom(Instant start, Runnable afterBatch) throws IOException {
        try (EventStream stream = EventStream.openRepository()) {
            stream.setStartTime(start);
            stream.setOrdered(false);
            stream.onError(fault -> losses.disable("some " + FlightEvents.FEATURE, fault.toString()));
            stream.onFlush(afterBatch);
            stream.onEvent(FLUSH_EVENT, this::countFlush);
            stream.onEvent(OVERFLOW_EVENT, overflow -> reportGap());
            stream.onEvent(RECORDING_EVENT, event -> {
                if (markerName.equals(event.getString("name"))) {
                    sawMarker = true;
                    stream.close();
                }
            });
            families.forEach(family -> family.listen(stream));
            stream.start();
        }
    }

    /** A gap in their numbers shows that a file was deleted unread. */
    private void countFlush(RecordedEvent flush) {
        long id = flush.getLong("flushId");
        if (lastFlush != 0 && id > lastFlush + 1) {
            reportGap();
        }
        lastFlush = id;
    }
}
