/** The agent's side of the public API. */
@NullMarked
package dev.rocprofsys.agent.api;

import org.jspecify.annotations.NullMarked;
