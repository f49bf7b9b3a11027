/** What buffers and sinks agree on: names, tracks, arguments and the sink interfaces. */
@NullMarked
package dev.rocprofsys.core.event;

import org.jspecify.annotations.NullMarked;
