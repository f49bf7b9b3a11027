/** Which methods are traced. */
@NullMarked
package dev.rocprofsys.core.method;

import org.jspecify.annotations.NullMarked;
