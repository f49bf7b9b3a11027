/** The critical path: the chain of work that the end of a run had to wait for. */
@NullMarked
package dev.rocprofsys.analysis.path;

import org.jspecify.annotations.NullMarked;
