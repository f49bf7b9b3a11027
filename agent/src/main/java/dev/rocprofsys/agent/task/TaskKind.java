package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.core.event.Name;

/** Tasks that run the same code of the user's, and so share a name and their throttles. Compared by identity. */
final class TaskKind {
    /** Finds the kind in {@link TaskKinds}; 0 if there are too many kinds for that. */
    final int number;

    final Name name;
    final Name packageName;
    final Throttle runs;
    final Throttle submissions;

    TaskKind(int number, Name name, Name packageName, Throttle runs, Throttle submissions) {
        this.number = number;
        this.name = name;
        this.packageName = packageName;
        this.runs = runs;
        this.submissions = submissions;
    }
}
