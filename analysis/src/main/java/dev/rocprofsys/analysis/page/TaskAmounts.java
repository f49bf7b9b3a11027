package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import java.util.List;
import java.util.stream.Stream;

/**
 * The recorded tasks, by the step in which they began. The amount is their time, and the other columns go with the
 * rows of {@code amounts}.
 */
record TaskAmounts(Amounts<Kind> amounts, List<Long> runs, List<Long> longest, List<Long> longestQueued) {
    record Kind(String name, int operation) {}

    static TaskAmounts of(RunDetails.Parts parts, boolean named) {
        Slices slices = parts.graph().timeline().slices();
        Amounts.Builder<Kind> amounts = new Amounts.Builder<>();
        Longs runs = new Longs();
        Longs longest = new Longs();
        Longs queued = new Longs();
        Stream.of(Role.values())
                .filter(Role::isTask)
                .flatMapToInt(slices::with)
                .filter(task -> parts.lanes().of(slices.track(task)) != ThreadLanes.NONE)
                .forEach(task -> {
                    Kind kind = new Kind(
                            named ? slices.name(task) : "tasks",
                            parts.operations().numberOf(task));
                    int step = parts.grid().stepOf(slices.start(task));
                    int row = amounts.add(parts.lanes().of(slices.track(task)), step, kind, slices.duration(task));
                    if (row == runs.size()) {
                        List.of(runs, longest, queued).forEach(column -> column.add(0));
                    }
                    runs.increase(row, 1);
                    longest.set(row, Math.max(longest.get(row), slices.duration(task)));
                    queued.set(row, Math.max(queued.get(row), slices.is(task, Role.TASK) ? slices.number(task) : 0));
                });
        return new TaskAmounts(
                amounts.build(),
                Amounts.column(runs, count -> count),
                Amounts.column(longest, Amounts::rounded),
                Amounts.column(queued, Amounts::rounded));
    }
}
