package dev.rocprofsys.agent.causal;

import dev.rocprofsys.causal.progress.Points;
import dev.rocprofsys.core.Messages;
import org.jspecify.annotations.Nullable;

/** Turns the calls of woven code and of the API into entries in the calling thread's account. */
final class Hooks extends CausalHook {
    /** What a hook does for the thread that called it. */
    interface Action {
        @Nullable
        Object run(Participant self);
    }

    private final Participants participants;
    private final Points points;
    private volatile boolean broken;

    Hooks(Participants participants, Points points) {
        this.participants = participants;
        this.points = points;
    }

    /** Spelt out, and not through {@link #call}, because every lock and monitor comes this way. */
    @Override
    protected void onSignal(int signal) {
        Participant self = null;
        try {
            self = caller();
            if (self != null) {
                self.catchUp();
                signal(self, signal);
            }
        } catch (Throwable fault) {
            handle(fault);
        } finally {
            if (self != null) {
                self.silent = false;
            }
        }
    }

    @Override
    protected @Nullable Object onEnter(int place) {
        return call(self -> selected == place || claim(place) ? self.account.enterSelected() : null);
    }

    @Override
    protected void onLeave(Object token) {
        call(self -> {
            self.account.leaveSelected(token);
            return null;
        });
    }

    @Override
    protected void onWait(long millis) {
        call(self -> {
            self.beginMonitorWait(millis);
            return null;
        });
    }

    @Override
    protected @Nullable Object onBegin(@Nullable Object thread, int operation) {
        if (operation == SILENCE) {
            return silence();
        }
        Object token = call(self -> {
            if (thread instanceof Thread other) {
                begin(self, other, operation);
            }
            return self;
        });
        if (token instanceof Participant self) {
            self.silent = true;
        }
        return token;
    }

    @Override
    protected void onEnd(Object token) {
        Participant self = (Participant) token;
        self.silent = false;
        if (self.isInOperation()) {
            onSignal(AFTER_WAIT);
        }
    }

    @Override
    protected void onProgress(String point) {
        call(self -> {
            points.visit(self.account, point);
            return null;
        });
    }

    /** Keeps hooks from nesting, and their faults from the application. Returns null if the action did not run. */
    @Nullable
    Object call(Action action) {
        Participant self = null;
        try {
            self = caller();
            if (self == null) {
                return null;
            }
            self.catchUp();
            return action.run(self);
        } catch (Throwable fault) {
            handle(fault);
            return null;
        } finally {
            if (self != null) {
                self.silent = false;
            }
        }
    }

    /** Without catching up, since a virtual thread comes here in the middle of a wait. */
    private @Nullable Participant silence() {
        try {
            return caller();
        } catch (Throwable fault) {
            handle(fault);
            return null;
        }
    }

    /** Silences the calling thread and returns it, unless it is silent already or takes no part. */
    private @Nullable Participant caller() {
        Participant self = broken ? null : participants.current();
        if (self == null || self.silent) {
            return null;
        }
        self.silent = true;
        return self;
    }

    private void signal(Participant self, int signal) {
        switch (signal) {
            case SETTLE -> self.account.settle();
            case BEFORE_MONITOR -> self.account.beforeMonitor();
            case AFTER_MONITOR -> self.account.afterMonitor();
            case BEFORE_PARK -> self.account.beginWait();
            case THREAD_ENDED -> {
                self.account.settle();
                participants.remove(self);
            }
            default -> {} // Catching up has ended the wait.
        }
    }

    private void begin(Participant self, Thread other, int operation) {
        if (operation == JOIN) {
            self.beginJoin(other);
            return;
        }
        self.beginWaking();
        if (operation == START) {
            participants.addChild(self, other);
            return;
        }
        Participant woken = participants.find(other);
        if (woken != null) {
            self.account.wake(woken.account);
        }
    }

    private static synchronized boolean claim(int place) {
        if (selected == FIRST_ENTERED) {
            selected = place;
        }
        return selected == place;
    }

    private void handle(Throwable fault) {
        // An exhausted stack or heap is the application's own trouble, from which it may recover.
        if (!(fault instanceof VirtualMachineError) && !broken) {
            // With no more progress to see, no more experiments end.
            broken = true;
            selected = NOTHING;
            Messages.warn("Causal profiling has stopped: " + fault);
        }
    }
}
