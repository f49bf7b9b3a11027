package dev.rocprofsys.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Keeps a method from being inlined, so that the JIT compiles it once. Copied into each of its callers, the agent's code
 * took a third of a two-core machine for seconds, while the application's own methods waited to be compiled.
 *
 * <p>HotSpot honours such annotations only in the JDK's classes. But it inlines no method of over 325 bytes, so the
 * build pads the annotated ones to that size with code that never runs.
 */
@Target(ElementType.METHOD)
public @interface OutOfLine {}
