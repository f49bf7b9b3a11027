package dev.rocprofsys.perfetto.export.stacks;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;

/** The input of flame graph tools: on each line, the functions from the outermost in, then a blank and a weight. */
public final class CollapsedStacks {
    private CollapsedStacks() {}

    /** Returns whether the trace was whole. */
    public static boolean write(Path trace, StackSample.Kind kind, Path file, DoubleConsumer progress)
            throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            return StackTotals.read(trace, Set.of(kind), weights -> write(weights, out), progress);
        }
    }

    private static void write(Map<StackTotals.Stack, Long> weights, Writer out) throws IOException {
        // The format has neither threads nor line numbers.
        Map<List<String>, Long> lines = new LinkedHashMap<>();
        weights.forEach((stack, weight) ->
                lines.merge(stack.frames().stream().map(Frame::function).toList(), weight, Long::sum));
        for (Map.Entry<List<String>, Long> line : lines.entrySet()) {
            String separator = "";
            for (String function : line.getKey()) {
                // It has no escapes either.
                out.append(separator).append(Messages.oneLine(function).replace(';', ':'));
                separator = ";";
            }
            out.append(" " + line.getValue() + "\n");
        }
    }
}
