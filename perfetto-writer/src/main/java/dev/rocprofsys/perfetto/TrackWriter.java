package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.TrackSink;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes one track, and remembers its open slices so that a later part of the file can repeat them.
 *
 * <p>Perfetto takes a slice's outgoing arrows from its begin, before a task has forked anything. So the begin of a
 * slice that forks is held back until it ends. Once a kill would cost too much it is written after all, and later
 * arrows start at an instant inside it.
 */
final class TrackWriter implements TrackSink {
    private static final int MAX_HELD_ARROWS = 4096;
    private static final Name FORK = Name.uninterned("fork");
    private static final Name NO_NAME = Name.uninterned("");

    private enum State {
        HELD,
        WRITTEN,
        DISCARDED
    }

    private static final class Slice {
        State state = State.DISCARDED;
        long time;
        Name category = NO_NAME;
        Name name = NO_NAME;

        @Nullable
        Details atBegin;

        @Nullable
        Details atEnd;
    }

    private final TraceSession session;
    private final Sequence sequence;
    private final TrackIds.Id id;
    private final long uuid;
    private final List<Slice> slices = new ArrayList<>(2);
    private int depth;
    private int describedInSegment;
    private int threadDescribedInSegment;

    TrackWriter(TraceSession session, Sequence sequence, TrackIds.Id id) {
        this.session = session;
        this.sequence = sequence;
        this.id = id;
        this.uuid = id.uuid;
    }

    @Override
    @OutOfLine
    public void begin(long time, Name category, Name name, @Nullable Details details) throws IOException {
        boolean admitted = (details == null || !details.isProfileOnly()) && session.admitEvent();
        if (depth == slices.size()) {
            slices.add(new Slice());
        }
        Slice slice = slices.get(depth);
        slice.time = time;
        slice.category = category;
        slice.name = name;
        slice.atBegin = details;
        slice.atEnd = null;
        slice.state = admitted ? State.HELD : State.DISCARDED;
        if (admitted && (details == null || !details.forks())) {
            writeBegin(slice);
        }
        depth++;
    }

    @Override
    public void leaf(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
        if ((details == null || !details.isProfileOnly()) && session.admitEvent()) {
            describe();
            sequence.slice(uuid, begin, end, category, name, details);
        }
    }

    @Override
    public void amend(int sliceDepth, Details details) {
        Slice slice = slices.get(sliceDepth);
        slice.atEnd = slice.atEnd == null ? details : slice.atEnd.putAll(details);
    }

    @Override
    public void fork(long time, int sliceDepth, long arrow) throws IOException {
        Slice slice = slices.get(sliceDepth);
        if (slice.state == State.HELD
                && slice.atBegin != null
                && slice.atBegin.arrowsOut().size() < MAX_HELD_ARROWS) {
            slice.atBegin.arrowsOut().add(arrow);
        } else {
            Details details = new Details();
            details.arrowsOut().add(arrow);
            instant(time, slice.category, FORK, details);
        }
    }

    @Override
    @OutOfLine
    public void end(long time) throws IOException {
        session.makeRoom();
        Slice slice = slices.get(depth - 1);
        if (slice.state == State.HELD) {
            writeBegin(slice);
        }
        if (slice.state == State.WRITTEN) {
            describe();
            sequence.end(uuid, time, session.isDiscarding() ? null : slice.atEnd);
        }
        depth--;
    }

    @Override
    @OutOfLine
    public void instant(long time, Name category, Name name, @Nullable Details details) throws IOException {
        if (session.admitEvent()) {
            describe();
            sequence.named(Event.INSTANT, uuid, time, category, name, details);
        }
    }

    @Override
    public void counter(long time, Name name, Name unit, double value) throws IOException {
        session.counter(time, name, unit, value);
    }

    @Override
    public void renamed() throws IOException {
        session.makeRoom();
        describedInSegment = 0;
        if (!session.isDiscarding()) {
            describe();
        }
    }

    @Override
    public void close() {
        session.remove(this, id);
    }

    int depth() {
        return depth;
    }

    void writeBeginsHeldSince(long time) throws IOException {
        for (int i = 0; i < depth; i++) {
            Slice slice = slices.get(i);
            if (slice.state == State.HELD && slice.time <= time) {
                writeBegin(slice);
            }
        }
    }

    /** Writes the open slices' begins again, for a file that does not have them. */
    void repeatBegins() throws IOException {
        for (int i = 0; i < depth; i++) {
            if (slices.get(i).state == State.WRITTEN) {
                writeBegin(slices.get(i));
            }
        }
    }

    @OutOfLine
    private void writeBegin(Slice slice) throws IOException {
        describe();
        sequence.named(Event.BEGIN, uuid, slice.time, slice.category, slice.name, slice.atBegin);
        slice.state = State.WRITTEN;
    }

    /** Names a track that is not in the file yet for its thread, by the name on the thread's own track if it has one. */
    void nameAfterThread(String otherwise, String suffix) {
        TrackIds.Id thread = Objects.requireNonNull(id.parent);
        id.track.rename((thread.hasOwnEvents ? thread.track.name() : otherwise) + suffix);
    }

    /** Describes only the thread that this track is beside, so that a track without slices stays out of the file. */
    void describeThread() throws IOException {
        if (threadDescribedInSegment != sequence.segment()) {
            session.describe(Objects.requireNonNull(id.parent));
            threadDescribedInSegment = sequence.segment();
        }
    }

    private void describe() throws IOException {
        if (describedInSegment != sequence.segment()) {
            session.describe(id);
            describedInSegment = sequence.segment();
        }
    }
}
