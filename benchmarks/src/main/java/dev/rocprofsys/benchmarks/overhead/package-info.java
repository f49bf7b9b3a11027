/** What the benchmarks on real applications share: the profilers compared, how to start one, and the statistics. */
@NullMarked
package dev.rocprofsys.benchmarks.overhead;

import org.jspecify.annotations.NullMarked;
