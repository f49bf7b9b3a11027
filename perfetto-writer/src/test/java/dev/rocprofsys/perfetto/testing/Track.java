package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.BadTrace.require;
import static dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor.SiblingMergeBehavior.SIBLING_MERGE_BEHAVIOR_NONE;

import dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor;

/** A thread, a process, a counter or a plain row of slices, as all its descriptors leave it. */
public final class Track {
    private final TrackDescriptor identity;
    private final Track parent;
    private String name;

    Track(TrackDescriptor descriptor, Track parent) {
        this.identity = identity(descriptor);
        this.parent = parent;
        this.name = name(descriptor);
        require(descriptor.getUuid() != 0, "a track has no uuid");
        require(!(isThread() || isProcess()) || pid() != 0, "track %s has no pid", name);
        require(!isThread() || tid() != 0, "thread %s has no tid", name);
    }

    void redescribe(TrackDescriptor descriptor) {
        require(identity(descriptor).equals(identity), "conflicting descriptors of track %s", name);
        String later = name(descriptor);
        if (isThread() || isProcess() || identity.getSiblingMergeBehavior() == SIBLING_MERGE_BEHAVIOR_NONE) {
            name = later.isEmpty() ? name : later;
        }
    }

    /** The name of the thread or process, if the track is one. */
    public String name() {
        return name;
    }

    /** Null for a thread or a process. */
    public Track parent() {
        return parent;
    }

    public boolean isThread() {
        return identity.hasThread();
    }

    public boolean isProcess() {
        return identity.hasProcess();
    }

    public boolean isCounter() {
        return identity.hasCounter();
    }

    /** The process that the track is or belongs to, or 0. */
    public long pid() {
        if (isThread() || isProcess()) {
            return isThread()
                    ? identity.getThread().getPid()
                    : identity.getProcess().getPid();
        }
        return parent == null ? 0 : parent.pid();
    }

    /** Perfetto lists threads by this, and then by tid. */
    public int rank() {
        return identity.getSiblingOrderRank();
    }

    /** 0 unless the track is a thread. */
    public long tid() {
        return identity.getThread().getTid();
    }

    @Override
    public String toString() {
        return name;
    }

    private static String name(TrackDescriptor descriptor) {
        if (descriptor.hasThread()) {
            return descriptor.getThread().getThreadName();
        }
        return descriptor.hasProcess() ? descriptor.getProcess().getProcessName() : descriptor.getName();
    }

    /** What a repeated descriptor must not change: all but the names. */
    private static TrackDescriptor identity(TrackDescriptor descriptor) {
        TrackDescriptor.Builder nameless = descriptor.toBuilder().clearName();
        if (nameless.hasThread()) {
            nameless.getThreadBuilder().clearThreadName();
        }
        if (nameless.hasProcess()) {
            nameless.getProcessBuilder().clearProcessName();
        }
        return nameless.build();
    }
}
