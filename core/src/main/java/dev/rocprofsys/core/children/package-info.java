/** What a root, be it a traced JVM or a launcher, hands to its descendants, and how it finds their traces. */
@NullMarked
package dev.rocprofsys.core.children;

import org.jspecify.annotations.NullMarked;
