/** HTTP requests and tests. Their libraries are known only by reflection, and are never loaded for the agent's sake. */
@NullMarked
package dev.rocprofsys.agent.operation;

import org.jspecify.annotations.NullMarked;
