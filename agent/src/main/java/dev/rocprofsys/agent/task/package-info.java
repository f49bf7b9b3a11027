/** What tasks are called, and how a run finds the hand-off that caused it. */
@NullMarked
package dev.rocprofsys.agent.task;

import org.jspecify.annotations.NullMarked;
