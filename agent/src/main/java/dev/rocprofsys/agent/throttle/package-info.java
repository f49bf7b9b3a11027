/** The one throttle for automatic events: what comes too fast is counted exactly, and recorded in part. */
@NullMarked
package dev.rocprofsys.agent.throttle;

import org.jspecify.annotations.NullMarked;
