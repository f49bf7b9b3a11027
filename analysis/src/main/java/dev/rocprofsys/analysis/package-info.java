/** What a trace says: its report, and how it differs from another. */
@NullMarked
package dev.rocprofsys.analysis;

import org.jspecify.annotations.NullMarked;
