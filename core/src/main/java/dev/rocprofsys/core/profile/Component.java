package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one pair of profile files measures. The names are the native tool's. */
public enum Component {
    WALL_CLOCK("Real-clock timer (i.e. wall-clock timer)"),
    THREAD_CPU_CLOCK("CPU time of the calling thread"),
    CPU_CLOCK("CPU time of the calling thread"),
    SAMPLING_CPU_CLOCK("CPU time, from stack samples"),
    SAMPLING_WALL_CLOCK("Wall-clock time, from stack samples"),
    SAMPLING_PERCENT("Share of the CPU time in stack samples");

    /** Those that {@code TIMEMORY_COMPONENTS} chooses from. The others come with sampling. */
    static final List<Component> OF_SLICES = List.of(WALL_CLOCK, THREAD_CPU_CLOCK, CPU_CLOCK);

    private final String description;

    Component(String description) {
        this.description = description;
    }

    /** Whether threads must read their CPU clock at each begin and end. */
    public static boolean needsCpuClock(Configuration configuration) {
        List<Component> chosen = chosenIn(configuration);
        return chosen.contains(THREAD_CPU_CLOCK) || chosen.contains(CPU_CLOCK);
    }

    static List<Component> chosenIn(Configuration configuration) {
        List<Component> chosen = new ArrayList<>();
        for (String word : configuration.get(Settings.TIMEMORY_COMPONENTS)) {
            Component component = named(word);
            if (component != null && !chosen.contains(component)) {
                chosen.add(component);
            }
        }
        return chosen.isEmpty() ? List.of(WALL_CLOCK) : chosen;
    }

    static @Nullable Component named(String word) {
        for (Component component : OF_SLICES) {
            if (component.name().equalsIgnoreCase(word.replace('-', '_'))) {
                return component;
            }
        }
        return null;
    }

    public String description() {
        return description;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Nullable
    Times timesOf(Row row) {
        return this == THREAD_CPU_CLOCK || this == CPU_CLOCK ? row.cpuTimes() : row.times;
    }
}
