/** The forms of a report: text for a terminal, JSON and the page. */
@NullMarked
package dev.rocprofsys.analysis.output;

import org.jspecify.annotations.NullMarked;
