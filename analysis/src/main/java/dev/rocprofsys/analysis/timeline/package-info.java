/** A trace in memory: its slices with their causes, its samples and its counters. */
@NullMarked
package dev.rocprofsys.analysis.timeline;

import org.jspecify.annotations.NullMarked;
