package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The sink that adds events up into call trees, and writes those when it is closed. */
public final class Profile implements Sink {
    private static final int SLICES_DIVISOR = 8;
    private static final int CPU_SAMPLES_DIVISOR = 16;
    private static final int WALL_SAMPLES_DIVISOR = 32;
    private static final Map<StackSample.Kind, List<Component>> COMPONENTS_OF_SAMPLES = Map.of(
            StackSample.Kind.CPU, List.of(Component.SAMPLING_CPU_CLOCK, Component.SAMPLING_PERCENT),
            StackSample.Kind.WALL, List.of(Component.SAMPLING_WALL_CLOCK));

    private final Recording recording;
    private final Configuration configuration;
    private final Program program;
    private final ProfileFiles files;
    private final CallTrees slices;
    private final Map<StackSample.Kind, CallTrees> samples = new EnumMap<>(StackSample.Kind.class);

    Profile(Recording recording, Program program, OutputFiles outputFiles) {
        this.recording = recording;
        this.configuration = recording.configuration();
        this.program = program;
        this.files = new ProfileFiles(configuration, outputFiles, recording.losses(), program.pid());
        this.slices = new CallTrees(
                configuration, recording.buffers().budget(), SLICES_DIVISOR, Component.needsCpuClock(configuration));
        warnOfUnknownComponents();
    }

    /** The sink of a recording that has a profile. It passes everything on to {@code trace}, if that is on. */
    public static Sink addTo(Sink trace, Recording recording, Program program, OutputFiles files) {
        Profile profile = new Profile(recording, program, files);
        return recording.configuration().get(Settings.TRACE) ? new TraceAndProfile(trace, profile) : profile;
    }

    @Override
    public TrackSink open(Track track) {
        return track.shared() == null
                ? new SliceAdder(slices, track)
                : Sink.none().open(track);
    }

    @Override
    public void sample(StackSample sample) {
        if (COMPONENTS_OF_SAMPLES.containsKey(sample.kind())) {
            SampleAdder.add(sample, samples.computeIfAbsent(sample.kind(), this::newTrees));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        for (Component component : Component.chosenIn(configuration)) {
            write(component, slices, recording.throttled());
        }
        long foldedFrames = 0;
        for (Map.Entry<StackSample.Kind, CallTrees> kind : samples.entrySet()) {
            for (Component component : COMPONENTS_OF_SAMPLES.getOrDefault(kind.getKey(), List.of())) {
                write(component, kind.getValue(), Set.of());
            }
            foldedFrames += kind.getValue().foldedCalls();
        }
        recording.describe(
                "profile",
                new TreeMap<>(Map.of(
                        "folded_slices", slices.foldedCalls(),
                        "folded_threads", slices.foldedThreads(),
                        "folded_frames", foldedFrames)));
        announce(slices.foldedCalls() + foldedFrames);
    }

    private void write(Component component, CallTrees trees, Set<String> throttled) {
        files.write(new ComponentReport(component, trees, configuration, program.rank(), throttled));
    }

    private void announce(long folded) {
        List<Path> written = files.written();
        if (!written.isEmpty()) {
            recording.announce("Profile: " + written.get(0)
                    + (folded == 0 ? "" : " (BUFFER_MEMORY_MB had no room for the rows of " + folded + " calls)"));
        }
    }

    private CallTrees newTrees(StackSample.Kind kind) {
        int divisor = kind == StackSample.Kind.CPU ? CPU_SAMPLES_DIVISOR : WALL_SAMPLES_DIVISOR;
        return new CallTrees(configuration, recording.buffers().budget(), divisor, false);
    }

    /** The native tool has dozens of components. Naming one that we lack gives a warning, and the others apply. */
    private void warnOfUnknownComponents() {
        for (String word : configuration.get(Settings.TIMEMORY_COMPONENTS)) {
            if (Component.named(word) == null) {
                Messages.warn("Ignoring " + word + " in " + Settings.TIMEMORY_COMPONENTS.variable() + " (from "
                        + configuration.source(Settings.TIMEMORY_COMPONENTS) + "): the choices are "
                        + String.join(
                                ", ",
                                Component.OF_SLICES.stream().map(Component::id).toList()));
            }
        }
    }
}
