/** Reads the ring on the drain thread, and merges its records with each thread's own events in order of time. */
@NullMarked
package dev.rocprofsys.nativebridge.merge;

import org.jspecify.annotations.NullMarked;
