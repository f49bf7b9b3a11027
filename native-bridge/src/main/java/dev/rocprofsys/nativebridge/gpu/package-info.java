/** GPU counters, from the vendors' management libraries or the driver's files. */
@NullMarked
package dev.rocprofsys.nativebridge.gpu;

import org.jspecify.annotations.NullMarked;
