/** Reads stored experiments, and turns them into curves and a ranking. */
@NullMarked
package dev.rocprofsys.causal.results;

import org.jspecify.annotations.NullMarked;
