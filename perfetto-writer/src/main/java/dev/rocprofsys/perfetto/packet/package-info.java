/** The one reader of packets, on which reading and merging both build. */
@NullMarked
package dev.rocprofsys.perfetto.packet;

import org.jspecify.annotations.NullMarked;
