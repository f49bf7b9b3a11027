/** Rules that each recognise one way of losing time, and estimate what removing it would gain. */
@NullMarked
package dev.rocprofsys.analysis.finding;

import org.jspecify.annotations.NullMarked;
