package dev.rocprofsys.core.buffer;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZZ_Result;

/** A thread writes counters across the end of its first chunk and finishes, while the drain reads. */
@JCStressTest
@Outcome(id = "true, true, true", expect = ACCEPTABLE, desc = "All events arrive, whole and in order, before the close")
@State
public class RecorderStress {
    private static final int EVENTS = ChunkPool.FIRST_WORDS / 2;

    private final Buffers buffers =
            new Buffers(1 << 18, new CategoryFilter(List.of(), List.of()), new Losses(), Thread.currentThread());
    private final Name name = buffers.names().of("name");
    private final Recorder recorder = Objects.requireNonNull(buffers.newRecorder(Track.named("track")));
    private final Checker checker = new Checker();

    @Actor
    public void write() {
        for (int i = 1; i <= EVENTS; i++) {
            recorder.counter(name, name, name, System.nanoTime(), i);
        }
        recorder.finish();
    }

    @Actor
    public void drain() {
        try {
            buffers.drain(checker);
            buffers.drain(checker);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Arbiter
    public void check(ZZZ_Result result) {
        drain();
        result.r1 = checker.seen == EVENTS;
        result.r2 = checker.asWritten;
        result.r3 = checker.closed;
    }

    private static final class Checker implements Sink, TrackSink {
        int seen;
        boolean asWritten = true;
        boolean closed;

        @Override
        public TrackSink open(Track track) {
            return this;
        }

        @Override
        public void counter(long time, Name name, Name unit, double value) {
            seen++;
            asWritten &= !closed && value == seen && name.text().equals("name");
        }

        @Override
        public void close() {
            closed = true;
        }

        @Override
        public void begin(long time, Name category, Name name, @Nullable Details details) {
            asWritten = false;
        }

        @Override
        public void amend(int depth, Details details) {
            asWritten = false;
        }

        @Override
        public void fork(long time, int depth, long arrow) {
            asWritten = false;
        }

        @Override
        public void end(long time) {
            asWritten = false;
        }

        @Override
        public void instant(long time, Name category, Name name, @Nullable Details details) {
            asWritten = false;
        }

        @Override
        public void renamed() {}

        @Override
        public void flush() {}
    }
}
