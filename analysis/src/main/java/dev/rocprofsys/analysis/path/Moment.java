package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.timeline.Track;

/** A time on a track. */
public record Moment(Track track, long time) {}
