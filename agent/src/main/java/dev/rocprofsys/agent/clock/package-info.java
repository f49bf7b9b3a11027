/** The clocks that the JVM and the kernel keep for each thread. */
@NullMarked
package dev.rocprofsys.agent.clock;

import org.jspecify.annotations.NullMarked;
