package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The child processes of one name.
 *
 * @param command that of the longest, if known
 * @param criticalNs their time on the critical path, without that in a traced JVM's own code
 */
public record Child(String name, String command, long count, long wallNs, long criticalNs) {
    /** The longest first. */
    public static List<Child> all(Slices slices, CriticalPath path) {
        Tally<String> counts = new Tally<>();
        Tally<String> lives = new Tally<>();
        Tally<String> critical = new Tally<>();
        Map<String, Integer> longest = new HashMap<>();
        slices.with(Role.CHILD_PROCESS).forEach(child -> {
            longest.merge(slices.name(child), child, (a, b) -> slices.duration(b) > slices.duration(a) ? b : a);
            counts.add(slices.name(child), 1);
            lives.add(slices.name(child), slices.duration(child));
        });
        path.entries().forEach(entry -> critical.add(entry.name(), entry.ns()));
        return lives.ranked().stream()
                .map(name -> new Child(
                        name,
                        commandOf(slices, Objects.requireNonNull(longest.get(name))),
                        counts.get(name),
                        lives.get(name),
                        critical.get(name)))
                .toList();
    }

    private static String commandOf(Slices slices, int child) {
        return slices.is(slices.cause(child), Role.SPAWN)
                ? slices.label(slices.cause(child)).detail()
                : "";
    }
}
