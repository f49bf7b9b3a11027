/** Chooses code and speedups, and runs experiments on them. */
@NullMarked
package dev.rocprofsys.causal.experiment;

import org.jspecify.annotations.NullMarked;
