/** Tables that the application's threads read and add to without a lock. Some of those threads are inside the scheduler of virtual threads, where waiting for a lock can deadlock. */
@NullMarked
package dev.rocprofsys.agent.table;

import org.jspecify.annotations.NullMarked;
