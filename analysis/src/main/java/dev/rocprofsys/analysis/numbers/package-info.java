/** Collections of primitives, for the tens of millions of times that a trace can hold. */
@NullMarked
package dev.rocprofsys.analysis.numbers;

import org.jspecify.annotations.NullMarked;
