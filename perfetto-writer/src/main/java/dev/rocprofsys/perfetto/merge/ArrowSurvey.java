package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.clock.ArrowLog;
import dev.rocprofsys.perfetto.clock.TimeSpan;
import dev.rocprofsys.perfetto.packet.Cursor;
import dev.rocprofsys.perfetto.packet.PacketReader;
import dev.rocprofsys.perfetto.packet.RawPacket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.LongConsumer;

/** Notes when a trace's arrows start and end, and what time it spans. Several may run at once. */
final class ArrowSurvey implements PacketReader.Visitor {
    /** How many ends of arrows are collected before the shared log is locked. */
    private static final int BATCH = 4096;

    private final ArrowLog arrows;
    private final int trace;
    private final long[] ids = new long[BATCH];
    private final long[] times = new long[BATCH];
    private final boolean[] isStart = new boolean[BATCH];
    private int tips;
    private long first;
    private long last;

    private ArrowSurvey(ArrowLog arrows, int trace, long opening) {
        this.arrows = arrows;
        this.trace = trace;
        this.first = opening;
        this.last = opening;
    }

    static TimeSpan of(TraceStart start, int trace, ArrowLog arrows, LongConsumer progress) {
        long bootTime = start.bootTime().orElseThrow();
        ArrowSurvey survey = new ArrowSurvey(arrows, trace, start.startTime() - bootTime);
        try {
            PacketReader.read(start.file(), start.length(), survey, progress);
            survey.handOver();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new TimeSpan(bootTime, survey.first, survey.last);
    }

    @Override
    public void visit(RawPacket packet) throws IOException {
        if (!packet.isTimed()) {
            return;
        }
        long time = packet.time();
        first = Math.min(first, time);
        last = Math.max(last, time);
        if (packet.payloadTag() != RawPacket.EVENT) {
            return;
        }
        Cursor in = packet.payload();
        for (int eventEnd = in.enter(); in.isBefore(eventEnd); ) {
            int tag = in.tag();
            if (tag == PacketCopier.FLOW_ID || tag == PacketCopier.TERMINATING_FLOW_ID) {
                note(in.fixed64(), time, tag == PacketCopier.FLOW_ID);
            } else {
                in.skip(tag);
            }
        }
    }

    private void note(long id, long time, boolean starts) throws IOException {
        ids[tips] = id;
        times[tips] = time;
        isStart[tips] = starts;
        if (++tips == BATCH) {
            handOver();
        }
    }

    private void handOver() throws IOException {
        synchronized (arrows) {
            for (int i = 0; i < tips; i++) {
                if (isStart[i]) {
                    arrows.start(ids[i], trace, times[i]);
                } else {
                    arrows.end(ids[i], trace, times[i]);
                }
            }
        }
        tips = 0;
    }
}
