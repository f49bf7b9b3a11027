/** Writes rocpd, the SQLite database of AMD's profilers. Only the commands load this package. */
@NullMarked
package dev.rocprofsys.perfetto.export.rocpd;

import org.jspecify.annotations.NullMarked;
