/** Programs that know nothing of the agent. Each prints the same at every run, and servers listen on loopback only. */
@NullMarked
package dev.rocprofsys.applications;

import org.jspecify.annotations.NullMarked;
