package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Finds where in the program's own code some samples are. */
public final class Place {
    private static final double MAJORITY = 0.6;
    private static final int MAX_FRAMES = 4;
    private static final int MAX_PARTS = 3;
    private static final double LEAST_PART = 0.1;
    private static final Pattern PACKAGE = Pattern.compile("^[a-z_][a-z0-9_.]*\\.(?=[A-Z])");

    /** The calls that most samples share, and those into which they then divide. */
    private record Trunk(List<String> shared, Tally<String> branches) {}

    private record Calls(List<Frame> frames, long weight) {}

    private Place() {}

    /** The innermost few of the calls that most of the samples share, as in {@code com.acme.Db.query:42}. */
    public static List<String> of(Tally<CallStack> samples) {
        return trunkOf(samples).shared;
    }

    /** A sentence that names the largest calls from that place, with a space before it; or nothing. */
    static String parts(Tally<CallStack> samples) {
        Tally<String> branches = trunkOf(samples).branches;
        List<String> large = branches.ranked().stream()
                .filter(function -> branches.get(function) >= LEAST_PART * samples.total())
                .limit(MAX_PARTS)
                .map(function ->
                        withoutPackage(function) + " (" + Units.percent(branches.get(function), samples.total()) + ")")
                .toList();
        return large.isEmpty() ? "" : " Its largest parts: " + String.join(", ", large) + ".";
    }

    public static String withoutPackage(String frame) {
        return PACKAGE.matcher(frame).replaceFirst("");
    }

    private static Trunk trunkOf(Tally<CallStack> samples) {
        List<Calls> remaining = samples.ranked().stream()
                .map(stack -> new Calls(stack.ownFrames(), samples.get(stack)))
                .toList();
        List<String> shared = new ArrayList<>();
        double enough = 0;
        String caller = "";
        for (int depth = 0; ; depth++) {
            int index = depth;
            Tally<String> functions = new Tally<>();
            remaining = remaining.stream()
                    .filter(calls -> calls.frames.size() > index)
                    .toList();
            remaining.forEach(calls -> functions.add(calls.frames.get(index).function(), calls.weight));
            String function = functions.largestOr("");
            if (remaining.isEmpty() || functions.get(function) < enough) {
                Collections.reverse(shared);
                return new Trunk(shared.stream().limit(MAX_FRAMES).toList(), functions);
            }
            enough = depth == 0 ? MAJORITY * functions.get(function) : enough;
            remaining = remaining.stream()
                    .filter(calls -> calls.frames.get(index).function().equals(function))
                    .toList();
            Tally<Frame> lines = new Tally<>();
            remaining.forEach(calls -> lines.add(calls.frames.get(index), calls.weight));
            if (function.equals(caller)) {
                // A bridge method or a recursion.
                shared.remove(shared.size() - 1);
            }
            Frame line = lines.ranked().get(0);
            shared.add(lines.share(line) >= MAJORITY ? describe(line) : function);
            caller = function;
        }
    }

    public static String describe(Frame frame) {
        return frame.line() > 0 ? frame.function() + ":" + frame.line() : frame.function();
    }
}
