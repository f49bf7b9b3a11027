package dev.rocprofsys.core.settings;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.stream.Stream;

/** How a setting's text becomes its value. */
public interface ValueType<T> {
    /**
     * Parses text that has no blanks around it.
     *
     * @throws IllegalArgumentException with a message that says what would be valid
     */
    T parse(String text);

    default String format(T value) {
        return value.toString();
    }

    /** The native tool's words for true and false, in any case. */
    record Flag() implements ValueType<Boolean> {
        private static final List<String> ON = List.of("on", "true", "yes", "y", "t", "1");
        private static final List<String> OFF = List.of("off", "false", "no", "n", "f", "0");

        @Override
        public Boolean parse(String text) {
            String word = text.toLowerCase(Locale.ROOT);
            if (ON.contains(word) || OFF.contains(word)) {
                return ON.contains(word);
            }
            try {
                return Long.parseLong(word) != 0;
            } catch (NumberFormatException e) {
                String nearest = Spelling.nearest(word, List.of("on", "off", "true", "false", "yes", "no"));
                throw new IllegalArgumentException("expected ON or OFF; the nearest choice is " + nearest, e);
            }
        }

        @Override
        public String format(Boolean value) {
            return value ? "ON" : "OFF";
        }
    }

    record Whole(long min, long max) implements ValueType<Long> {
        @Override
        public Long parse(String text) {
            String expected = "expected a whole number from " + min + " to " + max;
            long value;
            try {
                value = Long.parseLong(text);
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(expected, e);
            }
            if (value < min || value > max) {
                throw new IllegalArgumentException(expected + "; the nearest choice is " + (value < min ? min : max));
            }
            return value;
        }
    }

    record Decimal(double min, double max) implements ValueType<Double> {
        @Override
        public Double parse(String text) {
            String expected = "expected a number from " + format(min) + " to " + format(max);
            double value;
            try {
                value = new BigDecimal(text).doubleValue();
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(expected, e);
            }
            if (value < min || value > max) {
                throw new IllegalArgumentException(
                        expected + "; the nearest choice is " + format(value < min ? min : max));
            }
            return value;
        }

        @Override
        public String format(Double value) {
            return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        }
    }

    record Text() implements ValueType<String> {
        @Override
        public String parse(String text) {
            return text;
        }
    }

    record Choice(List<String> choices) implements ValueType<String> {
        @Override
        public String parse(String text) {
            String word = text.toLowerCase(Locale.ROOT);
            if (!choices.contains(word)) {
                throw new IllegalArgumentException("expected one of " + String.join(", ", choices)
                        + "; the nearest choice is " + Spelling.nearest(word, choices));
            }
            return word;
        }
    }

    /** Any number of the choices. */
    record Choices(List<String> choices) implements ValueType<List<String>> {
        @Override
        public List<String> parse(String text) {
            return new Words()
                    .parse(text).stream().map(new Choice(choices)::parse).toList();
        }

        @Override
        public String format(List<String> value) {
            return String.join(",", value);
        }
    }

    /** Names between commas. A name may have blanks inside it, and a no-break space counts as a blank. */
    record Phrases() implements ValueType<List<String>> {
        @Override
        public List<String> parse(String text) {
            return Stream.of(text.replace('\u00A0', ' ').split(",", 0))
                    .map(String::strip)
                    .filter(phrase -> !phrase.isEmpty())
                    .toList();
        }

        @Override
        public String format(List<String> value) {
            return String.join(",", value);
        }
    }

    /** Words between commas, semicolons or blanks. */
    record Words() implements ValueType<List<String>> {
        @Override
        public List<String> parse(String text) {
            return Collections.list(new StringTokenizer(text, ",; \t\r\n")).stream()
                    .map(String.class::cast)
                    .toList();
        }

        @Override
        public String format(List<String> value) {
            return String.join(",", value);
        }
    }
}
