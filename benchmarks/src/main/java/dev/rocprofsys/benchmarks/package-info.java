/** One class for each target: what to run, and how to judge it. {@link dev.rocprofsys.benchmarks.Main} lists them. */
@NullMarked
package dev.rocprofsys.benchmarks;

import org.jspecify.annotations.NullMarked;
