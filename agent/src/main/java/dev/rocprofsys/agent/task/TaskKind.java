package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.core.event.Name;

/**
 * Tasks that run the same code of the user's, and so share a name and their throttles.
 *
 * @param number finds the kind in {@link TaskKinds}; 0 if there are too many kinds for that
 */
record TaskKind(int number, Name name, Name packageName, Throttle runs, Throttle submissions) {}
