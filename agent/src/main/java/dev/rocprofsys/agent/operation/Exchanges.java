package dev.rocprofsys.agent.operation;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The life of a request, on any server. Each is counted, and the throttle decides which are drawn.
 *
 * <p>A request may outlive its thread's call, overlaps others on an event loop, and has its name only once it has been
 * routed. So its slice is written at its end, on a row of its own. Arrows lead from there to the slice of the thread
 * that took it up, and to the instant at which it was answered.
 */
final class Exchanges {
    /** Two slices and an instant. */
    private static final int COST = 2;

    private final Threads threads;
    private final Buffers buffers;
    private final Endpoints endpoints;
    private final Throttle throttle;
    private final RequestLanes lanes;
    private final AtomicLong begun = new AtomicLong();

    Exchanges(Threads threads, Endpoints endpoints) {
        this.threads = threads;
        this.buffers = threads.buffers();
        this.endpoints = endpoints;
        this.throttle = threads.throttles.createUnreported(EventNames.SERVE_REQUEST, COST);
        this.lanes = new RequestLanes(buffers);
    }

    boolean areRecorded() {
        return buffers.records(Categories.HTTP);
    }

    long begun() {
        return begun.get();
    }

    /** With {@code queued}, the request has waited as long as the task or the virtual thread that serves it. */
    Exchange begin(boolean queued) {
        ThreadState self = threads.currentIfRecorded();
        begun.incrementAndGet();
        long now = System.nanoTime();
        Exchange exchange = new Exchange(queued && self != null ? arrivalOn(self, now) : now, now);
        if (self == null) {
            throttle.count();
        } else if (throttle.admits()) {
            long arrow = self.recorder.newArrow();
            exchange.recorder = self.recorder;
            // Perfetto draws an arrow only if its start comes strictly before its end.
            exchange.slice = self.recorder
                    .begin(Categories.HTTP, EventNames.SERVE_REQUEST, now + 1)
                    .arrowIn(arrow)
                    .open();
            exchange.arrow = exchange.slice == Recorder.NO_SLICE ? Recorder.NO_ARROW : arrow;
        }
        return exchange;
    }

    /** The call that took the request up returns, whether or not it has answered. */
    void leave(Exchange exchange) {
        exchange.beingServed = false;
        if (exchange.recorder != null) {
            exchange.recorder.end(exchange.slice);
            exchange.recorder = null;
        }
    }

    void end(Exchange exchange) {
        long now = System.nanoTime();
        Endpoint endpoint = endpoints.of(exchange);
        endpoint.count(exchange.arrival, now, exchange.status);
        boolean admitted = exchange.arrow != Recorder.NO_ARROW;
        if (admitted || (now - exchange.arrival >= Throttle.LONG_NANOS && throttle.admitsLongOne())) {
            // Without the first thread's slice, nothing would tell which part of this thread's past was the request's.
            long answer = admitted || exchange.beingServed ? noteAnswer(exchange, now) : Recorder.NO_ARROW;
            lanes.draw(endpoint.name, exchange, answer, now);
        }
    }

    private long arrivalOn(ThreadState self, long now) {
        long arrival = self.tasks.claimQueueTime(now, JdkThreads.isVirtual(self.thread) ? self.createdAt : now);
        return Math.min(now, Math.max(arrival, buffers.recordingSince()));
    }

    private long noteAnswer(Exchange exchange, long now) {
        ThreadState self = threads.currentIfRecorded();
        if (self == null) {
            return Recorder.NO_ARROW;
        }
        if (exchange.arrow == Recorder.NO_ARROW) {
            self.tasks.reveal(exchange.start);
        }
        long arrow = self.recorder.newArrow();
        self.recorder.instant(Categories.HTTP, EventNames.RESPOND, now);
        return self.recorder.arrowIn(arrow).commit() ? arrow : Recorder.NO_ARROW;
    }
}
