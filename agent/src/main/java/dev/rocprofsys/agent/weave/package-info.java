/** Puts calls to hooks into the classes of the JDK and of libraries, from a cache when it can and with ByteBuddy when it must. */
@NullMarked
package dev.rocprofsys.agent.weave;

import org.jspecify.annotations.NullMarked;
