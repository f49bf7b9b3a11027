/** Makes descendant JVMs trace themselves, and merges their traces. Loaded only with {@code FOLLOW_CHILDREN}. */
@NullMarked
package dev.rocprofsys.agent.children;

import org.jspecify.annotations.NullMarked;
