package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.BadTrace.require;
import static dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot.BuiltinClock.BOOTTIME_VALUE;

import dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Turns timestamps into nanoseconds on the trace's primary clock. */
final class Clocks {
    private final Map<Id, Clock> clocks = new HashMap<>();
    private final Map<Set<Id>, Long> latestSnapshots = new HashMap<>();
    private Id primary;

    void add(int sequence, ClockSnapshot snapshot) {
        Map<Id, ClockSnapshot.Clock> readings = new HashMap<>();
        snapshot.getClocksList().forEach(reading -> readings.put(Id.of(reading.getClockId(), sequence), reading));
        if (primary == null) {
            require(readings.containsKey(Id.of(BOOTTIME_VALUE, sequence)), "the first snapshot lacks BOOTTIME");
            int id = snapshot.hasPrimaryTraceClock()
                    ? snapshot.getPrimaryTraceClock().getNumber()
                    : BOOTTIME_VALUE;
            primary = Id.of(id, sequence);
        }
        require(readings.containsKey(primary), "a snapshot lacks the primary clock");
        long now = readings.get(primary).getTimestamp();
        Long before = latestSnapshots.put(readings.keySet(), now);
        require(before == null || before <= now, "a snapshot goes back in time");
        readings.forEach((id, reading) -> clocks.put(id, new Clock(reading, now)));
    }

    /** Advances the clock if it is incremental. Id 0 stands for the primary clock. */
    long resolve(int sequence, int clockId, long timestamp) {
        long time = timestamp;
        if (clockId != 0) {
            Clock clock = clocks.get(Id.of(clockId, sequence));
            require(clock != null, "no snapshot has clock %d", clockId);
            time = clock.resolve(timestamp);
        }
        require(time >= 0, "negative time %d", time);
        return time;
    }

    private record Id(int clock, int sequence) {
        static Id of(int clock, int sequence) {
            return new Id(clock, clock >= 64 && clock < 128 ? sequence : 0);
        }
    }

    private static final class Clock {
        private final boolean incremental;
        private final long offset;
        private long reading;

        Clock(ClockSnapshot.Clock snapshot, long primaryReading) {
            incremental = snapshot.getIsIncremental();
            reading = snapshot.getTimestamp();
            offset = primaryReading - reading;
        }

        long resolve(long timestamp) {
            reading = incremental ? reading + timestamp : timestamp;
            return reading + offset;
        }
    }
}
