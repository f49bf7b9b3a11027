package dev.rocprofsys.perfetto.packet;

import dev.rocprofsys.perfetto.packet.Fields.Clock;
import dev.rocprofsys.perfetto.packet.Fields.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clocks that a sequence has defined for itself, and the one that its packets use unless they name another. */
final class SequenceClocks {
    static final class PrivateClock {
        private final long unit;
        /** What makes a reading, in nanoseconds, one of the system's clock. */
        private final long offset;

        final boolean incremental;
        private long reading;

        private PrivateClock(Message clock, long systemTime) {
            unit = Math.max(1, clock.number(Clock.UNIT_MULTIPLIER));
            incremental = clock.number(Clock.IS_INCREMENTAL) != 0;
            reading = clock.number(Clock.TIMESTAMP);
            offset = systemTime == 0 ? 0 : systemTime - reading * unit;
        }

        /** Takes a packet's timestamp, which advances an incremental clock. */
        long timeOf(long timestamp) {
            reading = incremental ? reading + timestamp : timestamp;
            return reading * unit + offset;
        }
    }

    final long sequenceId;
    final int sequenceIndex;

    private final Map<Long, PrivateClock> clocks = new HashMap<>();
    private long defaultId;
    private @Nullable PrivateClock defaultClock;

    SequenceClocks(long sequenceId, int sequenceIndex) {
        this.sequenceId = sequenceId;
        this.sequenceIndex = sequenceIndex;
    }

    /** An id of 0 means the default. Returns null for a clock of the system. */
    @Nullable
    PrivateClock get(long id) {
        return id == 0 ? defaultClock : clocks.get(id);
    }

    void setDefault(long id) {
        defaultId = id;
        defaultClock = clocks.get(id);
    }

    /** Ties the snapshot's private clocks to its monotonic one, or else to the time since boot. */
    void define(Message snapshot) {
        List<Message> all = snapshot.messages(Snapshot.CLOCKS);
        long systemTime = 0;
        for (Message clock : all) {
            long id = clock.number(Clock.ID);
            if (id == Clock.MONOTONIC || (id == Clock.BOOTTIME && systemTime == 0)) {
                systemTime = clock.number(Clock.TIMESTAMP);
            }
        }
        for (Message clock : all) {
            if (clock.number(Clock.ID) >= Clock.OF_SEQUENCE) {
                clocks.put(clock.number(Clock.ID), new PrivateClock(clock, systemTime));
            }
        }
        setDefault(defaultId);
    }
}
