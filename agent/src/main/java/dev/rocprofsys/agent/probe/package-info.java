/** One probe for each thing watched: where in the JDK it hooks in, and what it records there. */
@NullMarked
package dev.rocprofsys.agent.probe;

import org.jspecify.annotations.NullMarked;
