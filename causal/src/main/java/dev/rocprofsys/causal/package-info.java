/** Causal profiling: experiments, delays and their results. */
@NullMarked
package dev.rocprofsys.causal;

import org.jspecify.annotations.NullMarked;
