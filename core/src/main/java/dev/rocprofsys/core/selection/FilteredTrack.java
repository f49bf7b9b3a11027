package dev.rocprofsys.core.selection;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Passes on the events that begin while a selected region is open. A slice is kept or left out whole. */
final class FilteredTrack implements TrackSink {
    private final SelectedRegions selection;
    private final TrackSink next;

    /** Which of the open slices were passed on, by depth. */
    private final BitSet kept = new BitSet();

    private int depth;

    FilteredTrack(SelectedRegions selection, TrackSink next) {
        this.selection = selection;
        this.next = next;
    }

    @Override
    public void begin(long time, Name category, Name name, @Nullable Details details) throws IOException {
        boolean selected = selection.include(time);
        if (selected) {
            next.begin(time, category, name, details);
        }
        kept.set(depth++, selected);
    }

    @Override
    public void leaf(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
        if (selection.include(begin)) {
            next.leaf(begin, end, category, name, details);
        }
    }

    @Override
    public void amend(int sliceDepth, Details details) {
        if (kept.get(sliceDepth)) {
            next.amend(keptBelow(sliceDepth), details);
        }
    }

    @Override
    public void fork(long time, int sliceDepth, long arrow) throws IOException {
        if (kept.get(sliceDepth)) {
            next.fork(time, keptBelow(sliceDepth), arrow);
        }
    }

    @Override
    public void end(long time) throws IOException {
        if (kept.get(depth - 1)) {
            next.end(time);
        }
        depth--;
    }

    @Override
    public void cpuTime(long nanos) {
        next.cpuTime(nanos);
    }

    @Override
    public void instant(long time, Name category, Name name, @Nullable Details details) throws IOException {
        if (selection.include(time)) {
            next.instant(time, category, name, details);
        }
    }

    @Override
    public void counter(long time, Name name, Name unit, double value) throws IOException {
        if (selection.include(time)) {
            next.counter(time, name, unit, value);
        }
    }

    @Override
    public void renamed() throws IOException {
        next.renamed();
    }

    @Override
    public void close() {
        next.close();
    }

    private int keptBelow(int sliceDepth) {
        return kept.get(0, sliceDepth).cardinality();
    }
}
