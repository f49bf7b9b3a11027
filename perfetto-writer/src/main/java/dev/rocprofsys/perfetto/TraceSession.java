package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import dev.rocprofsys.core.output.Facts;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sink that writes a Perfetto trace. */
public final class TraceSession implements Sink {
    private static final long MAX_HOLD_NANOS = 500_000_000;
    private static final long LOSS_REPORT_NANOS = 200_000_000;
    private static final int MAX_REMEMBERED_COUNTERS = 4096;

    private final ProtoWriter out = new ProtoWriter();
    private final Set<TrackWriter> tracks = new LinkedHashSet<>();
    private final Map<String, Integer> segmentOfCounter = new HashMap<>();

    // Random, so that traces of different processes can be concatenated. The tracks count on from it.
    private final long processUuid = (new Random().nextLong() >>> 16) + 1;

    private final TrackIds ids = new TrackIds(processUuid);

    private final Map<String, String> facts = new LinkedHashMap<>();
    private final Losses losses;
    private final TraceFile file;
    private final Sequence sequence;
    private final LossReporter lossReporter;
    private final SizeLimit limit;
    private final long pid;
    private final long memoryBudget;
    private @Nullable SampleWriter samples;
    private long events;
    private long lastLossReport;
    private boolean discarding;
    private boolean startingSuccessor;

    public TraceSession(Path path, Configuration configuration, Program program, Losses losses) throws IOException {
        this.losses = losses;
        this.file = new TraceFile(path);
        this.sequence = new Sequence(out, program, configuration.get(Settings.PERFETTO_ANNOTATIONS));
        this.lossReporter = new LossReporter(losses, sequence, processUuid);
        this.limit = new SizeLimit(configuration, out, file, lossReporter);
        this.pid = program.pid();
        this.memoryBudget = configuration.get(Settings.BUFFER_MEMORY_MB) << 20;
        writeOpening();
    }

    @Override
    public TrackSink open(Track track) {
        return newWriter(track);
    }

    TrackWriter newWriter(Track track) {
        TrackWriter writer = new TrackWriter(this, sequence, ids.open(track));
        tracks.add(writer);
        return writer;
    }

    @Override
    public void sample(StackSample sample) throws IOException {
        if (samples == null) {
            samples = new SampleWriter(this, out, sequence, pid, memoryBudget);
        }
        samples.write(sample);
    }

    @Override
    public void describe(Map<String, String> current) throws IOException {
        for (Map.Entry<String, String> fact : current.entrySet()) {
            if (!fact.getValue().equals(facts.get(fact.getKey()))) {
                makeRoom();
                // Once the file is full, only the last value of each fact is worth its room.
                if (!discarding || current.containsKey(Facts.ENDED)) {
                    sequence.describeFact(fact.getKey(), fact.getValue());
                    facts.put(fact.getKey(), fact.getValue());
                }
            }
        }
    }

    @Override
    public void flush() throws IOException {
        makeRoom();
        long now = System.nanoTime();
        if (samples != null) {
            samples.closeQuietTracks(now);
        }
        writeBeginsHeldSince(now - MAX_HOLD_NANOS);
        if (!discarding && now - lastLossReport >= LOSS_REPORT_NANOS) {
            lossReporter.reportNew();
            lastLossReport = now;
        }
        writeBatch();
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (samples != null) {
                samples.close();
            }
            makeRoom();
            lossReporter.reportNew();
            limit.writeBatch();
            limit.close();
        }
    }

    void describe(TrackIds.Id id) throws IOException {
        if (id.parent != null) {
            describe(id.parent);
        }
        sequence.describe(id.track, id.uuid, id.parent == null ? processUuid : id.parent.uuid, id.rank);
    }

    boolean isDiscarding() {
        return discarding;
    }

    /** Comes before each packet, when the tracks are in a state that can be repeated. */
    void makeRoom() throws IOException {
        sequence.recover();
        if (limit.isBatchFull() || startingSuccessor) {
            writeBatch();
        }
    }

    /** Tells whether there is room for a new event, and counts it either way. */
    boolean admitEvent() throws IOException {
        makeRoom();
        if (discarding) {
            losses.drop(Losses.Cause.SIZE_LIMIT, 1);
            if (losses.dropped(Losses.Cause.SIZE_LIMIT) == 1) {
                lossReporter.reportNew();
            }
            return false;
        }
        events++;
        return true;
    }

    void counter(long time, Name name, Name unit, double value) throws IOException {
        if (!admitEvent()) {
            return;
        }
        // Derived from the name, so that forgetting a counter only repeats its descriptor.
        long uuid = processUuid;
        for (int i = 0; i < name.text().length(); i++) {
            uuid = (uuid ^ name.text().charAt(i)) * 0x100000001B3L;
        }
        if (segmentOfCounter.getOrDefault(name.text(), 0) != sequence.segment()) {
            sequence.describeCounter(uuid, processUuid, name, unit);
            if (segmentOfCounter.size() == MAX_REMEMBERED_COUNTERS) {
                segmentOfCounter.clear();
            }
            segmentOfCounter.put(name.text(), sequence.segment());
        }
        sequence.counter(uuid, time, value);
    }

    void remove(TrackWriter track, TrackIds.Id id) {
        ids.close(id);
        tracks.remove(track);
    }

    @OutOfLine
    private void writeBatch() throws IOException {
        if (startingSuccessor) {
            // A full heap cut the last attempt short, and what it encoded was not meant for the trace.
            out.truncate(0);
        } else {
            limit.writeBatch();
        }
        if (limit.needsSuccessor()) {
            startSuccessor();
        } else if (!discarding && limit.mustDiscard(tracks)) {
            writeBeginsHeldSince(Long.MAX_VALUE);
            discarding = true;
        }
    }

    private void startSuccessor() throws IOException {
        startingSuccessor = true;
        writeOpening();
        long missing = events;
        for (TrackWriter track : tracks) {
            track.repeatBegins();
            missing -= track.depth();
        }
        lossReporter.reportAllBefore(missing);
        limit.startSuccessor(missing);
        startingSuccessor = false;
        sequence.startSegment();
    }

    private void writeOpening() throws IOException {
        sequence.writeClocks();
        sequence.startSegment();
        sequence.describeProcess(processUuid);
        sequence.orderThreads();
        for (Map.Entry<String, String> fact : facts.entrySet()) {
            sequence.describeFact(fact.getKey(), fact.getValue());
        }
    }

    private void writeBeginsHeldSince(long time) throws IOException {
        for (TrackWriter track : tracks) {
            track.writeBeginsHeldSince(time);
        }
    }
}
