package dev.rocprofsys.core.event;

/** The sink of a recording that has nowhere to go. */
final class NoSink implements Sink {
    @Override
    public TrackSink open(Track track) {
        throw new IllegalStateException("nothing should be recorded");
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
