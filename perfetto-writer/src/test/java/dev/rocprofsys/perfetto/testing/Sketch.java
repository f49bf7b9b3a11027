package dev.rocprofsys.perfetto.testing;

import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Protos.Callstack;
import dev.rocprofsys.perfetto.testing.Protos.CounterDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.DebugAnnotation;
import dev.rocprofsys.perfetto.testing.Protos.InternedData;
import dev.rocprofsys.perfetto.testing.Protos.InternedString;
import dev.rocprofsys.perfetto.testing.Protos.ProcessDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.ThreadDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A trace that a test makes up, so that the truth about it is known exactly. Times are in milliseconds. */
public final class Sketch {
    private static final long ORIGIN = 5_000_000_000L;

    private final TraceFile.Builder file = TraceFile.newBuilder();
    private final List<Span> spans = new ArrayList<>();
    private int lastId = 1;

    /** Starts a process, and returns its main thread. */
    public Row program(String name, double from, double to) {
        int pid = ++lastId;
        describe(
                pid,
                TrackDescriptor.newBuilder()
                        .setProcess(ProcessDescriptor.newBuilder().setPid(pid).setProcessName(name)));
        Row main = new Row(pid, pid).thread("main");
        main.whole = main.slice("host", name.replaceFirst(" rank \\d+$", ""), from, to);
        return main;
    }

    public TraceFile build() {
        record Edge(long time, int rank, long order, TrackEvent.Builder event) {}
        List<Edge> edges = new ArrayList<>();
        for (Span span : spans) {
            edges.add(new Edge(span.from, 1, -span.to, span.begin));
            if (span.begin.getType() == TrackEvent.Type.TYPE_SLICE_BEGIN) {
                TrackEvent.Builder end = TrackEvent.newBuilder().setType(TrackEvent.Type.TYPE_SLICE_END);
                edges.add(new Edge(span.to, 0, 0, end.setTrackUuid(span.begin.getTrackUuid())));
            }
        }
        edges.sort(Comparator.comparingLong(Edge::time)
                .thenComparingInt(Edge::rank)
                .thenComparingLong(Edge::order));
        TraceFile.Builder whole = file.clone();
        edges.forEach(edge -> whole.addPacket(packet().setTimestamp(edge.time).setTrackEvent(edge.event)));
        return whole.build();
    }

    /** Writes it, and beside it a metadata file with the number of cores. */
    public Path write(Path folder, int cores) throws IOException {
        Files.writeString(
                Files.createDirectories(folder).resolve("metadata-1.json"),
                "{\"rocprofiler-systems\": {\"metadata\": {\"info\": {\"HW_CONCURRENCY\": " + cores + "}}}}");
        return Files.write(folder.resolve("perfetto-trace-1.proto"), build().toByteArray());
    }

    private void describe(int uuid, TrackDescriptor.Builder track) {
        file.addPacket(packet().setTrackDescriptor(track.setUuid(uuid)));
    }

    private static TracePacket.Builder packet() {
        return TracePacket.newBuilder().setTrustedPacketSequenceId(1);
    }

    private static String stack(String... outermostFirst) {
        List<String> lines = new ArrayList<>(List.of(outermostFirst));
        Collections.reverse(lines);
        return String.join("\n", lines);
    }

    private static long nanos(double millis) {
        return Math.round(millis * 1e6);
    }

    /** A thread or another track. */
    public final class Row {
        private final int pid;
        private final int id;
        private Span whole;

        private Row(int pid, int id) {
            this.pid = pid;
            this.id = id;
        }

        /** The program's slice, if this is a main thread. */
        public Span whole() {
            return whole;
        }

        /** Another thread of the same process. */
        public Row thread(String name) {
            int tid = ++lastId;
            describe(
                    tid,
                    TrackDescriptor.newBuilder()
                            .setThread(ThreadDescriptor.newBuilder()
                                    .setPid(pid)
                                    .setTid(tid)
                                    .setThreadName(name)));
            return new Row(pid, tid);
        }

        /** A track of the same process that is no thread. */
        public Row track(String name) {
            describe(++lastId, TrackDescriptor.newBuilder().setParentUuid(pid).setName(name));
            return new Row(pid, lastId);
        }

        /** A counter of the same process. Times and values come in turn. */
        public void counter(String name, String unit, double... readings) {
            describe(
                    ++lastId,
                    TrackDescriptor.newBuilder()
                            .setParentUuid(pid)
                            .setName(name)
                            .setCounter(CounterDescriptor.newBuilder().setUnitName(unit)));
            for (int i = 0; i < readings.length; i += 2) {
                new Row(pid, lastId)
                        .add(TrackEvent.Type.TYPE_COUNTER, "", "", readings[i], readings[i])
                        .begin
                        .setDoubleCounterValue(readings[i + 1]);
            }
        }

        public Span slice(String category, String name, double from, double to) {
            return add(TrackEvent.Type.TYPE_SLICE_BEGIN, category, name, from, to);
        }

        public Span region(String name, double from, double to) {
            return slice("user", name, from, to);
        }

        public Span instant(String category, String name, double time) {
            return add(TrackEvent.Type.TYPE_INSTANT, category, name, time, time);
        }

        /** Submits a task at that time, and returns its run on the worker. */
        public Span submit(String pool, double time, Row worker, String name, double from, double to) {
            return worker.slice("task", "task " + name, from, to)
                    .with("queue_wait_ns", nanos(from - time))
                    .after(instant("task", "submit", time).with("pool", pool));
        }

        /** A wait that the other slice ends. */
        public Span await(String name, double from, double to, Span releaser) {
            instant("pthread", "wake", to - 1e-6).after(releaser);
            return slice("pthread", name, from, to);
        }

        /** A wait with its stack, whose outermost frame comes first. The releaser ends it, unless it is null. */
        public Span waitAt(WaitKind kind, String call, double from, double to, Span releaser, String... frames) {
            if (releaser != null) {
                instant("pthread", "wake", to - 1e-6).after(releaser);
            }
            return slice(kind.category(), call, from, to)
                    .with("kind", kind.label())
                    .with("stack", stack(frames));
        }

        public Span sleep(double from, double to, String... frames) {
            return waitAt(WaitKind.SLEEP, "Thread.sleep", from, to, null, frames);
        }

        /** Stands for waits of that many milliseconds in all, within that span. */
        public Span summedWaits(WaitKind kind, String call, double from, double to, double millis, String... frames) {
            return instant("pthread", "summed waits", to)
                    .with("kind", kind.label())
                    .with("call", call)
                    .with("count", 100)
                    .with("total_ns", nanos(millis))
                    .with("span_ns", nanos(to - from))
                    .with("stack", stack(frames));
        }

        /** A reading of this thread's CPU clock, to which the other clocks can be added. */
        public Span clocks(double time, double cpuMillis) {
            return instant("pthread", "thread times", time).with("tid", id).with("cpu_ns", nanos(cpuMillis));
        }

        /** Starts that thread, and returns its life. */
        public Span start(Row thread, double from, double to) {
            return thread.slice("pthread", "Thread.run", from, to)
                    .after(slice("pthread", "Thread.start", from - 0.002, from - 0.001));
        }

        /** A fact about the process that was started last. */
        public Row fact(String key, Object json) {
            TracePacket.Builder packet = packet();
            packet.getTraceAttributesBuilder()
                    .addAttributeBuilder()
                    .setKey("rocprofsys." + key)
                    .setStringValue(json.toString());
            file.addPacket(packet);
            return this;
        }

        public int tid() {
            return id;
        }

        /** One sample in the middle of every 10 ms. The outermost frame comes first, and may end in {@code :line}. */
        public Row sample(String source, double from, double to, String... frames) {
            InternedData.Builder data = InternedData.newBuilder();
            Callstack.Builder stack = Callstack.newBuilder().setIid(++lastId);
            for (String frame : frames) {
                String[] parts = frame.split(":(?=\\d+$)", 2);
                stack.addFrameIds(++lastId);
                data.addFunctionNames(InternedString.newBuilder().setIid(lastId).setText(parts[0]));
                data.addFramesBuilder()
                        .setIid(lastId)
                        .setFunctionNameId(lastId)
                        .setLineNumber(parts.length == 1 ? 0 : Integer.parseInt(parts[1]));
            }
            TracePacket.Builder opening = packet().setInternedData(data.addCallstacks(stack));
            opening.getTracePacketDefaultsBuilder()
                    .getStackSampleDefaultsBuilder()
                    .setSource("java." + source);
            file.addPacket(opening);
            for (long time = nanos(from + 5); time < nanos(to); time += nanos(10)) {
                TracePacket.Builder packet = packet().setTimestamp(ORIGIN + time);
                packet.getStackSampleBuilder()
                        .setCallstackIid(stack.getIid())
                        .setPrimaryWeight(nanos(10))
                        .getTaskContextBuilder()
                        .setPid(pid)
                        .setTid(id);
                file.addPacket(packet);
            }
            return this;
        }

        /** Samples of both CPU and wall time. */
        public Row compute(double from, double to, String... frames) {
            return sample("cpu", from, to, frames).sample("wall", from, to, frames);
        }

        private Span add(TrackEvent.Type type, String category, String name, double from, double to) {
            Span span = new Span(ORIGIN + nanos(from), ORIGIN + nanos(to));
            span.begin.setType(type).setTrackUuid(id).addCategories(category).setName(name);
            spans.add(span);
            return span;
        }
    }

    /** A slice or an instant. */
    public final class Span {
        private final TrackEvent.Builder begin = TrackEvent.newBuilder();
        private final long from;
        private final long to;

        private Span(long from, long to) {
            this.from = from;
            this.to = to;
        }

        public Span with(String key, long value) {
            begin.addDebugAnnotations(DebugAnnotation.newBuilder().setName(key).setIntValue(value));
            return this;
        }

        public Span with(String key, String value) {
            begin.addDebugAnnotations(DebugAnnotation.newBuilder().setName(key).setStringValue(value));
            return this;
        }

        /** Draws an arrow from the cause to this. */
        public Span after(Span cause) {
            cause.begin.addFlowIds(++lastId);
            begin.addTerminatingFlowIds(lastId);
            return this;
        }
    }
}
