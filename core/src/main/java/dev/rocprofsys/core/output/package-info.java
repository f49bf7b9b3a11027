/** Where files go, the metadata file, and keeping secrets out of both. */
@NullMarked
package dev.rocprofsys.core.output;

import org.jspecify.annotations.NullMarked;
