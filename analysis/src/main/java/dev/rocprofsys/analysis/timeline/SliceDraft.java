package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs begins with ends as they are read, and numbers the slices in that order until all are there. */
final class SliceDraft {
    static final int MAX_LABELS = 100_000;

    private static final long OPEN = Long.MAX_VALUE;
    /** Marks an end that a merge made up for a slice that had none. */
    private static final TrackEvent.Argument CUT_SHORT = new TrackEvent.Argument("cut_short", true);

    final Longs starts = new Longs();
    final Longs ends = new Longs();
    final Longs numbers = new Longs();
    final Longs tracksAndLabels = new Longs();

    long unfinished;
    long tooDeep;
    boolean tooManyLabels;

    private final Map<Label, Integer> labelIds = new HashMap<>();
    private final List<Label> labels = new ArrayList<>();

    /** For each track, its open slices in order of their starts, each paired with the segment that it began in. */
    private final Map<Track, Longs> open = new HashMap<>();

    private final Map<Track, Integer> skippedBegins = new HashMap<>();

    List<Label> labels() {
        return labels;
    }

    int instant(Track track, TrackEvent event) {
        Role role = Role.ofInstant(event.name());
        return add(track, event, new Label(role, event.name(), event.text("pool")), event.time());
    }

    /** Returns the slice, unless it is not kept. A task that forks has its begin written after those of its children. */
    int begin(Track track, TrackEvent event) {
        Longs stack = open.computeIfAbsent(track, unused -> new Longs());
        int below = lastBegunBy(stack, event.time());
        if (isRepeat(stack, below, event)) {
            return Slices.NONE;
        } else if (stack.size() == Slices.MAX_DEPTH) {
            tooDeep++;
            skippedBegins.merge(track, 1, Integer::sum);
            return Slices.NONE;
        }
        Role role = Role.ofSlice(event.category(), event.name(), track);
        track.thread |= role == Role.LIFE;
        int slice = add(track, event, new Label(role, event.name(), detailOf(role, event)), OPEN);
        stack.add(0);
        for (int i = stack.size() - 1; i > below + 1; i--) {
            stack.set(i, stack.get(i - 1));
        }
        stack.set(below + 1, Longs.pair(event.segment(), slice));
        noteNumber(slice, event);
        return slice;
    }

    /** Returns the slice that ends, if there is one. */
    int end(Track track, TrackEvent event) {
        if (!skippedBegins.isEmpty() && skippedBegins.containsKey(track)) {
            skippedBegins.compute(track, (unused, count) -> count == 1 ? null : count - 1);
            return Slices.NONE;
        }
        Longs stack = open.get(track);
        int index = stack == null ? -1 : lastBegunBy(stack, event.time());
        if (stack == null || index < 0) {
            return Slices.NONE;
        }
        int slice = Longs.low(stack.get(index));
        for (int i = index + 1; i < stack.size(); i++) {
            stack.set(i - 1, stack.get(i));
        }
        stack.removeLast();
        if (stack.size() == 0) {
            open.remove(track);
        }
        ends.set(slice, event.time());
        unfinished += event.arguments().contains(CUT_SHORT) ? 1 : 0;
        noteNumber(slice, event);
        return slice;
    }

    /** Ends what is still open, gives each track its range, and returns the slices in their final order. */
    int[] finish(List<Track> tracks) {
        open.forEach((track, stack) -> {
            for (int i = 0; i < stack.size(); i++, unfinished++) {
                int slice = Longs.low(stack.get(i));
                ends.set(slice, Math.max(starts.get(slice), track.process.lastTime));
            }
        });
        int[] order = new int[starts.size()];
        for (int slice = 0; slice < order.length; slice++) {
            tracks.get(Longs.high(tracksAndLabels.get(slice))).limit++;
        }
        int next = 0;
        for (Track track : tracks) {
            track.first = next;
            next += track.limit;
            track.limit = track.first;
        }
        for (int slice = 0; slice < order.length; slice++) {
            order[tracks.get(Longs.high(tracksAndLabels.get(slice))).limit++] = slice;
        }
        for (Track track : tracks) {
            IndexSort.sort(order, track.first, track.limit, (a, b) -> Long.compare(starts.get(a), starts.get(b)));
        }
        return order;
    }

    private int add(Track track, TrackEvent event, Label label, long end) {
        starts.add(event.time());
        ends.add(end);
        numbers.add(0);
        tracksAndLabels.add(Longs.pair(track.index, idOf(label)));
        return starts.size() - 1;
    }

    private int idOf(Label label) {
        Integer id = labelIds.get(label);
        if (id != null) {
            return id;
        }
        tooManyLabels |= labels.size() >= MAX_LABELS;
        return labelIds.computeIfAbsent(tooManyLabels ? new Label(label.role(), "(other names)", "") : label, fresh -> {
            labels.add(fresh);
            return labels.size() - 1;
        });
    }

    private int lastBegunBy(Longs stack, long time) {
        int index = stack.size() - 1;
        while (index >= 0 && starts.get(Longs.low(stack.get(index))) > time) {
            index--;
        }
        return index;
    }

    /** Each segment of a ring buffer begins anew the slices that are open. */
    private boolean isRepeat(Longs stack, int index, TrackEvent event) {
        if (index < 0 || Longs.high(stack.get(index)) == event.segment()) {
            return false;
        }
        int slice = Longs.low(stack.get(index));
        return starts.get(slice) == event.time() && labelOf(slice).name().equals(event.name());
    }

    private Label labelOf(int slice) {
        return labels.get(Longs.low(tracksAndLabels.get(slice)));
    }

    private void noteNumber(int slice, TrackEvent event) {
        if (!event.arguments().isEmpty()) {
            long number = switch (labelOf(slice).role()) {
                case TASK -> event.number("queue_wait_ns");
                case PARALLEL_REGION -> event.number("parallelism");
                case LIFE -> event.number("cpu_ns");
                case CHILD_PROCESS -> event.number("pid");
                default -> 0;
            };
            numbers.set(slice, Math.max(numbers.get(slice), Math.min(number, Timeline.MAX_TIME)));
        }
    }

    private static String detailOf(Role role, TrackEvent event) {
        return event.text(
                switch (role) {
                    case GC_PAUSE -> "cause";
                    case LOCK_WAIT -> "lock";
                    case SPAWN -> "command";
                    default -> "package";
                });
    }
}
