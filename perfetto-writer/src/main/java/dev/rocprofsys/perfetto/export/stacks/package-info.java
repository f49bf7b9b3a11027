/** Writes stack samples as pprof or as collapsed stacks. */
@NullMarked
package dev.rocprofsys.perfetto.export.stacks;

import org.jspecify.annotations.NullMarked;
