/** Puts calls to hooks into the JDK's classes, from a cache when it can and with ByteBuddy when it must. */
@NullMarked
package dev.rocprofsys.agent.weave;

import org.jspecify.annotations.NullMarked;
