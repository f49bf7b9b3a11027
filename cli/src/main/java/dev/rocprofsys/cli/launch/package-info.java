/** The launchers, which run a command so that every JVM that it starts has the agent. */
@NullMarked
package dev.rocprofsys.cli.launch;

import org.jspecify.annotations.NullMarked;
