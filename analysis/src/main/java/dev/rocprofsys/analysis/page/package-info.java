/** The page: what its scripts need of a run, and the one HTML file that holds both. */
@NullMarked
package dev.rocprofsys.analysis.page;

import org.jspecify.annotations.NullMarked;
