package dev.rocprofsys.agent.gc;

import dev.rocprofsys.agent.internals.PerfCounters;
import dev.rocprofsys.core.Heap;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.core.recording.SourceThread;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Loads the rest of this package at the first collection, or once the program has proved not to be a short one. */
public final class GcWatcher implements Source {
    /** Completes "Not recording ...". */
    static final String FEATURE = "GC pauses";

    private static final long SHORT_PROGRAM_MILLIS = 200;
    private static final long COUNTER_INTERVAL_NANOS = 1_000_000;

    private final Recording recording;
    private final boolean attached;
    private final long since = System.nanoTime();
    private final ReferenceQueue<Object> collections = new ReferenceQueue<>();
    private final Reference<Object> canary = new WeakReference<>(new Object(), collections);
    private final Object subscribing = new Object();
    private boolean started;
    private volatile @Nullable PauseLog log;
    private volatile @Nullable GcNotifications notifications;
    private volatile boolean subscribed;

    public GcWatcher(Recording recording, boolean attached) {
        this.recording = recording;
        this.attached = attached;
    }

    @Override
    public void poll() {
        PauseLog current = log;
        if (current != null) {
            current.readCounters();
        } else if (!started) {
            new Starter().launch();
            started = true;
        }
    }

    @Override
    public void stop() {
        PauseLog last = log;
        if (canary.refersTo(null)) {
            last = openLog();
            if (last.hasSeenNothing()) {
                subscribe(last);
            }
        }
        GcNotifications listener = notifications;
        if (listener != null) {
            listener.awaitDelivery();
            listener.unsubscribe();
        }
        if (last != null) {
            recording.describe("missed_gc_pauses", last.close());
        }
    }

    private synchronized PauseLog openLog() {
        PauseLog opened = log;
        if (opened == null) {
            try {
                opened = new PauseLog(recording.buffers(), new LatestPauses(new PerfCounters()), since, attached);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this JDK keeps its counters in another way: " + e, e);
            }
            log = opened;
        }
        return opened;
    }

    private void subscribe(PauseLog destination) {
        synchronized (subscribing) {
            if (!subscribed && ModuleLayer.boot().findModule("jdk.management").isPresent()) {
                GcNotifications unfinished = notifications;
                if (unfinished != null) {
                    unfinished.unsubscribe();
                }
                GcNotifications listener = new GcNotifications(destination, recording.losses());
                notifications = listener;
                listener.subscribe();
                if (recording.isFinishing()) {
                    listener.awaitDelivery();
                    listener.unsubscribe();
                }
            }
            subscribed = true;
        }
    }

    /** Watches the counters closely for as long as the notifications take to load. */
    private final class Starter extends SourceThread {
        private @Nullable Subscriber subscriber;

        Starter() {
            super(GcWatcher.this.recording, "gc", FEATURE);
        }

        @Override
        protected void work() {
            awaitReason();
            if (recording.isFinishing()) {
                return;
            }
            PauseLog opened = openLog();
            if (subscriber == null) {
                Subscriber made = new Subscriber(opened);
                made.launch();
                subscriber = made;
            }
            while (subscriber.isAlive() && recording.sleepUntil(System.nanoTime() + COUNTER_INTERVAL_NANOS)) {
                opened.readCounters();
            }
        }

        /** With little room, the notifications wait for a collection that they can be rehearsed on. */
        private void awaitReason() {
            boolean due = attached;
            while (!due && !canary.refersTo(null) && !recording.isFinishing()) {
                try {
                    collections.remove(SHORT_PROGRAM_MILLIS);
                } catch (InterruptedException e) {
                    // The application interrupts every thread. Starting early does no harm.
                }
                due = Heap.hasPlentyOfRoom();
            }
        }
    }

    private final class Subscriber extends SourceThread {
        private final PauseLog destination;

        Subscriber(PauseLog destination) {
            super(GcWatcher.this.recording, "gc notifications", "notifications of " + FEATURE);
            this.destination = destination;
        }

        @Override
        protected void work() {
            // The first collection of a small heap may be the start of its filling up.
            if (awaitSteadyHeap()) {
                subscribe(destination);
            }
        }
    }
}
