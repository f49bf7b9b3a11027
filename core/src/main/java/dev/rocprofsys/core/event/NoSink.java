package dev.rocprofsys.core.event;

import org.jspecify.annotations.Nullable;

/** Takes events, and keeps none. */
final class NoSink implements Sink, TrackSink {
    @Override
    public TrackSink open(Track track) {
        return this;
    }

    @Override
    public void begin(long time, Name category, Name name, @Nullable Details details) {}

    @Override
    public void amend(int depth, Details details) {}

    @Override
    public void fork(long time, int depth, long arrow) {}

    @Override
    public void end(long time) {}

    @Override
    public void instant(long time, Name category, Name name, @Nullable Details details) {}

    @Override
    public void counter(long time, Name name, Name unit, double value) {}

    @Override
    public void renamed() {}

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
