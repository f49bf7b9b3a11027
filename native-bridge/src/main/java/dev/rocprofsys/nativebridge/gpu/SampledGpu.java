package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the samples of one GPU. What its library lacks or fails to read comes from the driver's files. */
final class SampledGpu {
    final String label;
    private final GpuDevice gpu;
    private final @Nullable GpuDevice files;
    private final GpuTracks tracks;
    private final Losses losses;

    /** The groups that the user named, until the first sample has shown whether the card has them. */
    private final Set<GpuMetric.Group> promised = EnumSet.noneOf(GpuMetric.Group.class);

    SampledGpu(FoundGpu found, Recording recording, List<GpuMetric.Group> named) {
        this.label = "GPU " + found.index();
        this.gpu = found.gpu();
        this.files = found.files();
        this.tracks = new GpuTracks(recording.buffers(), found.index());
        this.losses = recording.losses();
        promised.addAll(named);
    }

    void beginSample(@Nullable Recorder recorder) {
        gpu.beginSample();
        tracks.beginSample(recorder);
    }

    /** A failure is reported once, and the next sample tries again: the card may only have been asleep. */
    void read(GpuMetric.Group group) {
        int before = tracks.metricCount();
        String failure = readFrom(gpu, group);
        if (files != null) {
            readFrom(files, group);
        }
        boolean expected = promised.remove(group);
        if (tracks.metricCount() > before) {
            return;
        }
        if (failure != null || expected) {
            losses.disable(
                    "the GPU metric " + group.word(),
                    failure != null ? label + ": " + failure : label + " does not report it");
        }
    }

    private @Nullable String readFrom(GpuDevice source, GpuMetric.Group group) {
        try {
            source.read(group, tracks);
            return null;
        } catch (NativeException e) {
            return e.getMessage();
        }
    }
}
