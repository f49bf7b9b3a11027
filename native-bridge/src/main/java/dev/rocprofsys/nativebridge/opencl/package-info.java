/** OpenCL calls made through JOCL or LWJGL, and the work that they enqueue. */
@NullMarked
package dev.rocprofsys.nativebridge.opencl;

import org.jspecify.annotations.NullMarked;
