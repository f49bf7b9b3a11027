/** Limits a recording to the times at which a region of {@code SELECTED_REGIONS} is open. */
@NullMarked
package dev.rocprofsys.core.selection;

import org.jspecify.annotations.NullMarked;
