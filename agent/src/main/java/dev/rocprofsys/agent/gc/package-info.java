/**
 * Garbage collection pauses. The JVM's performance counters time the latest pause of each collector to the nanosecond.
 * Its notifications tell of every pause, but in milliseconds, and only once their classes have loaded.
 */
@NullMarked
package dev.rocprofsys.agent.gc;

import org.jspecify.annotations.NullMarked;
