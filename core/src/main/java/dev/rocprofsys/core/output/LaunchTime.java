package dev.rocprofsys.core.output;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;

/** The local time of the launch, and the part of {@code strftime} that suits file names. */
final class LaunchTime {
    private final long epochMillis;
    private final int offsetSeconds;

    LaunchTime(long epochMillis, int offsetSeconds) {
        this.epochMillis = epochMillis;
        this.offsetSeconds = offsetSeconds;
    }

    /** Must run before the application does, which may itself choose the default zone by setting its property. */
    static LaunchTime inDefaultZone(long epochMillis) {
        String chosen = System.getProperty("user.timezone");
        int offsetMillis = TimeZone.getDefault().getOffset(epochMillis);
        TimeZone.setDefault(null);
        if (chosen == null) {
            System.clearProperty("user.timezone");
        } else {
            System.setProperty("user.timezone", chosen);
        }
        return new LaunchTime(epochMillis, offsetMillis / 1000);
    }

    String format(String pattern) {
        LocalDateTime time =
                LocalDateTime.ofEpochSecond(epochMillis / 1000, 0, ZoneOffset.ofTotalSeconds(offsetSeconds));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            boolean conversion = pattern.charAt(i) == '%' && i + 1 < pattern.length();
            text.append(conversion ? convert(pattern.charAt(++i), time) : pattern.charAt(i));
        }
        return text.toString();
    }

    private String convert(char conversion, LocalDateTime time) {
        return switch (conversion) {
            case 'F' -> format("%Y-%m-%d");
            case 'T' -> format("%H:%M:%S");
            case 'R' -> format("%H:%M");
            case 'Y' -> padded(time.getYear(), 4);
            case 'y' -> padded(time.getYear() % 100, 2);
            case 'm' -> padded(time.getMonthValue(), 2);
            case 'd' -> padded(time.getDayOfMonth(), 2);
            case 'j' -> padded(time.getDayOfYear(), 3);
            case 'H' -> padded(time.getHour(), 2);
            case 'I' -> padded((time.getHour() + 11) % 12 + 1, 2);
            case 'M' -> padded(time.getMinute(), 2);
            case 'S' -> padded(time.getSecond(), 2);
            case 'p' -> time.getHour() < 12 ? "AM" : "PM";
            case 's' -> Long.toString(epochMillis / 1000);
            case 'B' -> capitalized(time.getMonth().name());
            case 'b' -> format("%B").substring(0, 3);
            case 'A' -> capitalized(time.getDayOfWeek().name());
            case 'a' -> format("%A").substring(0, 3);
            case 'z' ->
                (offsetSeconds < 0 ? "-" : "+")
                        + padded(Math.abs(offsetSeconds) / 3600, 2)
                        + padded(Math.abs(offsetSeconds) / 60 % 60, 2);
            case '%' -> "%";
            default -> "%" + conversion;
        };
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static String capitalized(String word) {
        return word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT);
    }
}
