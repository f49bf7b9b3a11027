/** The wait graph: what each thread does at each moment, and for whom it waits. */
@NullMarked
package dev.rocprofsys.analysis.graph;

import org.jspecify.annotations.NullMarked;
