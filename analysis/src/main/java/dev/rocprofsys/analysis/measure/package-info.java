/** Figures about a run: its threads, regions, pools, locks, collector, processes and devices. */
@NullMarked
package dev.rocprofsys.analysis.measure;

import org.jspecify.annotations.NullMarked;
