/** Starts the agent, and wires probes, buffers and sinks together. */
@NullMarked
package dev.rocprofsys.agent;

import org.jspecify.annotations.NullMarked;
