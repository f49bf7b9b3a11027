/** A causal run: its bridge, the threads that take part, and the wiring. */
@NullMarked
package dev.rocprofsys.agent.causal;

import org.jspecify.annotations.NullMarked;
