/** Whole programs. They print their figures as lines of {@code name=number}. */
@NullMarked
package dev.rocprofsys.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
