/** One recording from start to finish: its drain thread, its losses and its messages. */
@NullMarked
package dev.rocprofsys.core;

import org.jspecify.annotations.NullMarked;
