/** Joins the traces of several processes into one, as a stream. */
@NullMarked
package dev.rocprofsys.perfetto.merge;

import org.jspecify.annotations.NullMarked;
