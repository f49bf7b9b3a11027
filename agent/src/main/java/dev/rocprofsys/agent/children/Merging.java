package dev.rocprofsys.agent.children;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.children.Roster;
import dev.rocprofsys.perfetto.merge.Input;
import dev.rocprofsys.perfetto.merge.Merger;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Writes {@code merged.proto} at the root's exit. Large traces take as long as they need, but on a thread of their own,
 * so that a stalled disk cannot keep the JVM alive.
 */
final class Merging extends AgentThread {
    private static final Duration MAX_STALL = Duration.ofSeconds(5);

    private final Path trace;
    private final Roster roster;
    private final FutureTask<String> outcome = new FutureTask<>(this::merge);
    private volatile long lastProgress = System.nanoTime();

    Merging(Path trace, Roster roster) {
        super("merge");
        this.trace = trace;
        this.roster = roster;
    }

    /** Returns the merged trace's path, and what is in it. */
    String complete() throws IOException {
        start();
        while (System.nanoTime() - lastProgress < MAX_STALL.toNanos()) {
            try {
                return outcome.get(100, TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                throw new IOException(String.valueOf(e.getCause()), e);
            } catch (TimeoutException | InterruptedException keepWaiting) {
                // The JVM halts next, so no one is left to hear of an interrupt.
            }
        }
        throw new IOException("gave up waiting for the disk");
    }

    @Override
    public void run() {
        outcome.run();
    }

    private String merge() throws IOException {
        List<Input> inputs = new ArrayList<>(List.of(new Input(trace)));
        roster.close().forEach(child -> inputs.add(new Input(child.trace(), child.arrow())));
        Merger.Result result =
                Merger.merge(inputs, trace.resolveSibling("merged.proto"), bytes -> lastProgress = System.nanoTime());
        return result.file() + " (JVMs: " + inputs.size()
                + (result.cut().isEmpty() ? "" : ", cut short: " + result.cut().size()) + ")";
    }
}
