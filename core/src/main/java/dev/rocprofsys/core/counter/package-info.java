/** What the samplers of counters share. */
@NullMarked
package dev.rocprofsys.core.counter;

import org.jspecify.annotations.NullMarked;
