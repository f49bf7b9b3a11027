/** How the trace names the user's code. */
@NullMarked
package dev.rocprofsys.agent.name;

import org.jspecify.annotations.NullMarked;
