package dev.rocprofsys.perfetto.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * What the ids of the input being copied are in the merged trace. Flows keep theirs, which is what joins the files.
 * Only a spawn's is replaced, by one for each child: Perfetto would end a shared one at the first.
 */
final class Renumbering {
    /** Above the uuids that a process counts through. Those that are hashes stay as unlikely to meet as they were. */
    private static final long UUIDS_PER_INPUT = 1L << 49;

    private final List<Input> inputs;
    private final long firstArrow = new SplittableRandom().nextLong();
    private final Map<Long, List<Long>> arrowsOfSpawn = new HashMap<>();
    private final Map<Long, Long> sequences = new HashMap<>();
    private int input;

    // Perfetto keeps sequence 1 for its own service.
    private long lastSequence = 1;

    // Nearly every packet is of the same sequence as the one before.
    private long recentOriginal;
    private long recentSequence;

    Renumbering(List<Input> inputs) {
        this.inputs = inputs;
        for (int i = 0; i < inputs.size(); i++) {
            long spawn = inputs.get(i).spawnArrow();
            if (spawn != 0) {
                arrowsOfSpawn
                        .computeIfAbsent(spawn, unused -> new ArrayList<>())
                        .add(firstArrow + i);
            }
        }
    }

    void moveTo(int index) {
        input = index;
        sequences.clear();
        recentOriginal = 0;
        recentSequence = 0;
    }

    long sequence(long original) {
        if (original != recentOriginal) {
            recentOriginal = original;
            recentSequence = original == 0 ? 0 : sequences.computeIfAbsent(original, unused -> ++lastSequence);
        }
        return recentSequence;
    }

    long track(long uuid) {
        return uuid == 0 ? 0 : uuid + input * UUIDS_PER_INPUT;
    }

    List<Long> flowStarts(long flow) {
        return arrowsOfSpawn.getOrDefault(flow, List.of(flow));
    }

    long flowEnd(long flow) {
        return flow == inputs.get(input).spawnArrow() ? firstArrow + input : flow;
    }
}
