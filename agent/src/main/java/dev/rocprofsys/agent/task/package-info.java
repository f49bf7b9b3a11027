/** Follows work from thread to thread: what tasks are called, who handed them off, and what ends a wait. */
@NullMarked
package dev.rocprofsys.agent.task;

import org.jspecify.annotations.NullMarked;
