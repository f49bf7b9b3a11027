/** Marks a program's own phases on the timeline. Without the agent, every call does nothing. */
@NullMarked
package dev.rocprofsys.api;

import org.jspecify.annotations.NullMarked;
