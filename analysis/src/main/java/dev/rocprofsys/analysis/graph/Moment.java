package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.timeline.Track;

/** A time on a track. */
public record Moment(Track track, long time) {}
