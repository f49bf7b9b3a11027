/** The process sampler: counters of the process, the JVM and the container. */
@NullMarked
package dev.rocprofsys.agent.counter;

import org.jspecify.annotations.NullMarked;
