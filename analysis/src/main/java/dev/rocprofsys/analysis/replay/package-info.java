/** The estimator: the wait graph, run again on some number of cores and with some change. */
@NullMarked
package dev.rocprofsys.analysis.replay;

import org.jspecify.annotations.NullMarked;
