package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.settings.Assignment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The cross product of some settings' values. The first varies fastest, and a repetition starts when all have run. */
final class RunPlan {
    static final long MAX_COUNT = 1_000_000;

    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private long count = 1;

    void vary(String setting, List<String> choices) {
        if (!choices.isEmpty()) {
            values.put(setting, choices);
            repeat(choices.size());
        }
    }

    void repeat(long times) {
        count *= times;
        if (count > MAX_COUNT) {
            throw new IllegalArgumentException("that makes over " + MAX_COUNT + " runs");
        }
    }

    long count() {
        return count;
    }

    List<Assignment> get(long index) {
        List<Assignment> assignments = new ArrayList<>();
        long rest = index;
        for (Map.Entry<String, List<String>> setting : values.entrySet()) {
            List<String> choices = setting.getValue();
            assignments.add(Assignment.of(setting.getKey(), choices.get((int) (rest % choices.size())), "the flags"));
            rest /= choices.size();
        }
        return assignments;
    }

    /** Announces a run, given the time that those before it took. */
    String describe(long index, Duration elapsed) {
        StringBuilder text = new StringBuilder("Run " + (index + 1) + " of " + count);
        if (index > 0) {
            Duration left = elapsed.dividedBy(index).multipliedBy(count - index).plusMillis(999);
            text.append(String.format(
                    Locale.ROOT,
                    ", about %d:%02d:%02d left",
                    left.toHours(),
                    left.toMinutesPart(),
                    left.toSecondsPart()));
        }
        String separator = ": ";
        for (Assignment assignment : get(index)) {
            text.append(separator).append(assignment.name()).append('=').append(assignment.value());
            separator = " ";
        }
        return text.toString();
    }
}
