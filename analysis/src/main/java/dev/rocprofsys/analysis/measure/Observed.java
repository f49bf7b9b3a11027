package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The samples that fell in some part of a run. */
public final class Observed {
    private final Tally<CallStack> cpu = new Tally<>();
    private final Tally<CallStack> wall = new Tally<>();
    private final Tally<CallStack.State> states = new Tally<>();

    /** Gives each of a thread's samples to whichever part the function names for its time, if any. */
    public static void distribute(Track track, Blocking blocking, LongFunction<@Nullable Observed> partAt) {
        for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
            Observed part = partAt.apply(sample.time());
            if (part != null) {
                part.cpu.add(sample.stack(), sample.weight());
            }
        }
        for (Samples.Sample sample : blocking.untraced(track)) {
            Observed part = partAt.apply(sample.time());
            if (part != null) {
                part.wall.add(sample.stack(), sample.weight());
                part.states.add(sample.stack().state(), sample.weight());
            }
        }
    }

    public boolean isEmpty() {
        return cpu.total() == 0 && wall.total() == 0;
    }

    public boolean hasStates() {
        return states.total() > 0;
    }

    /** It is 0 if there are no wall samples. */
    public double share(CallStack.State... wanted) {
        return Arrays.stream(wanted).mapToDouble(states::share).sum();
    }

    /** Where it computed. */
    public List<String> runningPlace() {
        return Place.of(cpu.total() > 0 ? cpu : wall);
    }

    /** A sentence on how its computing divides below that place, or nothing. */
    public String runningParts() {
        return Place.parts(cpu);
    }

    /** Where it was in one of those states. */
    public List<String> place(CallStack.State... wanted) {
        Tally<CallStack> chosen = new Tally<>();
        wall.ranked().stream()
                .filter(stack -> List.of(wanted).contains(stack.state()))
                .forEach(stack -> chosen.add(stack, wall.get(stack)));
        return Place.of(chosen);
    }
}
