package dev.rocprofsys.perfetto.export.stacks;

import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.perfetto.read.Recent;
import dev.rocprofsys.perfetto.read.TraceReader;
import dev.rocprofsys.perfetto.read.TraceVisitor;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;

/** Adds up the samples of each stack. Both formats add up repeated stacks, so the totals go out whenever they are many. */
final class StackTotals implements TraceVisitor {
    record Stack(StackSample.Kind kind, String thread, List<Frame> frames) {}

    interface Output {
        void write(Map<Stack, Long> weights) throws IOException;
    }

    private record ThreadId(long pid, long tid) {}

    private static final int MAX_FRAMES = 2_000_000;
    private static final int MAX_STACKS = 100_000;
    private static final int MAX_THREADS = 100_000;

    private final Map<String, StackSample.Kind> kinds;
    private final Output output;
    private final Map<ThreadId, String> threads = new Recent<>(MAX_THREADS);
    private final Map<Stack, Long> weights = new LinkedHashMap<>();
    private long frames;
    private boolean hasSamples;

    private StackTotals(Set<StackSample.Kind> kinds, Output output) {
        this.kinds = kinds.stream()
                .collect(Collectors.toMap(kind -> "java." + kind.name().toLowerCase(Locale.ROOT), kind -> kind));
        this.output = output;
    }

    /** Returns whether the trace was whole. It throws if the trace has no sample of those kinds. */
    static boolean read(Path trace, Set<StackSample.Kind> kinds, Output output, DoubleConsumer progress)
            throws IOException {
        StackTotals totals = new StackTotals(kinds, output);
        boolean whole = TraceReader.read(trace, totals, progress);
        if (!totals.hasSamples) {
            throw new IOException(trace + " has no stack samples"
                    + (kinds.size() == 1 ? " of the source " + String.join("", totals.kinds.keySet()) : ""));
        }
        totals.flush();
        return whole;
    }

    @Override
    public void track(Descriptor track) {
        if (track.kind() == Descriptor.Kind.THREAD) {
            threads.put(new ThreadId(track.pid(), track.tid()), track.name());
        }
    }

    @Override
    public void event(TrackEvent event) {}

    @Override
    public void sample(Sample sample) {
        StackSample.Kind kind = kinds.get(sample.source());
        if (kind == null || sample.stack().isEmpty() || sample.weight() <= 0) {
            return;
        }
        hasSamples = true;
        String thread = threads.getOrDefault(new ThreadId(sample.pid(), sample.tid()), "thread " + sample.tid());
        int before = weights.size();
        weights.merge(new Stack(kind, thread, sample.stack()), sample.weight(), Long::sum);
        frames += weights.size() > before ? sample.stack().size() : 0;
        if (frames >= MAX_FRAMES || weights.size() >= MAX_STACKS) {
            flush();
        }
    }

    private void flush() {
        try {
            output.write(weights);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        weights.clear();
        frames = 0;
    }
}
