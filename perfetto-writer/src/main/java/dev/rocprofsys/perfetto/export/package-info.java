/** Turns a trace into the formats of other tools, in one pass and bounded memory. */
@NullMarked
package dev.rocprofsys.perfetto.export;

import org.jspecify.annotations.NullMarked;
