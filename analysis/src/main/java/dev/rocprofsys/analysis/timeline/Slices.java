package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Longs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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

    private static final Role[] ROLES = Role.values();

    private final long[] starts;
    private final long[] ends;
    private final long[] numbers;
    private final int[] labelIds;
    private final int[] trackIds;
    private final int[] parents;
    private final int[] causes;

    /** Every pass asks for roles, and going through the labels took a tenth of the time. */
    private final byte[] roles;

    private final Map<Role, BitSet> byRole = new EnumMap<>(Role.class);
    private final List<Label> labels;
    private final List<Track> tracks;

    /** Takes the draft apart column by column, since there may be no room for both. */
    @SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
    Slices(SliceDraft draft, int[] order, List<Track> tracks) {
        this.tracks = tracks;
        labels = draft.labels();
        starts = take(draft.starts, order);
        ends = take(draft.ends, order);
        numbers = take(draft.numbers, order);
        labelIds = new int[order.length];
        trackIds = new int[order.length];
        roles = new byte[order.length];
        for (int slice = 0; slice < order.length; slice++) {
            long pair = draft.tracksAndLabels.get(order[slice]);
            trackIds[slice] = Longs.high(pair);
            labelIds[slice] = Longs.low(pair);
            Role role = label(slice).role();
            roles[slice] = (byte) role.ordinal();
            byRole.computeIfAbsent(role, unused -> new BitSet()).set(slice);
        }
        draft.tracksAndLabels.clear();
        parents = new int[order.length];
        tracks.forEach(this::nest);
        causes = new int[order.length];
        Arrays.fill(causes, NONE);
    }

    public int size() {
        return starts.length;
    }

    public long start(int slice) {
        return starts[slice];
    }

    public long end(int slice) {
        return ends[slice];
    }

    public long duration(int slice) {
        return ends[slice] - starts[slice];
    }

    /** A task's wait in its queue, a region's parallelism, a thread's CPU time or a child's pid. 0 if unknown. */
    public long number(int slice) {
        return numbers[slice];
    }

    public Label label(int slice) {
        return labels.get(labelIds[slice]);
    }

    public Role role(int slice) {
        return ROLES[roles[slice]];
    }

    public boolean is(int slice, Role role) {
        return slice != NONE && role(slice) == role;
    }

    public String name(int slice) {
        return label(slice).name();
    }

    public Track track(int slice) {
        return tracks.get(trackIds[slice]);
    }

    public int parent(int slice) {
        return parents[slice];
    }

    /** Where the slice's arrow comes from. Of several, the one that left last. */
    public int cause(int slice) {
        return causes[slice];
    }

    /** The last moment at which the arrow from one slice to another can have left. */
    public long departure(int from, int to) {
        return Math.min(ends[from], starts[to]);
    }

    public IntStream with(Role role) {
        return byRole.getOrDefault(role, new BitSet()).stream();
    }

    /** The track's last slice that starts before that time, or one less than its first. */
    public int lastBefore(Track track, long time) {
        int low = track.first;
        for (int high = track.limit; low < high; ) {
            int middle = (low + high) >>> 1;
            if (starts[middle] < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    /** The innermost slice that is open on the track at that time. */
    public int at(Track track, long time) {
        int slice = lastBefore(track, time + 1);
        slice = slice < track.first ? NONE : slice;
        while (slice != NONE && ends[slice] <= time) {
            slice = parents[slice];
        }
        return slice;
    }

    /** Whether nothing but its thread's life is around the slice. */
    public boolean isOutermost(int slice) {
        return parents[slice] == NONE || role(parents[slice]) == Role.LIFE;
    }

    /** Instants are passed over. */
    public void visit(Track track, Visitor visitor) {
        int open = NONE;
        long time = 0;
        for (int next = track.first; next <= track.limit; next++) {
            if (next < track.limit && role(next).isInstant()) {
                continue;
            }
            for (int parent = next < track.limit ? parents[next] : NONE; open != parent; open = parents[open]) {
                visitor.self(open, time, ends[open]);
                visitor.leave(open);
                time = ends[open];
            }
            if (next < track.limit) {
                if (open != NONE) {
                    visitor.self(open, time, starts[next]);
                }
                visitor.enter(next);
                open = next;
                time = starts[next];
            }
        }
    }

    void link(int from, int to) {
        int known = causes[to];
        if (from != to && (known == NONE || (!is(known, Role.SUBMIT) && isLater(from, known, to)))) {
            causes[to] = from;
        }
    }

    void clamp(long from, long to) {
        Arrays.setAll(starts, slice -> Math.max(from, Math.min(to, starts[slice])));
        Arrays.setAll(ends, slice -> Math.max(from, Math.min(to, ends[slice])));
    }

    /** A stage is submitted only once all that it depends on is done. */
    private boolean isLater(int from, int known, int to) {
        return is(from, Role.SUBMIT) || departure(from, to) > departure(known, to);
    }

    private void nest(Track track) {
        int open = NONE;
        int depth = 0;
        for (int slice = track.first; slice < track.limit; slice++) {
            for (; open != NONE && ends[open] <= starts[slice]; depth--) {
                open = parents[open];
            }
            parents[slice] = open;
            if (open != NONE) {
                ends[slice] = depth < MAX_DEPTH ? Math.min(ends[slice], ends[open]) : starts[slice];
            }
            open = slice;
            depth++;
        }
    }

    private static long[] take(Longs column, int[] order) {
        long[] values = new long[order.length];
        Arrays.setAll(values, slice -> column.get(order[slice]));
        column.clear();
        return values;
    }
}
