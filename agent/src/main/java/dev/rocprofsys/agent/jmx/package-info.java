/** The JVM's management beans, without the side effects of asking for them in the usual way. */
@NullMarked
package dev.rocprofsys.agent.jmx;

import org.jspecify.annotations.NullMarked;
