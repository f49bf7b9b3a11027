/** Starts JVMs in interleaved rounds, and turns their figures into a table. */
@NullMarked
package dev.rocprofsys.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
