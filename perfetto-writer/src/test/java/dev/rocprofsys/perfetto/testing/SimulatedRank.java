package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot.BuiltinClock.BOOTTIME_VALUE;
import static dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot.BuiltinClock.MONOTONIC;
import static dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot.BuiltinClock.MONOTONIC_VALUE;
import static dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot.BuiltinClock.REALTIME_VALUE;
import static dev.rocprofsys.perfetto.testing.Protos.TrackEvent.Type.TYPE_INSTANT;
import static dev.rocprofsys.perfetto.testing.Protos.TrackEvent.Type.TYPE_SLICE_BEGIN;
import static dev.rocprofsys.perfetto.testing.Protos.TrackEvent.Type.TYPE_SLICE_END;

import com.google.protobuf.CodedOutputStream;
import dev.rocprofsys.perfetto.testing.Protos.Callstack;
import dev.rocprofsys.perfetto.testing.Protos.ClockSnapshot;
import dev.rocprofsys.perfetto.testing.Protos.DebugAnnotation;
import dev.rocprofsys.perfetto.testing.Protos.InternedData;
import dev.rocprofsys.perfetto.testing.Protos.InternedString;
import dev.rocprofsys.perfetto.testing.Protos.ProcessDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.StackSample;
import dev.rocprofsys.perfetto.testing.Protos.StackSampleDefaults;
import dev.rocprofsys.perfetto.testing.Protos.ThreadDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TracePacketDefaults;
import dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import dev.rocprofsys.perfetto.testing.Protos.TrackEventDefaults;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes what the agent would on a host with a given clock. Callers give true times, from 0. Every rank has the same
 * pid, uuids and sequence ids.
 */
public final class SimulatedRank implements Closeable {
    /** A clock that read {@code uptime} at true time 0, when the wall clock was ahead by {@code skew}. */
    public record HostClock(long uptime, long skew, double partsPerMillion) {
        long at(long time) {
            return uptime + time + (long) (time * partsPerMillion / 1e6);
        }
    }

    public static final int PID = 7;

    private static final long EPOCH = 1_800_000_000_000_000_000L;
    private static final int EVENTS = 200;
    private static final int SAMPLES = 20_000;
    private static final int DELTA_CLOCK = 64;
    private static final long THREAD = 1L << 47;
    private static final List<String> NAMES = List.of("MPI_Send", "MPI_Recv", "wake", "step");
    private static final List<String> KEYS = List.of("count", "dest", "tag", "bytes", "comm", "datatype", "return");
    private static final List<DebugAnnotation> ARGUMENTS = IntStream.rangeClosed(1, KEYS.size())
            .mapToObj(key -> DebugAnnotation.newBuilder()
                    .setNameIid(key)
                    .setIntValue(key)
                    .build())
            .toList();
    private static final TrackEvent END =
            TrackEvent.newBuilder().setType(TYPE_SLICE_END).build();

    private final OutputStream file;
    private final CodedOutputStream out;
    private final HostClock clock;
    private long now;

    public SimulatedRank(Path path, int rank, HostClock clock) throws IOException {
        this.file = Files.newOutputStream(path);
        this.out = CodedOutputStream.newInstance(file, 1 << 16);
        this.clock = clock;
        this.now = clock.at(0);
        writeClocks();
        write(packet(EVENTS)
                .setTrackDescriptor(TrackDescriptor.newBuilder()
                        .setUuid(THREAD - 1)
                        .setProcess(ProcessDescriptor.newBuilder().setPid(PID).setProcessName("Ring rank " + rank))));
        write(packet(EVENTS)
                .setTrackDescriptor(TrackDescriptor.newBuilder()
                        .setUuid(THREAD)
                        .setThread(ThreadDescriptor.newBuilder()
                                .setPid(PID)
                                .setTid(PID + 1)
                                .setThreadName("main " + rank))));
        write(packet(SAMPLES)
                .setSequenceFlags(1)
                .setTracePacketDefaults(TracePacketDefaults.newBuilder()
                        .setTimestampClockId(MONOTONIC_VALUE)
                        .setStackSampleDefaults(StackSampleDefaults.newBuilder().setSource("java.cpu")))
                .setInternedData(InternedData.newBuilder()
                        .addCallstacks(Callstack.newBuilder().setIid(1))));
    }

    public void send(long begin, long end, long arrow) throws IOException {
        write(
                begin,
                named(TYPE_SLICE_BEGIN, "MPI_Send")
                        .addAllDebugAnnotations(ARGUMENTS)
                        .addFlowIds(arrow)
                        .build());
        write(end, END);
    }

    public void receive(long begin, long end, long arrow) throws IOException {
        write(
                begin,
                named(TYPE_SLICE_BEGIN, "MPI_Recv")
                        .addAllDebugAnnotations(ARGUMENTS)
                        .build());
        write(
                end - 100,
                named(TYPE_INSTANT, "wake").addTerminatingFlowIds(arrow).build());
        write(end, END);
    }

    public void step(long begin, long end) throws IOException {
        write(begin, named(TYPE_SLICE_BEGIN, "step").build());
        write(end, END);
    }

    public void sample(long time) throws IOException {
        write(packet(SAMPLES)
                .setTimestamp(clock.at(time))
                .setStackSample(StackSample.newBuilder()
                        .setCallstackIid(1)
                        .setTaskContext(
                                StackSample.TaskContext.newBuilder().setPid(PID).setTid(PID + 1))));
    }

    @Override
    public void close() throws IOException {
        try (file) {
            out.flush();
        }
    }

    private void writeClocks() throws IOException {
        write(packet(EVENTS + 1)
                .setClockSnapshot(ClockSnapshot.newBuilder()
                        .addClocks(reading(MONOTONIC_VALUE, now))
                        .addClocks(reading(BOOTTIME_VALUE, now))
                        .addClocks(reading(REALTIME_VALUE, EPOCH + clock.skew()))
                        .addClocks(reading(DELTA_CLOCK, now))
                        .setPrimaryTraceClock(MONOTONIC)));
        write(packet(EVENTS)
                .setSequenceFlags(1)
                .setTracePacketDefaults(TracePacketDefaults.newBuilder()
                        .setTimestampClockId(DELTA_CLOCK)
                        .setTrackEventDefaults(TrackEventDefaults.newBuilder().setTrackUuid(THREAD)))
                .setInternedData(InternedData.newBuilder()
                        .addAllEventCategories(interned(List.of("mpi")))
                        .addAllEventNames(interned(NAMES))
                        .addAllDebugAnnotationNames(interned(KEYS)))
                .setClockSnapshot(ClockSnapshot.newBuilder()
                        .addClocks(reading(MONOTONIC_VALUE, now))
                        .addClocks(reading(DELTA_CLOCK, now).setIsIncremental(true))));
    }

    private void write(long time, TrackEvent event) throws IOException {
        write(packet(EVENTS).setTimestamp(clock.at(time) - now).setTrackEvent(event));
        now = clock.at(time);
    }

    private void write(TracePacket.Builder packet) throws IOException {
        out.writeMessage(Protos.TraceFile.PACKET_FIELD_NUMBER, packet.build());
    }

    private static TracePacket.Builder packet(int sequence) {
        return TracePacket.newBuilder().setTrustedPacketSequenceId(sequence);
    }

    private static TrackEvent.Builder named(TrackEvent.Type type, String name) {
        return TrackEvent.newBuilder().setType(type).addCategoryIids(1).setNameIid(NAMES.indexOf(name) + 1);
    }

    private static ClockSnapshot.Clock.Builder reading(int id, long time) {
        return ClockSnapshot.Clock.newBuilder().setClockId(id).setTimestamp(time);
    }

    private static List<InternedString> interned(List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> InternedString.newBuilder()
                        .setIid(i + 1)
                        .setText(texts.get(i))
                        .build())
                .toList();
    }
}
