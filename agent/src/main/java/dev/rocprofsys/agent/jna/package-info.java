/** Fits the agent's copy of JNA into a process that belongs to someone else. */
@NullMarked
package dev.rocprofsys.agent.jna;

import org.jspecify.annotations.NullMarked;
