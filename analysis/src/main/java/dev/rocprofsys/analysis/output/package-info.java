/** The forms of a report: text for a terminal, and JSON. */
@NullMarked
package dev.rocprofsys.analysis.output;

import org.jspecify.annotations.NullMarked;
