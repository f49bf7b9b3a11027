package dev.rocprofsys.core.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sink that keeps what it is given, and holds its caller to the promises of {@link TrackSink}. */
final class Transcript implements Sink {
    private final Map<Track, Lane> lanes = new HashMap<>();

    List<Event> of(Track track) {
        return lanes.containsKey(track) ? lanes.get(track).events : List.of();
    }

    boolean allClosed() {
        return lanes.values().stream().allMatch(lane -> lane.closed);
    }

    @Override
    public TrackSink open(Track track) {
        Lane lane = new Lane();
        assertThat(lanes.put(track, lane)).as("an earlier lane of the track").isNull();
        return lane;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    private static final class Lane implements TrackSink {
        private final List<Event> events = new ArrayList<>();
        private final List<Event> open = new ArrayList<>();
        private long lastTime = Long.MIN_VALUE;
        private boolean closed;

        @Override
        public void begin(long time, Name category, Name name, Details details) {
            open.add(add(time, Event.of(Event.Kind.BEGIN, time, category.text(), name.text()), details));
        }

        @Override
        public void amend(int depth, Details details) {
            copy(details, open.get(depth));
        }

        @Override
        public void fork(long time, int depth, long arrow) {
            add(time, Event.of(Event.Kind.FORK, Event.ANY_TIME, depth, arrow), null);
        }

        @Override
        public void end(long time) {
            open.remove(open.size() - 1);
            add(time, Event.of(Event.Kind.END, time), null);
        }

        @Override
        public void instant(long time, Name category, Name name, Details details) {
            add(time, Event.of(Event.Kind.INSTANT, time, category.text(), name.text()), details);
        }

        @Override
        public void counter(long time, Name name, Name unit, double value) {
            add(time, Event.of(Event.Kind.COUNTER, time, name.text(), unit.text(), value), null);
        }

        @Override
        public void renamed() {}

        @Override
        public void close() {
            assertThat(open).isEmpty();
            closed = true;
        }

        private Event add(long time, Event event, Details details) {
            assertThat(closed).isFalse();
            assertThat(time).isGreaterThan(lastTime);
            lastTime = time;
            if (details != null) {
                copy(details, event);
            }
            events.add(event);
            return event;
        }

        private static void copy(Details details, Event event) {
            for (Details.Argument argument : details.arguments()) {
                Object value = argument.value();
                event.args().put(argument.key().text(), value instanceof Name name ? name.text() : value);
            }
            event.arrowsIn().addAll(details.arrowsIn());
            event.arrowsOut().addAll(details.arrowsOut());
        }
    }
}
