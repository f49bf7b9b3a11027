/** Chooses the tracers of native runtimes that the settings ask for. */
@NullMarked
package dev.rocprofsys.nativebridge.tracing;

import org.jspecify.annotations.NullMarked;
