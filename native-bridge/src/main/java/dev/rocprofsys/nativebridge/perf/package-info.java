/** The CPU's counters, from Linux's {@code perf_event_open}. */
@NullMarked
package dev.rocprofsys.nativebridge.perf;

import org.jspecify.annotations.NullMarked;
