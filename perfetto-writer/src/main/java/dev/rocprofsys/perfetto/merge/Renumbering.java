package dev.rocprofsys.perfetto.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * What the ids of the input being copied are in the merged trace. Flows keep theirs, which is what joins the files.
 * Only a spawn's is replaced, by one for each child: Perfetto would end a shared one at the first.
 */
final class Renumbering {
    /** Of the merge's own packet. Perfetto keeps sequence 1 for its service. */
    static final long OWN_SEQUENCE = 2;

    /** Above any of Linux's. */
    private static final long FIRST_SPARE_PID = 10_000_000;

    private record Merged(long pid, int place) {}

    private final List<Input> inputs;
    private final long firstArrow = new SplittableRandom().nextLong();
    private final Map<Long, List<Long>> arrowsOfSpawn = new HashMap<>();
    private final Map<Long, Merged> processesOfInput = new HashMap<>();
    private final Set<Long> usedPids = new HashSet<>();
    private long lastSparePid = FIRST_SPARE_PID - 1;
    private long lastSequence = OWN_SEQUENCE;
    private int input;
    private long uuidShift;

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

    void moveTo(int index, long length) {
        // A multiple of the index would give a merge of merges the same shift twice.
        uuidShift = new SplittableRandom((length << 20) + index).nextLong() >>> 9;
        input = index;
        processesOfInput.clear();
    }

    long newSequence() {
        return ++lastSequence;
    }

    /** Hosts and containers reuse pids, and Perfetto would give the threads of both processes to the later one. */
    long pid(long original) {
        return original == 0 ? 0 : process(original).pid();
    }

    /** Where the viewer is to list the process. */
    int place(long originalPid) {
        return process(originalPid).place();
    }

    long track(long uuid) {
        return uuid == 0 ? 0 : uuid + uuidShift;
    }

    boolean hasSpawns() {
        return !arrowsOfSpawn.isEmpty();
    }

    List<Long> flowStarts(long flow) {
        return arrowsOfSpawn.getOrDefault(flow, List.of(flow));
    }

    long flowEnd(long flow) {
        return flow == inputs.get(input).spawnArrow() ? firstArrow + input : flow;
    }

    private Merged process(long original) {
        Merged process = processesOfInput.get(original);
        if (process == null) {
            long pid = original;
            while (!usedPids.add(pid)) {
                pid = ++lastSparePid;
            }
            process = new Merged(pid, usedPids.size());
            processesOfInput.put(original, process);
        }
        return process;
    }
}
