/** Puts the calls of a causal run into the JDK's classes and the application's. */
@NullMarked
package dev.rocprofsys.agent.causal.edit;

import org.jspecify.annotations.NullMarked;
