/** HIP and roctx, through the hook that each of them offers to roctracer. */
@NullMarked
package dev.rocprofsys.nativebridge.rocm;

import org.jspecify.annotations.NullMarked;
