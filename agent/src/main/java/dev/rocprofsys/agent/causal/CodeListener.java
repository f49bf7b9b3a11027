package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.causal.progress.Points;
import org.jspecify.annotations.Nullable;

/** Turns the calls of the application's edited code into entries in the calling thread's account. */
final class CodeListener extends CausalHook {
    private final Participants participants;
    private final Points points;

    CodeListener(Participants participants, Points points) {
        this.participants = participants;
        this.points = points;
    }

    @Override
    protected @Nullable Object onEnter(int place) {
        try (Participant self = participants.enter()) {
            return self != null && (selected == place || claim(place)) ? self.account.enterSelected() : null;
        } catch (Throwable fault) {
            participants.stopAfter(fault);
            return null;
        }
    }

    @Override
    protected void onLeave(Object token) {
        try (Participant self = participants.enter()) {
            if (self != null) {
                self.account.leaveSelected(token);
            }
        } catch (Throwable fault) {
            participants.stopAfter(fault);
        }
    }

    @Override
    protected void onMeeting() {
        try {
            participants.settle();
        } catch (Throwable fault) {
            participants.stopAfter(fault);
        }
    }

    @Override
    protected void onLocking() {
        try (Participant self = participants.enter()) {
            if (self != null) {
                self.account.beforeMonitor();
            }
        } catch (Throwable fault) {
            participants.stopAfter(fault);
        }
    }

    @Override
    protected void onLocked() {
        try (Participant self = participants.enter()) {
            if (self != null) {
                self.account.afterMonitor();
            }
        } catch (Throwable fault) {
            participants.stopAfter(fault);
        }
    }

    @Override
    protected void onProgress(String point) {
        try (Participant self = participants.enter()) {
            if (self != null) {
                points.visit(self.account, point);
            }
        } catch (Throwable fault) {
            participants.stopAfter(fault);
        }
    }

    private static synchronized boolean claim(int place) {
        if (selected == FIRST_ENTERED) {
            selected = place;
        }
        return selected == place;
    }
}
