/** What the tracers of HIP, OpenCL and OpenMP share. */
@NullMarked
package dev.rocprofsys.nativebridge.runtime;

import org.jspecify.annotations.NullMarked;
