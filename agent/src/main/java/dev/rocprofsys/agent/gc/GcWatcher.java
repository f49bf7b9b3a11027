package dev.rocprofsys.agent.gc;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.Source;
import java.lang.instrument.Instrumentation;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Loads the rest of this package at the first collection, or once the program has proved not to be a short one. */
public final class GcWatcher implements Source {
    /** Completes "Not recording ...". */
    static final String FEATURE = "GC pauses";

    private static final long SHORT_PROGRAM_MILLIS = 200;
    private static final long COUNTER_INTERVAL_NANOS = 1_000_000;

    private final Recording recording;
    private final Instrumentation instrumentation;
    private final long since = System.nanoTime();
    private final ReferenceQueue<Object> collections = new ReferenceQueue<>();
    private final Reference<Object> canary = new WeakReference<>(new Object(), collections);
    private boolean started;
    private volatile @Nullable PauseLog log;
    private volatile @Nullable GcNotifications notifications;

    public GcWatcher(Recording recording, Instrumentation instrumentation) {
        this.recording = recording;
        this.instrumentation = instrumentation;
    }

    @Override
    public void poll() {
        PauseLog current = log;
        if (current != null) {
            current.readCounters();
        } else if (!started) {
            new Starter().start();
            started = true;
        }
    }

    @Override
    public void stop() {
        PauseLog last = canary.refersTo(null) ? openLog() : log;
        GcNotifications listener = notifications;
        if (listener != null) {
            listener.awaitDelivery();
            listener.unsubscribe();
        }
        if (last != null) {
            recording.describe("missed_gc_pauses", last.close());
        }
    }

    private synchronized @Nullable PauseLog openLog() {
        try {
            if (log == null) {
                log = new PauseLog(recording.buffers(), new LatestPauses(new PerfCounters(instrumentation)), since);
            }
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            recording.losses().disable(FEATURE, e.toString());
        }
        return log;
    }

    /** Watches the counters closely for as long as the notifications take to load. */
    private final class Starter extends AgentThread {
        Starter() {
            super("gc");
        }

        @Override
        public void run() {
            try {
                awaitReason();
                PauseLog opened = openLog();
                if (opened != null) {
                    Subscriber subscriber = new Subscriber(opened);
                    subscriber.start();
                    while (subscriber.isAlive()) {
                        opened.readCounters();
                        LockSupport.parkNanos(COUNTER_INTERVAL_NANOS);
                    }
                }
            } catch (RuntimeException | Error e) {
                recording.losses().disable("some " + FEATURE, e.toString());
            }
        }

        private void awaitReason() {
            try {
                collections.remove(SHORT_PROGRAM_MILLIS);
            } catch (InterruptedException e) {
                // The application interrupts every thread. Starting early does no harm.
            }
        }
    }

    private final class Subscriber extends AgentThread {
        private final PauseLog destination;

        Subscriber(PauseLog destination) {
            super("gc notifications");
            this.destination = destination;
        }

        @Override
        public void run() {
            if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
                Messages.detail("Without the jdk.management module, GC pauses in quick succession are missed");
                return;
            }
            try {
                GcNotifications listener = new GcNotifications(destination, recording.losses());
                notifications = listener;
                listener.subscribe();
                if (recording.isFinishing()) {
                    listener.unsubscribe();
                }
            } catch (RuntimeException | Error e) {
                recording.losses().disable("some " + FEATURE, e.toString());
            }
        }
    }
}
