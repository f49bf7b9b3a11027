package dev.rocprofsys.causal.experiment;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.core.settings.CausalLists;
import dev.rocprofsys.core.settings.Configuration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Deals speedups in shuffled batches, so that a program whose speed drifts affects them and their baselines alike. */
final class Speedups {
    /** Intervals need repeats, so most draws go to one speedup, large enough to show above noise. */
    private static final int FOCUS = 50;

    private final List<Integer> fixed;
    private final int step;
    private final Random random;

    Speedups(Configuration configuration) {
        fixed = Lists.parse(configuration, CAUSAL.fixedSpeedup, CausalLists::speedups);
        step = configuration.get(CAUSAL.speedupDivisions).intValue();
        long seed = configuration.get(CAUSAL.randomSeed);
        random = seed == 0 ? new Random() : new Random(seed);
    }

    /** For one piece of code: all of the fixed pool, or else as many baselines as speedups. */
    List<Integer> nextBatch() {
        int focus = Math.max(step, FOCUS / step * step);
        int other = step * (1 + random.nextInt(100 / step));
        List<Integer> batch = new ArrayList<>(fixed.isEmpty() ? List.of(0, 0, 0, focus, focus, other) : fixed);
        Collections.shuffle(batch, random);
        return batch;
    }
}
