package dev.rocprofsys.agent.wait;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Track;
import org.jspecify.annotations.Nullable;

/**
 * What a thread did to end another's wait. If the waker has drawn no arrow and the wait becomes a slice after all, the
 * arrow is drawn from this.
 *
 * @param track the waker's
 * @param instant the name of the arrow's start, or null if the arrow could only start at the end of a slice
 * @param stack where the waker gave back a lock or a permit
 */
record Release(
        Track track,
        String threadName,
        @Nullable String instant,
        long time,
        @Nullable KnownStack stack) {
    /** Draws the instant on the waker's own recorder. */
    void draw(Recorder recorder, long arrow) {
        if (instant != null) {
            recorder.instant(Categories.PTHREAD, instant, time).arrowOut(arrow);
            (stack == null ? recorder : recorder.arg(Keys.STACK, stack.text())).commit();
        }
    }

    /** Draws the instant from another thread, and returns the arrow that starts there. */
    long drawLate(Buffers buffers) {
        Recorder recorder = instant == null ? null : buffers.newRecorder(Track.sharing(track));
        if (recorder == null) {
            return Recorder.NO_ARROW;
        }
        long arrow = recorder.newArrow();
        draw(recorder, arrow);
        recorder.finish();
        return arrow;
    }
}
