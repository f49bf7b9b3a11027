/** OpenMP in native libraries, through its tool interface. */
@NullMarked
package dev.rocprofsys.nativebridge.ompt;

import org.jspecify.annotations.NullMarked;
