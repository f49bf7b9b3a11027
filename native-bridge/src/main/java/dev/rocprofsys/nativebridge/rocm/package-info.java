/** The slices of HIP, RCCL and roctx, whichever interface reports them, and the hooks that precede rocprofiler-sdk. */
@NullMarked
package dev.rocprofsys.nativebridge.rocm;

import org.jspecify.annotations.NullMarked;
