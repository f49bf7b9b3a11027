/** Spark's jobs, stages and tasks. It is known only by reflection, and is never loaded for the agent's sake. */
@NullMarked
package dev.rocprofsys.agent.spark;

import org.jspecify.annotations.NullMarked;
