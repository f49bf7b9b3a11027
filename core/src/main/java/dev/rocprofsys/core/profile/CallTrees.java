package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.buffer.Allowance;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** A call tree for each thread, within a fixed amount of memory. What finds no room is folded and counted. */
final class CallTrees {
    static final String OTHER_CALLS = "[other]";
    static final String OTHER_THREADS = "[other threads]";

    private static final int STRING_BYTES = 40;

    /** The root only holds the outermost rows. */
    record Tree(int index, String name, Row root) {}

    /** Takes the calls that even {@link #OTHER_CALLS} has no room for. Their time is their caller's own. */
    final Row nowhere = new Row("", true);

    private final Map<Object, Tree> trees = new LinkedHashMap<>();

    // Each has its own share, so that many threads cannot crowd out the rows, nor many names the [other] rows.
    private final Allowance forTrees;
    private final Allowance forRows;
    private final Allowance forOverflow;

    private final int rowBytes;
    private final boolean flat;
    private final boolean collapsed;
    private final long maxDepth;
    private long foldedCalls;
    private long foldedThreads;

    /** The rows may take one part in {@code divisor} of the budget, and all else a fifth of that. */
    CallTrees(Configuration configuration, MemoryBudget budget, int divisor, boolean withCpuTimes) {
        this.rowBytes = Row.BYTES + (withCpuTimes ? Row.CPU_TIMES_BYTES : 0);
        this.flat = configuration.get(Settings.FLAT_PROFILE);
        this.collapsed = configuration.get(Settings.COLLAPSE_THREADS);
        this.maxDepth = configuration.get(Settings.MAX_DEPTH);
        this.forRows = new Allowance(budget, divisor);
        this.forOverflow = new Allowance(budget, divisor * 8);
        this.forTrees = new Allowance(budget, divisor * 16);
    }

    /** The tree of the thread or the group of tracks that {@code key} stands for. */
    Tree treeOf(Object key, String name) {
        Tree tree = trees.get(key);
        if (tree != null) {
            return tree;
        }
        if (!collapsed) {
            if (forTrees.tryTake(rowBytes + bytesOf(name))) {
                return plant(key, name);
            }
            foldedThreads++;
        }
        tree = trees.get(OTHER_THREADS);
        return tree != null ? tree : plant(OTHER_THREADS, OTHER_THREADS);
    }

    /** The row for a call from {@code caller}, which is the tree's root for an outermost call. */
    Row rowFor(Tree tree, Row caller, Name name) {
        Row parent = flat ? tree.root : caller;
        Row row = parent.child(name.text());
        if (row != null) {
            return row;
        }
        // Interned text is paid for already.
        if (!parent.isOverflow && forRows.tryTake(rowBytes + (name.isInterned() ? 0 : bytesOf(name.text())))) {
            return parent.add(new Row(name.text(), false));
        }
        foldedCalls++;
        row = parent.child(OTHER_CALLS);
        if (row != null) {
            return row;
        }
        return !parent.isOverflow && forOverflow.tryTake(rowBytes) ? parent.add(new Row(OTHER_CALLS, true)) : nowhere;
    }

    /** Whether calls are kept at this depth, where 0 is the outermost. */
    boolean keeps(int depth) {
        return depth <= maxDepth;
    }

    Collection<Tree> all() {
        return trees.values();
    }

    long foldedCalls() {
        return foldedCalls;
    }

    /** How often a thread was sent to the shared tree for want of room. */
    long foldedThreads() {
        return foldedThreads;
    }

    private Tree plant(Object key, String name) {
        Tree tree = new Tree(trees.size(), name, new Row(name, false));
        trees.put(key, tree);
        return tree;
    }

    private static long bytesOf(String text) {
        return STRING_BYTES + (long) text.length() * Character.BYTES;
    }
}
