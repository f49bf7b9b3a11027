/** One recording from start to finish: its sources, its windows of time and its drain thread. */
@NullMarked
package dev.rocprofsys.core.recording;

import org.jspecify.annotations.NullMarked;
