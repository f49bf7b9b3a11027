/** The queue in native memory that callbacks fill without entering the JVM, and that the drain thread empties. */
@NullMarked
package dev.rocprofsys.nativebridge.ring;

import org.jspecify.annotations.NullMarked;
