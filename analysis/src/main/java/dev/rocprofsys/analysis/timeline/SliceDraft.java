package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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

    /** Whether any wait says what kind it is, which none does in traces of the first release. */
    boolean hasWaitKinds;

    final WaitSites sites;

    private final LastingWaits lasting = new LastingWaits(this);
    private final Numbering<Label> labels = new Numbering<>();
    private final Map<Track, Integer> skippedBegins = new HashMap<>();

    SliceDraft(WaitSites sites) {
        this.sites = sites;
    }

    Label[] labels() {
        return IntStream.range(0, labels.size()).mapToObj(labels::get).toArray(Label[]::new);
    }

    int instant(Track track, TrackEvent event) {
        Role role = Role.ofInstant(event.name());
        int slice = add(track, event, new Label(role, event.name(), event.text(Keys.POOL)), event.time());
        if (role == Role.MARK && !event.text(Keys.STACK).isEmpty()) {
            numbers.set(slice, sites.numberOf(event, event.name()) + 1L);
        }
        return slice;
    }

    /** Returns the slice, unless it is not kept. A task that forks has its begin written after those of its children. */
    int begin(Track track, TrackEvent event) {
        Longs stack = track.open == null ? new Longs() : track.open;
        track.open = stack;
        int below = lastBegunBy(stack, event.time());
        if (isRepeat(stack, below, event)) {
            return Slices.NONE;
        } else if (stack.size() == Slices.MAX_DEPTH) {
            tooDeep++;
            skippedBegins.merge(track, 1, Integer::sum);
            return Slices.NONE;
        }
        Role role = Role.ofSlice(event, track);
        if (track.tid == 0 && (role == Role.LIFE || role == Role.WAIT) && event.number(Keys.TID) > 0) {
            track.lane = track.lane != null ? track.lane : new Lane(track);
            track.lane.occupy(event.number(Keys.TID), event.time());
        }
        track.thread |= role == Role.LIFE || track.lane != null;
        boolean ofJUnit = event.category().equals(Categories.JUNIT);
        int slice = add(track, event, new Label(role, event.name(), detailOf(role, event), ofJUnit), OPEN);
        stack.add(0);
        for (int i = stack.size() - 1; i > below + 1; i--) {
            stack.set(i, stack.get(i - 1));
        }
        stack.set(below + 1, Longs.pair(event.segment(), slice));
        if (role == Role.WAIT) {
            if (event.isSet(Keys.LASTING)) {
                lasting.add(track);
            }
            hasWaitKinds |= !event.text(Keys.KIND).isEmpty();
            numbers.set(slice, Wait.pack(0, sites.numberOf(event, event.name()), event));
        } else {
            noteNumber(slice, event);
        }
        return slice;
    }

    /** Returns the slice that ends, if there is one. */
    int end(Track track, TrackEvent event) {
        if (!skippedBegins.isEmpty() && skippedBegins.containsKey(track)) {
            skippedBegins.compute(track, (unused, count) -> count == 1 ? null : count - 1);
            return Slices.NONE;
        }
        Longs stack = track.open;
        int index = stack == null ? -1 : lastBegunBy(stack, event.time());
        if (stack == null || index < 0) {
            return Slices.NONE;
        }
        int slice = Longs.low(stack.get(index));
        for (int i = index + 1; i < stack.size(); i++) {
            stack.set(i - 1, stack.get(i));
        }
        stack.removeLast();

        ends.set(slice, event.time());
        if (!event.arguments().isEmpty()) {
            noteEnd(track, slice, event);
        }
        return slice;
    }

    /** Ends what is still open, gives each track its range, and returns the slices in their final order. */
    Longs finish(List<Track> tracks) {
        for (Track track : tracks) {
            for (int i = 0; track.open != null && i < track.open.size(); i++) {
                int slice = Longs.low(track.open.get(i));
                ends.set(slice, Math.max(starts.get(slice), track.process.lastTime));
                noteUnfinished(slice);
            }
            track.open = null;
        }
        int next = 0;
        for (Track track : tracks) {
            track.first = next;
            next += track.limit;
            track.limit = track.first;
        }
        Longs order = Longs.zeros(starts.size());
        for (int slice = 0; slice < order.size(); slice++) {
            order.set(tracks.get(Longs.high(tracksAndLabels.get(slice))).limit++, slice);
        }
        tracks.forEach(track -> IndexSort.sort(order, track.first, track.limit, starts::get));
        lasting.pairAnew(order);
        return order;
    }

    private int add(Track track, TrackEvent event, Label label, long end) {
        track.limit++;
        starts.add(event.time());
        ends.add(end);
        numbers.add(0);
        tracksAndLabels.add(Longs.pair(track.index, idOf(label)));
        return starts.size() - 1;
    }

    private int idOf(Label label) {
        if (labels.size() < MAX_LABELS || labels.has(label)) {
            return labels.numberOf(label);
        }
        tooManyLabels = true;
        return labels.numberOf(new Label(label.role(), "(other names)", ""));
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

    Label labelOf(int slice) {
        return labels.get(Longs.low(tracksAndLabels.get(slice)));
    }

    private void noteEnd(Track track, int slice, TrackEvent end) {
        Role role = labelOf(slice).role();
        if (role == Role.WAIT) {
            long known = numbers.get(slice);
            numbers.set(slice, Wait.pack(known, sites.completed((int) (known & Wait.SITE), end), end));
        } else {
            noteNumber(slice, end);
            lasting.keep(track, end);
        }
        if (role == Role.LIFE && track.tid != 0 && end.number(Keys.CPU) > 0) {
            track.log(sites).add(ThreadTimes.of(end));
        } else if (role == Role.LIFE && track.lane != null && end.number(Keys.IDLE) > 0) {
            track.lane.add(ThreadTimes.of(end), track.log(sites));
        }
        if (end.arguments().contains(CUT_SHORT)) {
            noteUnfinished(slice);
        }
    }

    private void noteUnfinished(int slice) {
        unfinished++;
        if (labelOf(slice).role() == Role.WAIT) {
            numbers.set(slice, numbers.get(slice) | Wait.UNFINISHED);
        }
    }

    private void noteNumber(int slice, TrackEvent event) {
        if (!event.arguments().isEmpty()) {
            long number = switch (labelOf(slice).role()) {
                case TASK, REQUEST -> event.number(Keys.QUEUE_WAIT);
                case PARALLEL_REGION -> event.number(Keys.PARALLELISM);
                case LIFE -> event.number(Keys.CPU);
                case CHILD_PROCESS -> event.number(Keys.PID);
                default -> 0;
            };
            numbers.set(slice, Math.max(numbers.get(slice), Math.min(number, Timeline.MAX_TIME)));
        }
    }

    private static String detailOf(Role role, TrackEvent event) {
        return event.text(
                switch (role) {
                    case GC_PAUSE -> "cause";

                    case SPAWN -> Keys.COMMAND;
                    default -> Keys.PACKAGE;
                });
    }
}
