/** Counts throughput and latency on the virtual clock. */
@NullMarked
package dev.rocprofsys.causal.progress;

import org.jspecify.annotations.NullMarked;
