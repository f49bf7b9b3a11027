package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Longs;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All slices, by number, in columns. Those of a track are adjacent and in order of their starts, parents first. */
public final class Slices {
    public static final int NONE = -1;
    /** Perfetto has the same limit. */
    public static final int MAX_DEPTH = 512;

    /** Takes a track's slices in order of time. */
    public interface Visitor {
        default void enter(int slice) {}

        /** A stretch of the slice in which none of its children is open. */
        void self(int slice, long from, long to);

        default void leave(int slice) {}
    }

    private final Longs starts;
    private final Longs ends;
    private final Longs numbers;
    private final Longs tracksAndLabels;
    // These two hold a slice's number plus one, so that a page in which no slice has any takes no memory.
    private final Longs parents;
    private final Longs causes;

    private final Map<Role, Longs> byRole = new EnumMap<>(Role.class);
    private final Label[] labels;
    private final List<Track> tracks;
    private final SliceDraft draft;

    /** Takes the draft apart column by column, since there may be no room for both. */
    Slices(SliceDraft draft, Longs order, List<Track> tracks) {
        this.tracks = tracks;
        this.draft = draft;
        labels = draft.labels();
        starts = reordered(draft.starts, order);
        ends = reordered(draft.ends, order);
        numbers = reordered(draft.numbers, order);
        tracksAndLabels = reordered(draft.tracksAndLabels, order);
        parents = Longs.zeros(order.size());
        causes = Longs.zeros(order.size());
        tracks.forEach(this::nest);
    }

    public int size() {
        return starts.size();
    }

    public long start(int slice) {
        return starts.get(slice);
    }

    public long end(int slice) {
        return ends.get(slice);
    }

    public long duration(int slice) {
        return end(slice) - start(slice);
    }

    /** A task's wait in its queue, a region's parallelism, a thread's CPU time or a child's pid. 0 if unknown. */
    public long number(int slice) {
        return numbers.get(slice);
    }

    /** The slice must have the role {@link Role#WAIT}. */
    public Wait waitOf(int slice) {
        return Wait.unpack(number(slice), draft.sites);
    }

    /** The stack at which an instant of the role {@link Role#MARK} released a lock or a permit, if it has one. */
    public @Nullable CallStack releaseStack(int slice) {
        return is(slice, Role.MARK) && number(slice) > 0
                ? draft.sites.get((int) number(slice) - 1).stack()
                : null;
    }

    public Label label(int slice) {
        return labels[Longs.low(tracksAndLabels.get(slice))];
    }

    public Role role(int slice) {
        return label(slice).role();
    }

    public boolean is(int slice, Role role) {
        return slice != NONE && role(slice) == role;
    }

    public String name(int slice) {
        return label(slice).name();
    }

    public Track track(int slice) {
        return tracks.get(Longs.high(tracksAndLabels.get(slice)));
    }

    public int parent(int slice) {
        return (int) parents.get(slice) - 1;
    }

    /** Where the slice's arrow comes from. Of several, the one that left last. */
    public int cause(int slice) {
        return (int) causes.get(slice) - 1;
    }

    /** The last moment at which the arrow from one slice to another can have left. */
    public long departure(int from, int to) {
        return Math.min(end(from), start(to));
    }

    public IntStream with(Role role) {
        return role == Role.CODE
                ? IntStream.range(0, size()).filter(slice -> role(slice) == role)
                : byRole.getOrDefault(role, new Longs()).stream().mapToInt(slice -> (int) slice);
    }

    /** The track's last slice that starts before that time, or one less than its first. */
    public int lastBefore(Track track, long time) {
        return starts.firstAtLeast(time, track.first, track.limit) - 1;
    }

    /** The innermost slice that is open on the track at that time. */
    public int at(Track track, long time) {
        int slice = lastBefore(track, time + 1);
        slice = slice < track.first ? NONE : slice;
        while (slice != NONE && end(slice) <= time) {
            slice = parent(slice);
        }
        return slice;
    }

    /** Whether nothing but its thread's life is around the slice. */
    public boolean isOutermost(int slice) {
        return parent(slice) == NONE || role(parent(slice)) == Role.LIFE;
    }

    /** The slice before this one in the same parent, if any. */
    public int previousSibling(int slice) {
        int parent = parent(slice);
        int other = slice - 1;
        if (other == parent || other < track(slice).first) {
            return NONE;
        }
        while (other != NONE && parent(other) != parent) {
            other = parent(other);
        }
        return other;
    }

    /** Instants are passed over. */
    public void visit(Track track, Visitor visitor) {
        int open = NONE;
        long time = 0;
        for (int next = track.first; next <= track.limit; next++) {
            if (next < track.limit && role(next).isInstant()) {
                continue;
            }
            for (int parent = next < track.limit ? parent(next) : NONE; open != parent; open = parent(open)) {
                visitor.self(open, time, end(open));
                visitor.leave(open);
                time = end(open);
            }
            if (next < track.limit) {
                if (open != NONE) {
                    visitor.self(open, time, start(next));
                }
                visitor.enter(next);
                open = next;
                time = start(next);
            }
        }
    }

    void link(int from, int to) {
        int known = cause(to);
        if (from != to && (known == NONE || (!is(known, Role.SUBMIT) && isLater(from, known, to)))) {
            causes.set(to, from + 1L);
        }
    }

    void clamp(long from, long to) {
        for (int slice = 0; slice < size(); slice++) {
            if (start(slice) < from || end(slice) > to) {
                starts.set(slice, Math.max(from, Math.min(to, start(slice))));
                ends.set(slice, Math.max(from, Math.min(to, end(slice))));
            }
        }
    }

    /** Empties the column, and returns its values in that order. */
    static Longs reordered(Longs column, Longs order) {
        Longs values = Longs.zeros(order.size());
        for (int i = 0; i < order.size(); i++) {
            values.set(i, column.get((int) order.get(i)));
        }
        column.clear();
        return values;
    }

    /** A stage is submitted only once all that it depends on is done. */
    private boolean isLater(int from, int known, int to) {
        return is(from, Role.SUBMIT) || departure(from, to) > departure(known, to);
    }

    private void nest(Track track) {
        int open = NONE;
        int depth = 0;
        for (int slice = track.first; slice < track.limit; slice++) {
            for (; open != NONE && end(open) <= start(slice); depth--) {
                open = parent(open);
            }
            parents.set(slice, open + 1L);
            if (open != NONE && (depth >= MAX_DEPTH || end(slice) > end(open))) {
                ends.set(slice, depth < MAX_DEPTH ? end(open) : start(slice));
            }
            open = slice;
            depth++;
            if (role(slice) != Role.CODE) {
                byRole.computeIfAbsent(role(slice), unused -> new Longs()).add(slice);
            }
        }
    }
}
