package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import java.util.List;

/**
 * The child processes of one name.
 *
 * @param criticalNs their time on the critical path, without that in a traced JVM's own code
 */
public record Child(String name, long count, long wallNs, long criticalNs) {
    /** The longest first. */
    public static List<Child> all(Slices slices, CriticalPath path) {
        Tally<String> counts = new Tally<>();
        Tally<String> lives = new Tally<>();
        Tally<String> critical = new Tally<>();
        slices.with(Role.CHILD_PROCESS).forEach(child -> {
            counts.add(slices.name(child), 1);
            lives.add(slices.name(child), slices.duration(child));
        });
        path.steps().forEach(step -> critical.add(step.name(), step.ns()));
        return lives.ranked().stream()
                .map(name -> new Child(name, counts.get(name), lives.get(name), critical.get(name)))
                .toList();
    }
}
