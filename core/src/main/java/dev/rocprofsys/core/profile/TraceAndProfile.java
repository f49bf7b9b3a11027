package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the trace every event, and the profile those that it adds up. */
final class TraceAndProfile implements Sink {
    private final Sink trace;
    private final Sink profile;

    TraceAndProfile(Sink trace, Sink profile) {
        this.trace = trace;
        this.profile = profile;
    }

    @Override
    public TrackSink open(Track track) {
        return new BothTracks(profile.open(track), trace.open(track));
    }

    @Override
    public void sample(StackSample sample) throws IOException {
        trace.sample(sample);
        profile.sample(sample);
    }

    @Override
    public void describe(Map<String, String> facts) throws IOException {
        trace.describe(facts);
    }

    @Override
    public void flush() throws IOException {
        trace.flush();
    }

    @Override
    public void close() throws IOException {
        try (profile) {
            trace.close();
        }
    }

    static final class BothTracks implements TrackSink {
        private final TrackSink profile;
        private final TrackSink trace;

        /** An event that finds the heap full is offered again, and the profile must not take it twice. */
        private boolean profileIsAhead;

        BothTracks(TrackSink profile, TrackSink trace) {
            this.profile = profile;
            this.trace = trace;
        }

        @Override
        public void begin(long time, Name category, Name name, @Nullable Details details) throws IOException {
            if (!profileIsAhead) {
                profile.begin(time, category, name, details);
                profileIsAhead = true;
            }
            trace.begin(time, category, name, details);
            profileIsAhead = false;
        }

        @Override
        public void leaf(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
            if (!profileIsAhead) {
                profile.leaf(begin, end, category, name, details);
                profileIsAhead = true;
            }
            trace.leaf(begin, end, category, name, details);
            profileIsAhead = false;
        }

        @Override
        public void end(long time) throws IOException {
            if (!profileIsAhead) {
                profile.end(time);
                profileIsAhead = true;
            }
            trace.end(time);
            profileIsAhead = false;
        }

        @Override
        public void cpuTime(long nanos) {
            profile.cpuTime(nanos);
        }

        @Override
        public void amend(int depth, Details details) {
            trace.amend(depth, details);
        }

        @Override
        public void fork(long time, int depth, long arrow) throws IOException {
            trace.fork(time, depth, arrow);
        }

        @Override
        public void instant(long time, Name category, Name name, @Nullable Details details) throws IOException {
            trace.instant(time, category, name, details);
        }

        @Override
        public void counter(long time, Name name, Name unit, double value) throws IOException {
            trace.counter(time, name, unit, value);
        }

        @Override
        public void renamed() throws IOException {
            trace.renamed();
        }

        @Override
        public void close() {
            trace.close();
        }
    }
}
