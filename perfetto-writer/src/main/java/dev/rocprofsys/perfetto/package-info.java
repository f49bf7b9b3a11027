/** The trace session: events in, Perfetto packets out, within a size limit. */
@NullMarked
package dev.rocprofsys.perfetto;

import org.jspecify.annotations.NullMarked;
