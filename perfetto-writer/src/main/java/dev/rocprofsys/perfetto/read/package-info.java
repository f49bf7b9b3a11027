/** Reads a Perfetto trace as a stream of tracks, events and samples, with its interning and clocks undone. */
@NullMarked
package dev.rocprofsys.perfetto.read;

import org.jspecify.annotations.NullMarked;
