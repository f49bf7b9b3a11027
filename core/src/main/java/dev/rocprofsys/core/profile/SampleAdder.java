package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.event.StackSample;
import java.util.LinkedHashSet;
import java.util.Set;

/** Adds stack samples to call trees. A sample counts as one call of each row on its stack. */
final class SampleAdder {
    /** As deep as slices nest. The writers recurse, and so do the readers of their JSON. */
    private static final int MAX_FRAMES = 511;

    private SampleAdder() {}

    static void add(StackSample sample, CallTrees trees) {
        CallTrees.Tree tree = trees.treeOf(sample.tid(), sample.threadName());
        int frames = Math.min(sample.stack().size(), MAX_FRAMES);
        // A set, since in a flat profile a recursive method finds its row more than once.
        Set<Row> rows = new LinkedHashSet<>();
        Row innermost = tree.root();
        for (int depth = 0; depth < frames && trees.keeps(depth); depth++) {
            Row row = trees.rowFor(tree, innermost, sample.stack().get(depth).name());
            if (row == trees.nowhere) {
                break;
            }
            rows.add(row);
            innermost = row;
        }
        for (Row row : rows) {
            row.times.add(sample.weight(), row == innermost ? sample.weight() : 0);
        }
    }
}
