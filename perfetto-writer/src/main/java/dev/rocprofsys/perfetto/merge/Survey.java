package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.clock.Arrows;
import dev.rocprofsys.perfetto.clock.TimeSpan;
import java.io.IOException;

/** Notes when a trace's arrows start and end, and what time it spans. */
final class Survey extends Pass {
    private final Arrows arrows;
    private final int trace;
    private long first;
    private long last;

    Survey(Arrows arrows, int trace, long opening) {
        this.arrows = arrows;
        this.trace = trace;
        this.first = opening;
        this.last = opening;
    }

    TimeSpan span(long bootTime) {
        return new TimeSpan(bootTime, first, last);
    }

    @Override
    void visit(Cursor in) throws IOException {
        if (!timed) {
            return;
        }
        first = Math.min(first, time);
        last = Math.max(last, time);
        if (payload != EVENT) {
            return;
        }
        for (int eventEnd = in.enter(); in.isBefore(eventEnd); ) {
            int tag = in.tag();
            if (tag == PacketCopier.FLOW_ID) {
                arrows.start(in.fixed64(), trace, time);
            } else if (tag == PacketCopier.TERMINATING_FLOW_ID) {
                arrows.end(in.fixed64(), trace, time);
            } else {
                in.skip(tag);
            }
        }
    }
}
