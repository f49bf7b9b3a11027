package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.bridge.MeetingEvents;
import dev.rocprofsys.agent.bridge.MonitorEvents;
import dev.rocprofsys.agent.bridge.ParkEvents;
import dev.rocprofsys.agent.bridge.ThreadEvents;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.Losses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Listens to the same events as tracing, for where threads wait for, wake and observe each other. */
final class JdkListeners {
    private static final String FEATURE = "how threads meet, so predictions will be wrong";

    private JdkListeners() {}

    static List<Probe> of(Participants participants, Losses losses) {
        return List.of(
                new Probe(FEATURE, new Lives(participants), losses),
                new Probe(FEATURE, new Parks(participants), losses),
                new Probe(FEATURE, new Notifications(participants), losses),
                new Probe(FEATURE, new Meetings(participants), losses));
    }

    private static final class Lives extends ThreadEvents {
        private final Participants participants;

        Lives(Participants participants) {
            this.participants = participants;
        }

        @Override
        public boolean starting(Thread thread) {
            Participant self = participants.enter();
            if (self != null) {
                self.beginWaking();
                participants.addChild(self, thread);
            }
            return self != null;
        }

        @Override
        public void started(Thread thread, @Nullable Throwable failure) {
            participants.endOperation();
        }

        @Override
        public void exiting() {
            participants.settle();
        }

        @Override
        public boolean virtualRunning(Thread thread) {
            participants.catchUp();
            return true;
        }

        @Override
        public void virtualExiting(Thread thread) {
            participants.settle();
        }

        @Override
        public boolean joining(Thread thread) {
            Participant self = participants.enter();
            if (self != null) {
                self.beginJoin(thread);
            }
            return self != null;
        }

        @Override
        public void joined(Thread thread, @Nullable Throwable interruption) {
            participants.endOperation();
        }
    }

    private static final class Parks extends ParkEvents {
        private final Participants participants;

        Parks(Participants participants) {
            this.participants = participants;
        }

        @Override
        protected long parking(@Nullable Object blocker, long timeoutNanos) {
            try (Participant self = participants.enter()) {
                if (self != null) {
                    self.account.beginWait();
                }
                return self == null ? 0 : 1;
            }
        }

        @Override
        public void parked(long since, @Nullable Object blocker) {
            participants.catchUp();
        }

        @Override
        public boolean unparking(@Nullable Thread thread) {
            return thread != null && participants.beginWaking(thread);
        }

        @Override
        public void unparked() {
            participants.endOperation();
        }
    }

    /** A notified thread goes on only once the monitor is released, so the edited code has settled by then. */
    private static final class Notifications extends MonitorEvents {
        private final Participants participants;

        Notifications(Participants participants) {
            this.participants = participants;
        }

        @Override
        public void waiting(Object monitor, long timeoutMillis) {
            try (Participant self = participants.enter()) {
                if (self != null) {
                    self.beginMonitorWait(timeoutMillis);
                }
            }
        }

        @Override
        public void resumed() {
            participants.catchUp();
        }

        @Override
        public void interrupted() {
            participants.catchUp();
        }

        /** For the JDK's classes, whose monitors are not edited. */
        @Override
        public void notified(Object monitor) {
            participants.settle();
        }
    }

    private static final class Meetings extends MeetingEvents {
        private final Participants participants;

        Meetings(Participants participants) {
            this.participants = participants;
        }

        @Override
        public void meeting() {
            participants.settle();
        }

        @Override
        public boolean interrupting(Thread thread) {
            return participants.beginWaking(thread);
        }

        /** Without catching up, since a virtual thread comes here in the middle of a wait. */
        @Override
        public boolean scheduling() {
            return participants.silence() != null;
        }

        @Override
        public void done() {
            participants.endOperation();
        }
    }
}
