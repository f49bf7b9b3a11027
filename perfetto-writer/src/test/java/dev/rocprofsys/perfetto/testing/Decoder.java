package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.BadTrace.require;

import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import dev.rocprofsys.perfetto.testing.Trace.CounterValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes packets in file order, and collects the tracks, events and counter values that they stand for. */
final class Decoder {
    final Map<Long, Track> tracks = new LinkedHashMap<>();
    final List<Event> events = new ArrayList<>();
    final List<CounterValue> counterValues = new ArrayList<>();
    final List<Sample> samples = new ArrayList<>();

    private final Map<Integer, Sequence> sequences = new HashMap<>();
    private final Map<List<Long>, Track> threads = new HashMap<>();
    private final Clocks clocks = new Clocks();

    void accept(TracePacket packet) {
        int id = packet.getTrustedPacketSequenceId();
        require(id != 0 || !(packet.hasTrackEvent() || packet.hasSequenceFlags()), "no sequence id");
        Sequence sequence = sequences.computeIfAbsent(id, unused -> new Sequence());
        sequence.update(packet);
        if (packet.hasClockSnapshot()) {
            clocks.add(id, packet.getClockSnapshot());
            return;
        }
        // Any packet's timestamp advances an incremental clock, so it is resolved whatever the payload.
        long time = packet.hasTimestamp() ? clocks.resolve(id, sequence.clockId(packet), packet.getTimestamp()) : 0;
        if (packet.hasTrackDescriptor()) {
            describe(packet.getTrackDescriptor());
        } else if (packet.hasTrackEvent()) {
            require(packet.hasTimestamp(), "an event has no timestamp");
            add(time, sequence, packet.getTrackEvent());
        } else if (packet.hasStackSample()) {
            require(packet.hasTimestamp(), "a sample has no timestamp");
            add(time, sequence, packet.getStackSample());
        }
    }

    private void add(long time, Sequence sequence, Protos.StackSample sample) {
        Protos.StackSample.TaskContext task = sample.getTaskContext();
        Track thread = threads.get(List.of((long) task.getPid(), (long) task.getTid()));
        require(thread != null, "a sample of the undeclared thread %d", task.getTid());
        samples.add(new Sample(
                sequence.sampleSource(),
                time,
                thread,
                sequence.callstack(sample.getCallstackIid()),
                sample.getPrimaryWeight()));
    }

    private void describe(TrackDescriptor descriptor) {
        if (descriptor.hasProcessOrdering() || descriptor.hasThreadOrdering()) {
            require(descriptor.hasUuid() && descriptor.getUuid() == 0, "only uuid 0 orders processes and threads");
            return;
        }
        Track known = tracks.get(descriptor.getUuid());
        if (known != null) {
            known.redescribe(descriptor);
        } else {
            Track parent = descriptor.hasParentUuid() ? track(descriptor.getParentUuid()) : null;
            Track track = new Track(descriptor, parent);
            tracks.put(descriptor.getUuid(), track);
            if (track.isThread()) {
                threads.put(List.of(track.pid(), track.tid()), track);
            }
        }
    }

    private void add(long time, Sequence sequence, TrackEvent event) {
        require(event.hasType(), "an event has no type");
        Track track = track(sequence.trackUuid(event));
        boolean isCounter = event.getType() == TrackEvent.Type.TYPE_COUNTER;
        require(isCounter == track.isCounter(), "%s on the wrong kind of track, %s", event.getType(), track);
        if (isCounter) {
            require(event.hasCounterValue() || event.hasDoubleCounterValue(), "counter %s has no value", track);
            double value = event.hasCounterValue() ? (double) event.getCounterValue() : event.getDoubleCounterValue();
            counterValues.add(new CounterValue(time, track, value));
        } else {
            events.add(new Event(
                    time,
                    track,
                    event.getType(),
                    sequence.category(event),
                    sequence.name(event),
                    sequence.args(event),
                    event.getFlowIdsList(),
                    event.getTerminatingFlowIdsList()));
        }
    }

    private Track track(long uuid) {
        Track track = tracks.get(uuid);
        require(track != null, "undeclared track uuid %d", uuid);
        return track;
    }
}
