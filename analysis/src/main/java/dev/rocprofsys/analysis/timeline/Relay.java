package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.perfetto.read.TraceVisitor;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Has a visitor take one batch on another thread while the reader decodes the next. Each takes about half the time. */
final class Relay implements TraceVisitor {
    private static final int BATCH = 8192;

    private final SecondThread thread;
    private final TraceVisitor visitor;
    private List<Runnable> calls = new ArrayList<>(BATCH);
    private Supplier<Boolean> previous = () -> true;

    Relay(SecondThread thread, TraceVisitor visitor) {
        this.thread = thread;
        this.visitor = visitor;
    }

    @Override
    public void track(Descriptor track) {
        add(() -> visitor.track(track));
    }

    @Override
    public void event(TrackEvent event) {
        TrackEvent kept = event.copy();
        add(() -> visitor.event(kept));
    }

    @Override
    public void sample(Sample sample) {
        add(() -> visitor.sample(sample));
    }

    @Override
    public void fact(long processUuid, String key, String json) {
        add(() -> visitor.fact(processUuid, key, json));
    }

    @Override
    public void foreignData() {
        add(visitor::foreignData);
    }

    /** Returns once the visitor has had everything. */
    void finish() {
        pass();
        Boolean unused = previous.get();
    }

    private void add(Runnable call) {
        calls.add(call);
        if (calls.size() == BATCH) {
            pass();
        }
    }

    private void pass() {
        List<Runnable> batch = calls;
        calls = new ArrayList<>(BATCH);
        Supplier<Boolean> earlier = previous;
        previous = thread.start(() -> {
            batch.forEach(Runnable::run);
            return true;
        });
        Boolean unused = earlier.get();
    }
}
