package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.event.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** Makes random calls on a recorder, and notes what a sink must get from those that the recorder accepted. */
final class RandomWriter {
    private static final int MAX_DEPTH = 40;
    private static final int KEYS = 8;

    private record Slice(int handle, Event begin) {}

    final Recorder recorder;
    final List<Event> expected = new ArrayList<>();
    long refused;

    private final Names names;
    private final Random random;
    private final List<Slice> open = new ArrayList<>();

    /** Ahead of the real clock, which a fork reads, so that no other event is moved. */
    private long time = System.nanoTime() + TimeUnit.DAYS.toNanos(1);

    RandomWriter(Recorder recorder, Names names, long seed) {
        this.recorder = recorder;
        this.names = names;
        this.random = new Random(seed);
    }

    /** Tells whether the recorder accepted the call. */
    boolean step() {
        time += 10;
        int choice = random.nextInt(open.isEmpty() ? 5 : 10);
        boolean accepted = switch (choice) {
            case 0 -> instant();
            case 1, 2, 3, 4 -> open.size() < MAX_DEPTH ? begin() : endInnermost();
            case 5 -> amend(open.get(random.nextInt(open.size())));
            case 6 -> fork(random.nextInt(open.size()));
            default -> endInnermost();
        };
        refused += accepted ? 0 : 1;
        return accepted;
    }

    /** Only while there is room: a recorder does not tell whether it dropped a counter. */
    void counter() {
        time += 10;
        Name name = name();
        Name unit = name();
        double value = random.nextGaussian();
        recorder.counter(name(), name, unit, time, value);
        expected.add(Event.of(Event.Kind.COUNTER, time, name.text(), unit.text(), value));
    }

    void finish() {
        while (!open.isEmpty()) {
            time += 10;
            endInnermost();
        }
        recorder.finish();
    }

    private boolean begin() {
        Name category = name();
        Name name = name();
        Event begin = Event.of(Event.Kind.BEGIN, time, category.text(), name.text());
        recorder.begin(category, name, time);
        addAttributes(begin);
        int handle = recorder.open();
        if (handle == Recorder.NO_SLICE) {
            return false;
        }
        open.add(new Slice(handle, begin));
        return expected.add(begin);
    }

    private boolean endInnermost() {
        recorder.end(open.remove(open.size() - 1).handle(), time);
        return expected.add(Event.of(Event.Kind.END, time));
    }

    private boolean instant() {
        Name category = name();
        Name name = name();
        Event instant = Event.of(Event.Kind.INSTANT, time, category.text(), name.text());
        recorder.instant(category, name, time);
        addAttributes(instant);
        return recorder.commit() && expected.add(instant);
    }

    private boolean amend(Slice slice) {
        Event amendment = Event.of(Event.Kind.BEGIN, time);
        recorder.amend(slice.handle());
        addAttributes(amendment);
        boolean accepted = recorder.commit();
        if (accepted) {
            slice.begin().include(amendment);
        }
        return accepted;
    }

    private boolean fork(int depth) {
        long arrow = recorder.fork(open.get(depth).handle());
        return arrow != Recorder.NO_ARROW && expected.add(Event.of(Event.Kind.FORK, Event.ANY_TIME, depth, arrow));
    }

    private void addAttributes(Event event) {
        for (int count = random.nextInt(4); count > 0; count--) {
            String text = "key " + random.nextInt(KEYS);
            Name key = random.nextBoolean() ? names.of(text) : Name.uninterned(text);
            long bits = random.nextLong();
            switch (random.nextInt(7)) {
                case 0 -> recorder.arg(key, (long) note(event, key, bits));
                case 1 -> recorder.arg(key, (double) note(event, key, Double.longBitsToDouble(bits)));
                case 2 -> recorder.arg(key, (boolean) note(event, key, bits < 0));
                case 3 -> recorder.arg(key, note(event, key, text()));
                case 4 -> recorder.arg(key, names.of(note(event, key, "value " + bits % 10)));
                case 5 -> recorder.arrowIn(newArrow(event.arrowsIn()));
                default -> recorder.arrowOut(newArrow(event.arrowsOut()));
            }
        }
    }

    private static <T> T note(Event event, Name key, T value) {
        event.args().put(key.text(), value);
        return value;
    }

    private long newArrow(List<Long> arrows) {
        long arrow = recorder.newArrow();
        arrows.add(arrow);
        return arrow;
    }

    private Name name() {
        return random.nextInt(4) == 0 ? Name.uninterned(text()) : names.of("name " + random.nextInt(50));
    }

    /** Any characters, lone surrogates included. Now and then it is longer than a young track's chunk. */
    private String text() {
        char[] chars = new char[random.nextInt(100) == 0 ? random.nextInt(Name.MAX_LENGTH + 1) : random.nextInt(14)];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) random.nextInt();
        }
        return new String(chars);
    }
}
