/** What stack samples go through on their way to the sinks, whichever profiler took them. */
@NullMarked
package dev.rocprofsys.agent.stack;

import org.jspecify.annotations.NullMarked;
