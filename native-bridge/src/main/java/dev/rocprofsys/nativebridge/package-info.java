/** Loads native libraries, in a way that the application cannot notice. */
@NullMarked
package dev.rocprofsys.nativebridge;

import org.jspecify.annotations.NullMarked;
