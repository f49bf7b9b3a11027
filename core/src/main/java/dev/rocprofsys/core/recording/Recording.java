package dev.rocprofsys.core.recording;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.Privileged;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.output.Facts;
import dev.rocprofsys.core.output.MetadataFile;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.output.RocpdProcess;
import dev.rocprofsys.core.selection.SelectedRegions;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One recording: buffers that sources fill, a drain that empties them into a sink, and the finalizer. */
public final class Recording {
    /** A stalled disk may hold up the JVM's exit this long. */
    private static final long FINISH_TIMEOUT_MILLIS = 5_000;

    private static final long MESSAGE_TIMEOUT_MILLIS = 2_000;

    /** A profile is written at the end, and its size follows the budget. */
    private static final long PROFILE_MILLIS_PER_MB = 250;

    private static final long LONGEST_NAP_NANOS = 500_000_000;

    private final Configuration configuration;
    private final Program program;
    private final OutputFiles files;
    private final Losses losses;
    private final Drain drain;
    private final CategoryFilter filter;
    private final Buffers buffers;
    private final MetadataFile metadata;
    private final @Nullable SelectedRegions selection;
    private final Facts facts;
    private volatile @Nullable Supplier<String> lastStep;
    private final Set<String> throttled = ConcurrentHashMap.newKeySet();
    private volatile String jar = "rocprof-sys.jar";
    private volatile String announcement = "";
    private volatile boolean pastLastWindow;

    /** The thread that exits may have no permissions, and the heap no room for another class. */
    private final Privileged<Boolean> finisher = new Privileged<>() {
        @Override
        public Boolean run() {
            finishNow();
            return true;
        }
    };

    public Recording(
            Configuration configuration, Program program, OutputFiles files, Losses losses, Sink.Factory sink) {
        this.configuration = configuration;
        this.program = program;
        this.files = files;
        this.losses = losses;
        this.metadata = new MetadataFile(configuration, program, files, losses);
        this.facts = new Facts(hasWindows(), throttled);
        this.drain = new Drain(this, sink);
        this.filter = new CategoryFilter(
                configuration.get(Settings.ENABLE_CATEGORIES), configuration.get(Settings.DISABLE_CATEGORIES));
        this.buffers = new Buffers(configuration.get(Settings.BUFFER_MEMORY_MB) << 20, filter, losses, drain);
        List<String> regions = configuration.get(Settings.SELECTED_REGIONS);
        this.selection = regions.isEmpty() ? null : new SelectedRegions(regions);
    }

    public Configuration configuration() {
        return configuration;
    }

    public Buffers buffers() {
        return buffers;
    }

    /** Whether the settings ask for a category. It says nothing of the present moment, which may be in a pause. */
    public boolean wants(String category) {
        return filter.allows(category);
    }

    /** Null unless {@code SELECTED_REGIONS} is set. */
    public @Nullable SelectedRegions selection() {
        return selection;
    }

    /** Whether {@code SELECTED_REGIONS} lets through what began at that time. */
    public boolean selects(long time) {
        return selection == null || selection.include(time);
    }

    /** Puts a filter for {@code SELECTED_REGIONS} before a sink, if that is set. */
    public Sink selecting(Sink sink) {
        return selection == null
                ? sink
                : selection.filter(
                        sink, () -> losses.disable("anything", "the program opened none of the SELECTED_REGIONS"));
    }

    public Program program() {
        return program;
    }

    /** The closing message names a command of this jar. */
    public void setJar(String path) {
        jar = path;
    }

    public Losses losses() {
        return losses;
    }

    /** Puts a map, list, string, number or boolean into the trace and the metadata file. Any thread may. */
    public void describe(String key, Object value) {
        metadata.put(key, value);
        facts.put(key, value);
    }

    Facts facts() {
        return facts;
    }

    /** Says that slices of this name are missing, so that their count in a profile is a lower bound. Any thread may. */
    public void markThrottled(String sliceName) {
        throttled.add(sliceName);
    }

    public Set<String> throttled() {
        return throttled;
    }

    /** Adds a sentence to the closing message. It shares a line with the trace's, if there is a trace. */
    public void announce(String sentence) {
        announcement = sentence;
    }

    public void add(Source source) {
        drain.add(source);
    }

    /** Adds a step after the trace is closed. It returns the file that the closing message is to name instead. */
    public void finishTraceWith(Supplier<String> step) {
        lastStep = step;
    }

    public void start() {
        if (hasWindows()) {
            Windows.start(this);
        }
        drain.start();
    }

    private boolean hasWindows() {
        return configuration.get(Settings.TRACE_DELAY) > 0
                || configuration.get(Settings.TRACE_DURATION) > 0
                || !configuration.get(Settings.TRACE_PERIODS).isEmpty();
    }

    /** For the agent's threads. Returns false, and soon, if the recording ends first. */
    public boolean sleepUntil(long time) {
        for (long left = time - System.nanoTime(); left > 0 && !isFinishing(); left = time - System.nanoTime()) {
            // An application that interrupts every thread must not make this one spin.
            Thread.interrupted();
            LockSupport.parkNanos(Math.min(left, LONGEST_NAP_NANOS));
        }
        return !isFinishing();
    }

    /** From then on nothing new is recorded, so a sampler may as well stop. */
    public boolean isPastLastWindow() {
        return pastLastWindow;
    }

    void noteLastWindowClosed() {
        pastLastWindow = true;
    }

    /** From then on, a source that is added may never be stopped. */
    public boolean isFinishing() {
        return drain.isFinishing();
    }

    /** Stops the sources, drains the rest and closes the files. The work is bounded by the memory budget. */
    public void finish() {
        finisher.call();
    }

    private void finishNow() {
        long start = System.nanoTime();
        long profileMillis = configuration.get(Settings.PROFILE)
                ? configuration.get(Settings.BUFFER_MEMORY_MB) * PROFILE_MILLIS_PER_MB
                : 0;
        boolean completed = drain.finish(FINISH_TIMEOUT_MILLIS + profileMillis);
        long millis = (System.nanoTime() - start) / 1_000_000;
        String trace =
                completed && lastStep != null ? lastStep.get() : files.trace().toString();
        if (completed && configuration.get(Settings.USE_ROCPD)) {
            writeRocpd();
        }
        // A stderr that nobody reads must not keep the JVM from exiting.
        AgentThread messenger = new AgentThread("closing message") {
            @Override
            public void run() {
                if (completed) {
                    printClosingMessage(trace, millis);
                } else {
                    Messages.warn("Gave up waiting for the disk. The end of the trace may be missing: " + trace);
                }
            }
        };
        messenger.start();
        messenger.endsWithin(MESSAGE_TIMEOUT_MILLIS);
    }

    private void writeRocpd() {
        try {
            RocpdProcess.write(jar, files.trace(), files.rocpd());
            announce(announcement + (announcement.isEmpty() ? "" : " | ") + "rocpd: " + files.rocpd());
        } catch (IOException e) {
            losses.disable("the rocpd file", String.valueOf(e.getMessage()));
        }
    }

    private void printClosingMessage(String trace, long millis) {
        Messages.detail("Finalized in " + millis + " ms");
        if (configuration.get(Settings.TRACE)) {
            Messages.info("Trace: " + trace);
            Messages.info("Open it in https://ui.perfetto.dev, or see where the time went: " + reportCommand()
                    + (announcement.isEmpty() ? "" : " | " + announcement));
        } else if (!announcement.isEmpty()) {
            Messages.info(announcement);
        }
        String missing = losses.summary();
        if (!missing.isEmpty()) {
            Messages.warn(missing);
        }
    }

    /** With no file, the command looks under the working folder. */
    private String reportCommand() {
        Path trace = files.trace().toAbsolutePath().normalize();
        String command = "java -jar " + jar + " report";
        return trace.startsWith(Path.of("").toAbsolutePath())
                ? command
                : command + " " + (lastStep == null ? trace : trace.getParent());
    }

    void stopAfter(Throwable failure) {
        String reason = failure instanceof IOException
                ? "cannot write " + files.trace() + ": " + failure.getMessage()
                : failure.toString();
        losses.disable("the rest of the run", reason);
    }

    void writeMetadata() {
        try {
            metadata.write();
        } catch (IOException e) {
            // On a full disk the trace has already said so.
            if (losses.disabledFeatures().isEmpty()) {
                losses.disable("metadata", "cannot write " + files.metadata() + ": " + e.getMessage());
            }
        }
    }
}
