package dev.rocprofsys.core.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A wait and then a time of recording, in seconds.
 *
 * @param duration 0 for the rest of the run
 * @param repeat 0 for no end
 */
public record Period(double delay, double duration, long repeat) {
    /** A list of {@code delay:duration[:repeat[:clock]]}. */
    static final class ListType implements ValueType<List<Period>> {
        private static final String WALL_CLOCKS = "(clock_)?(realtime|monotonic|boottime)(_raw|_coarse)?";

        @Override
        public List<Period> parse(String text) {
            List<Period> periods = new ArrayList<>();
            for (String item : new Words().parse(text.replaceAll("\\s*:\\s*", ":"))) {
                periods.add(period(item.split(":", -1)));
            }
            return List.copyOf(periods);
        }

        @Override
        public String format(List<Period> periods) {
            StringJoiner text = new StringJoiner(" ");
            for (Period period : periods) {
                text.add(
                        seconds().format(period.delay) + ":" + seconds().format(period.duration) + ":" + period.repeat);
            }
            return text.toString();
        }

        private static Period period(String[] fields) {
            if (fields.length < 2 || fields.length > 4) {
                throw new IllegalArgumentException("expected delay:duration or delay:duration:repeat, in seconds");
            }
            if (fields.length == 4 && !fields[3].toLowerCase(Locale.ROOT).matches(WALL_CLOCKS)) {
                throw new IllegalArgumentException("periods count wall time; the nearest choice is realtime");
            }
            long repeat = fields.length > 2 ? new Whole(0, Integer.MAX_VALUE).parse(fields[2]) : 1;
            return new Period(seconds().parse(fields[0]), seconds().parse(fields[1]), repeat);
        }

        private static Decimal seconds() {
            return new Decimal(0, 1e9);
        }
    }
}
