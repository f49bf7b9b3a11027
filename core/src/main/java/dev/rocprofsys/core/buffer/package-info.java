/** Per-track buffers of primitives: one thread writes each, the drain reads all, and one budget bounds them. */
@NullMarked
package dev.rocprofsys.core.buffer;

import org.jspecify.annotations.NullMarked;
