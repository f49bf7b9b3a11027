/** Virtual speedups: what each thread owes for the time that others spend in the selected code. */
@NullMarked
package dev.rocprofsys.causal.delay;

import org.jspecify.annotations.NullMarked;
