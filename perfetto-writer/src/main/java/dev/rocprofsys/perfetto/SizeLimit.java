package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Moves encoded packets to the file, and holds it to {@code PERFETTO_BUFFER_SIZE_KB} under either fill policy. */
final class SizeLimit {
    private static final int MAX_BATCH_BYTES = 64 << 10;
    private static final int MAX_END_BYTES = 32;

    private final ProtoWriter out;
    private final TraceFile file;
    private final LossReporter lossReporter;
    private final @Nullable Compressor compressor;
    private final long limit;
    private final boolean ring;
    private final int batchBytes;
    private long bytesSinceSuccessor;
    private boolean reached;

    SizeLimit(Configuration configuration, ProtoWriter out, TraceFile file, LossReporter lossReporter) {
        this.out = out;
        this.file = file;
        this.lossReporter = lossReporter;
        this.compressor = configuration.get(Settings.PERFETTO_COMPRESS) ? new Compressor() : null;
        this.limit = configuration.get(Settings.PERFETTO_BUFFER_SIZE_KB) << 10;
        this.ring = configuration.get(Settings.PERFETTO_FILL_POLICY).equals("ring_buffer");
        this.batchBytes = (int) Math.min(MAX_BATCH_BYTES, limit / 64);
    }

    boolean isBatchFull() {
        return out.size() >= batchBytes;
    }

    void writeBatch() throws IOException {
        ProtoWriter batch = packed();
        while (file.size() + batch.size() > limit && file.hasSuccessor()) {
            lossReporter.countOverwritten(file.dropOldestPart());
            warnOnce("newest");
        }
        file.append(batch.bytes(), batch.size());
        bytesSinceSuccessor += batch.size();
        out.truncate(0);
    }

    /** A little under half, so that the successor has over half the limit when it takes over. */
    boolean needsSuccessor() {
        return ring && bytesSinceSuccessor >= limit * 9 / 20;
    }

    /** Starts a successor with the packets that are waiting, which the older files do not get. */
    void startSuccessor(long eventsBefore) throws IOException {
        ProtoWriter opening = packed();
        file.startSuccessor(eventsBefore);
        file.appendToNewest(opening.bytes(), opening.size());
        out.truncate(0);
        bytesSinceSuccessor = 0;
    }

    /** Whether the room that is left must be kept for the ends of the open slices. */
    boolean mustDiscard(Collection<TrackWriter> tracks) {
        if (ring) {
            return false;
        }
        long openSlices = 0;
        for (TrackWriter track : tracks) {
            openSlices += track.depth();
        }
        boolean full = file.size() + openSlices * MAX_END_BYTES + 3L * batchBytes > limit;
        if (full) {
            warnOnce("oldest");
        }
        return full;
    }

    void close() {
        if (compressor != null) {
            compressor.close();
        }
    }

    private ProtoWriter packed() throws IOException {
        return compressor == null ? out : compressor.compress(out);
    }

    private void warnOnce(String part) {
        if (!reached) {
            reached = true;
            Messages.warn("The trace has reached " + Settings.PERFETTO_BUFFER_SIZE_KB.variable() + "=" + (limit >> 10)
                    + ", and keeps its " + part + " part");
        }
    }
}
